// What an axisymmetric domain asks of the rest of a scene.
#include "scene/read/sections.hpp"

namespace eddyline {

void fit_to_axis(const Value& /*scene*/, Setup& /*setup*/) {}

}  // namespace eddyline
