// Gives any bytes to a reader. Each returns the refusal, or "accepted", and lets nothing else be
// thrown unless the reader is at fault.
#pragma once

#include <string>
#include <string_view>

#include "storage/archive.hpp"

namespace eddyline {

/// What is accepted must also read back from the text that a run would save.
std::string try_scene(std::string_view bytes);

/// As a PNG or an SVG if it starts like one, and otherwise as a polygon and as an airfoil. What is
/// accepted is made ready for a grid too.
std::string try_shape(std::string_view bytes);

/// As an STL file if it starts like one, and otherwise as a DXF file. The former's bytes are also
/// taken as the corners of facets on a coarse lattice, where many coincide.
std::string try_cad(std::string_view bytes);

/// A checksum stops any changed file before it is read. So the bytes are tried as a file, and then
/// taken as a list of changes to the arrays of a sample.
std::string try_checkpoint(std::string_view bytes);

/// The arrays of checkpoint-1.h5, or of the one with scalars and moving bodies.
const ArchiveEntries& sample_entries(bool lively);
/// Restores a run from them, as --resume does.
std::string try_entries(ArchiveEntries entries);

}  // namespace eddyline
