// `results`: quantities that a scene derives from those of the summary.
#include "scene/read/sections.hpp"

namespace eddyline {

void read_results(const Value& /*value*/, Setup& /*setup*/) {}

}  // namespace eddyline
