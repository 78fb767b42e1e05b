// What lets one function compile for the CPU and for the GPU.
#pragma once

/// Marks code that runs inside kernels. It is always inlined, so that the loop around it can be
/// vectorised for the instruction set chosen at run time.
#ifdef __CUDACC__
#define EDDY_KERNEL __host__ __device__ __attribute__((always_inline))
#else
#define EDDY_KERNEL __attribute__((always_inline))
#endif

/// The same for a lambda inside such code.
#define EDDY_INLINE __attribute__((always_inline))

namespace eddyline {

// By value, unlike std::min and std::max, whose references can keep a loop from vectorising.
template <class T>
EDDY_KERNEL constexpr T lesser(T a, T b) {
  return a < b ? a : b;
}

template <class T>
EDDY_KERNEL constexpr T greater(T a, T b) {
  return a > b ? a : b;
}

template <class T>
EDDY_KERNEL constexpr T clamped(T value, T low, T high) {
  return lesser(greater(value, low), high);
}

template <class T>
EDDY_KERNEL constexpr T square(T value) {
  return value * value;
}

/// `a` where the condition holds and `b` elsewhere. Both are evaluated, so there is no branch.
template <class T>
EDDY_KERNEL constexpr T choose(bool condition, T a, T b) {
  return condition ? a : b;
}

/// 1/value, to one unit in the last place. On a GPU that is one instruction in single precision,
/// where a rounded division is a call with a branch.
template <class T>
EDDY_KERNEL inline T reciprocal(T value) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) == sizeof(float)) return __fdividef(1, value);
#endif
  return 1 / value;
}

EDDY_KERNEL constexpr int divide_up(int count, int divisor) {
  return (count + divisor - 1) / divisor;
}

}  // namespace eddyline
