// Values that vary in space and time. They are tried at places where the solver will need them, so
// that a result that is not finite is reported at its line and not as a diverged flow.
#pragma once

#include <optional>
#include <vector>

#include "grid/grid.hpp"
#include "scene/read/value.hpp"

namespace eddyline {

/// The coordinates along each axis; every pair of them is a place.
using Places = PerAxis<std::vector<double>>;

/// The middles of the faces that a component of the velocity lives on, thinned on a large grid.
Places faces_of(const Grid& grid, Axis component);

/// The same for the cells.
Places cell_centers(const Grid& grid);

/// The key `w`, which only an axisymmetric domain may have.
std::optional<Value> find_swirl(const Section& keys, const Grid& grid);

/// Refuses an expression of the scene that needs a table beyond its ends.
void check_table_calls(const SceneReading& reading, const FlowSetup& flow);

/// With no `end_time` the value may not depend on t.
Expression read_varying(const Value& value, const Places& places, std::optional<double> end_time);

}  // namespace eddyline
