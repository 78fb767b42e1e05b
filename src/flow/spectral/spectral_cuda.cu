// Compiles the spectral method for CUDA.

#include "compute/cuda/cuda.cuh"
#include "flow/spectral/spectral_on.hpp"

namespace eddyline {

template std::unique_ptr<Spectral<Cuda, float>> make_spectral(Cuda&, const FlowSetup&,
                                                              FlowFields<Cuda, float>&);
template std::unique_ptr<Spectral<Cuda, double>> make_spectral(Cuda&, const FlowSetup&,
                                                               FlowFields<Cuda, double>&);

}  // namespace eddyline
