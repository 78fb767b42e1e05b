// What each key of a scene measures.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/read/units/units.hpp"

namespace eddyline {

/// If the key at this dotted path cannot have the dimension: "must be a length, as in m, not a
/// speed". If the kind of domain is not known, that of either will do.
std::optional<std::string> mismatch_at(std::string_view path, const Dimension& dimension,
                                       std::optional<bool> is_axisymmetric);

}  // namespace eddyline
