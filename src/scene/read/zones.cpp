// `zones`: porous regions and fans.
#include "scene/read/sections.hpp"

namespace eddyline {

void read_zones(const Value& /*value*/, Setup& /*setup*/) {}

}  // namespace eddyline
