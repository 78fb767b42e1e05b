// Nearly double precision out of single-precision arithmetic, which a GeForce card runs some sixty
// times as fast. The method is Dekker's (Numerische Mathematik 18, 1971).
#pragma once

#include <cmath>
#include <type_traits>

#include "compute/portable.hpp"

namespace eddyline {

/// A number held as the float nearest to it, and what that leaves over. It has a float's range. A
/// result is right to about 2⁻⁴⁶ of the larger operand.
class FloatPair {
 public:
  FloatPair() = default;
  template <class T>
    requires(std::is_same_v<T, float> || std::is_same_v<T, int>)
  // NOLINTNEXTLINE(*-explicit-*): it widens, as a double does.
  EDDY_KERNEL constexpr FloatPair(T value) : high_(static_cast<float>(value)), low_(0) {}
  EDDY_KERNEL explicit FloatPair(double value) : high_(static_cast<float>(value)), low_(0) {
    if (std::isfinite(high_)) low_ = static_cast<float>(value - high_);
  }
  EDDY_KERNEL constexpr FloatPair(float high, float low) : high_(high), low_(low) {}

  EDDY_KERNEL explicit constexpr operator float() const { return high_; }
  EDDY_KERNEL explicit constexpr operator double() const { return double{high_} + low_; }
  [[nodiscard]] EDDY_KERNEL constexpr float low() const { return low_; }

  EDDY_KERNEL friend FloatPair operator-(FloatPair a) { return {-a.high_, -a.low_}; }
  EDDY_KERNEL friend FloatPair operator+(FloatPair a, FloatPair b) {
    const float sum = a.high_ + b.high_;
    const float of_b = sum - a.high_;
    const float lost = (a.high_ - (sum - of_b)) + (b.high_ - of_b);
    return normalised(sum, lost + (a.low_ + b.low_));
  }
  EDDY_KERNEL friend FloatPair operator-(FloatPair a, FloatPair b) { return a + -b; }
  EDDY_KERNEL friend FloatPair operator*(FloatPair a, FloatPair b) {
    const float product = rounded_product(a.high_, b.high_);
    return normalised(product,
                      std::fma(a.high_, b.high_, -product) + (a.high_ * b.low_ + a.low_ * b.high_));
  }
  EDDY_KERNEL friend FloatPair operator/(FloatPair a, FloatPair b) {
    const float first = a.high_ / b.high_;
    return normalised(first, (a - b * first).high_ / b.high_);
  }

  EDDY_KERNEL friend bool operator==(FloatPair a, FloatPair b) {
    return a.high_ == b.high_ && a.low_ == b.low_;
  }
  EDDY_KERNEL friend bool operator<(FloatPair a, FloatPair b) {
    return a.high_ < b.high_ || (a.high_ == b.high_ && a.low_ < b.low_);
  }
  EDDY_KERNEL friend bool operator>(FloatPair a, FloatPair b) { return b < a; }
  EDDY_KERNEL friend bool operator<=(FloatPair a, FloatPair b) { return a < b || a == b; }
  EDDY_KERNEL friend bool operator>=(FloatPair a, FloatPair b) { return b <= a; }

  EDDY_KERNEL friend FloatPair floor(FloatPair a) {
    const float whole = std::floor(a.high_);
    return whole == a.high_ ? normalised(whole, std::floor(a.low_)) : whole;
  }
  EDDY_KERNEL friend FloatPair sqrt(FloatPair a) {
    const FloatPair root = std::sqrt(a.high_);
    return normalised(root.high_, (a - root * root).high_ / (2 * root.high_));
  }
  EDDY_KERNEL friend FloatPair hypot(FloatPair a, FloatPair b) { return sqrt(a * a + b * b); }
  /// With the sign of `a`, as std::fmod has it.
  EDDY_KERNEL friend FloatPair fmod(FloatPair a, FloatPair b) {
    const FloatPair times = a / b;
    return a - b * (times < 0 ? -floor(-times) : floor(times));
  }

 private:
  /// A correction that is no number comes from an infinity or a zero, which needs none.
  EDDY_KERNEL static FloatPair normalised(float value, float correction) {
    const float high = value + correction;
    const float low = correction - (high - value);
    return {choose(std::isnan(low), value, high), choose(std::isnan(low), 0.0f, low)};
  }

  /// A GPU's compiler would fuse a plain product with the sum that follows.
  EDDY_KERNEL static float rounded_product(float a, float b) {
#ifdef __CUDA_ARCH__
    return __fmul_rn(a, b);
#else
    return a * b;
#endif
  }

  float high_;
  float low_;
};

/// For the few values of a kernel that need more digits than its fields have.
template <class Real>
using Wide = std::conditional_t<std::is_same_v<Real, float>, FloatPair, double>;

/// Rounds either kind of Wide to its Real.
EDDY_KERNEL constexpr float narrow(FloatPair value) {
  return static_cast<float>(value);
}
EDDY_KERNEL constexpr double narrow(double value) {
  return value;
}

}  // namespace eddyline
