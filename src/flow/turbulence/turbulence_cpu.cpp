// Compiles turbulence for the CPU.

#include "compute/cpu/cpu.hpp"
#include "flow/turbulence/turbulence_on.hpp"

namespace eddyline {

template std::unique_ptr<Turbulence<Cpu, float>> make_turbulence(Domain<Cpu, float>&,
                                                                 Boundaries<Cpu, float>&,
                                                                 FlowState<Cpu, float>&);
template std::unique_ptr<Turbulence<Cpu, double>> make_turbulence(Domain<Cpu, double>&,
                                                                  Boundaries<Cpu, double>&,
                                                                  FlowState<Cpu, double>&);

}  // namespace eddyline
