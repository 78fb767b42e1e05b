// Whether a grid is fine enough for its flow.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simulation/setup.hpp"

namespace eddyline {

/// In plain words and with the cure: one if the cells at the walls are too large for the Reynolds
/// number, and one if they are for any bodies.
std::vector<std::string> resolution_warnings(const Setup& setup);

/// The first of those.
std::optional<std::string> coarseness_warning(const Setup& setup);

}  // namespace eddyline
