// Whether a grid is fine enough for its flow.
#pragma once

#include <optional>
#include <string>

#include "simulation/setup.hpp"

namespace eddyline {

/// In plain words, if the cells are too large for a body or for the Reynolds number, and how much
/// smaller they would have to be.
std::optional<std::string> coarseness_warning(const Setup& setup);

}  // namespace eddyline
