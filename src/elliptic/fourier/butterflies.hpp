// Discrete Fourier transforms of a few values, which stay in registers:
//
//     Z[k] = Σ z[n]·exp(−2πi·n·k/N)
#pragma once

#include <array>
#include <numbers>

#include "compute/portable.hpp"

namespace eddyline {

/// Unlike std::complex, its product has no branch for infinities, and it works in kernels.
template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real re;
  Real im;

  EDDY_KERNEL Complex operator+(const Complex& b) const { return {re + b.re, im + b.im}; }
  EDDY_KERNEL Complex operator-(const Complex& b) const { return {re - b.re, im - b.im}; }
  EDDY_KERNEL Complex operator*(Real factor) const { return {re * factor, im * factor}; }
  EDDY_KERNEL Complex operator*(const Complex& b) const {
    return {re * b.re - im * b.im, re * b.im + im * b.re};
  }
  [[nodiscard]] EDDY_KERNEL Complex conjugate() const { return {re, -im}; }
  /// Times −i.
  [[nodiscard]] EDDY_KERNEL Complex turned() const { return {im, -re}; }
};

template <class Real, int N>
using Wing = std::array<Complex<Real>, N>;

template <class Real>
EDDY_KERNEL inline Wing<Real, 2> transformed(const Wing<Real, 2>& z) {
  return {z[0] + z[1], z[0] - z[1]};
}

template <class Real>
EDDY_KERNEL inline Wing<Real, 3> transformed(const Wing<Real, 3>& z) {
  const Complex<Real> sum = z[1] + z[2];
  const Complex<Real> even = z[0] - sum * Real{0.5};
  const Complex<Real> odd = (z[1] - z[2]).turned() * static_cast<Real>(std::numbers::sqrt3 / 2);
  return {z[0] + sum, even + odd, even - odd};
}

template <class Real>
EDDY_KERNEL inline Wing<Real, 4> transformed(const Wing<Real, 4>& z) {
  const Complex<Real> even = z[0] + z[2];
  const Complex<Real> odd = z[1] + z[3];
  const Complex<Real> across = z[0] - z[2];
  const Complex<Real> turned = (z[1] - z[3]).turned();
  return {even + odd, across + turned, even - odd, across - turned};
}

template <class Real>
EDDY_KERNEL inline Wing<Real, 5> transformed(const Wing<Real, 5>& z) {
  // Of one fifth of a turn, and of two.
  constexpr auto cos_1 = static_cast<Real>((std::numbers::phi - 1) / 2);
  constexpr auto cos_2 = static_cast<Real>(-std::numbers::phi / 2);
  constexpr auto sin_1 = static_cast<Real>(0.95105651629515357212);
  constexpr auto sin_2 = static_cast<Real>(0.58778525229247312917);
  const Complex<Real> outer = z[1] + z[4];
  const Complex<Real> inner = z[2] + z[3];
  const Complex<Real> outer_odd = (z[1] - z[4]).turned();
  const Complex<Real> inner_odd = (z[2] - z[3]).turned();
  const Complex<Real> even_1 = z[0] + outer * cos_1 + inner * cos_2;
  const Complex<Real> even_2 = z[0] + outer * cos_2 + inner * cos_1;
  const Complex<Real> odd_1 = outer_odd * sin_1 + inner_odd * sin_2;
  const Complex<Real> odd_2 = outer_odd * sin_2 - inner_odd * sin_1;
  return {z[0] + outer + inner, even_1 + odd_1, even_2 + odd_2, even_2 - odd_2, even_1 - odd_1};
}

template <class Real>
EDDY_KERNEL inline Wing<Real, 8> transformed(const Wing<Real, 8>& z) {
  constexpr auto diagonal = static_cast<Real>(std::numbers::sqrt2 / 2);
  const Wing<Real, 4> even = transformed(Wing<Real, 4>{z[0], z[2], z[4], z[6]});
  const Wing<Real, 4> odd = transformed(Wing<Real, 4>{z[1], z[3], z[5], z[7]});
  const Complex<Real> odd_1 = (odd[1].turned() + odd[1]) * diagonal;
  const Complex<Real> odd_2 = odd[2].turned();
  const Complex<Real> odd_3 = (odd[3].turned() - odd[3]) * diagonal;
  return {even[0] + odd[0], even[1] + odd_1, even[2] + odd_2, even[3] + odd_3,
          even[0] - odd[0], even[1] - odd_1, even[2] - odd_2, even[3] - odd_3};
}

/// Multiplies each value by its own power of the twiddle.
template <class Real, std::size_t N>
EDDY_KERNEL inline void twist(std::array<Complex<Real>, N>& z, const Complex<Real>& twiddle) {
  std::array<Complex<Real>, N> powers;
  EDDY_UNROLL
  for (std::size_t n = 1; n < N; ++n) {
    powers[n] = n == 1 ? twiddle : powers[n / 2] * powers[n - n / 2];
    z[n] = z[n] * powers[n];
  }
}

}  // namespace eddyline
