// Compiles the spectral method for the CPU.

#include "compute/cpu/cpu.hpp"
#include "flow/spectral/spectral_on.hpp"

namespace eddyline {

template std::unique_ptr<Spectral<Cpu, float>> make_spectral(Cpu&, const FlowSetup&,
                                                             FlowFields<Cpu, float>&);
template std::unique_ptr<Spectral<Cpu, double>> make_spectral(Cpu&, const FlowSetup&,
                                                              FlowFields<Cpu, double>&);

}  // namespace eddyline
