// Compiles turbulence for CUDA.

#include "compute/cuda/cuda.cuh"
#include "flow/turbulence/turbulence_on.hpp"

namespace eddyline {

template std::unique_ptr<Turbulence<Cuda, float>> make_turbulence(Domain<Cuda, float>&,
                                                                  Boundaries<Cuda, float>&,
                                                                  FlowState<Cuda, float>&);
template std::unique_ptr<Turbulence<Cuda, double>> make_turbulence(Domain<Cuda, double>&,
                                                                   Boundaries<Cuda, double>&,
                                                                   FlowState<Cuda, double>&);

}  // namespace eddyline
