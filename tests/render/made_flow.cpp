#include "render/made_flow.hpp"

#include "compute/cpu/cpu.hpp"

namespace eddyline {

template Image picture_of<Cpu, float>(const Setup&, const PictureSetup&, const FlowFormula&);
template Image picture_of<Cpu, double>(const Setup&, const PictureSetup&, const FlowFormula&);

}  // namespace eddyline
