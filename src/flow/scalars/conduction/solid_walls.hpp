// The walls of a SolidMesh: where the values beside them lie, and whom their heat is passed on to.
#pragma once

#include <span>

#include "flow/scalars/conduction/mesh_draft.hpp"

namespace eddyline {

/// Makes the links, contacts and rims of a mesh whose cells are joined. `near` are its
/// cells_near_walls().
void close_walls(MeshDraft& all, std::span<const Index> near);

}  // namespace eddyline
