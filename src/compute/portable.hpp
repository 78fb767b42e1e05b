// What lets one function compile for the CPU and for the GPU.
#pragma once

#include <type_traits>

/// Marks code that runs inside kernels. It is always inlined, so that the loop around it can be
/// vectorised for the instruction set chosen at run time.
#ifdef __CUDACC__
#define EDDY_KERNEL __host__ __device__ __attribute__((always_inline))
#else
#define EDDY_KERNEL __attribute__((always_inline))
#endif

/// The same for a lambda inside such code.
#define EDDY_INLINE __attribute__((always_inline))

/// Unrolls a short loop whole, so that the arrays that it indexes stay in registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define EDDY_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define EDDY_UNROLL
#else
#define EDDY_UNROLL _Pragma("GCC unroll 16")
#endif

/// Keeps a GPU's compiler from making copies of a long body.
#ifdef __CUDA_ARCH__
#define EDDY_ROLLED _Pragma("unroll 1")
#else
#define EDDY_ROLLED
#endif

namespace eddyline {

/// On a GPU, a branch makes the loads after it wait for those before it.
#ifdef __CUDA_ARCH__
constexpr bool branches_are_cheap = false;
#else
constexpr bool branches_are_cheap = true;
#endif

/// For a kernel's constant `registers`, if the usual 64 would spill.
template <class Real>
inline constexpr int many_registers = sizeof(Real) == 4 ? 80 : 128;

// By value, unlike std::min and std::max, whose references can keep a loop from vectorising. A GPU
// has one instruction for each, so a kernel must not count on what they make of a NaN.
template <class T>
EDDY_KERNEL constexpr T lesser(T a, T b) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, float>) return fminf(a, b);
#endif
  return a < b ? a : b;
}

template <class T>
EDDY_KERNEL constexpr T greater(T a, T b) {
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<T, float>) return fmaxf(a, b);
#endif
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

/// 1/value, to one unit in the last place, if that is no denormal number. On a GPU that is one
/// instruction in single precision, where a rounded division is a call with a branch.
template <class T>
EDDY_KERNEL inline T reciprocal(T value) {
#ifdef __CUDA_ARCH__
  if constexpr (sizeof(T) == sizeof(float)) {
    float result;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
    return result;
  }
#endif
  return 1 / value;
}

EDDY_KERNEL constexpr int divide_up(int count, int divisor) {
  return (count + divisor - 1) / divisor;
}

}  // namespace eddyline
