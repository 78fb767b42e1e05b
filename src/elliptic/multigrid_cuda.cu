// Compiles multigrid for CUDA.

#include "compute/cuda.cuh"
#include "elliptic/multigrid_on.hpp"

namespace eddyline {

template class Multigrid<Cuda, float>;
template class Multigrid<Cuda, double>;

}  // namespace eddyline
