// A shape with its angle and pivot, as bodies and sources of dye have it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geometry/body.hpp"
#include "grid/grid.hpp"
#include "scene/value.hpp"

namespace eddyline {

/// The key of a shape in a scene, such as "circle".
std::string_view key_of(const Shape& shape);

/// The shapes, `name`, `angle` and `pivot`.
std::vector<std::string_view> body_keys();

/// Reads those keys of `value`.
Body read_body(const Value& value, const Section& keys, const std::string& name, const Grid& grid);

}  // namespace eddyline
