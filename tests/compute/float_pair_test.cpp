#include "compute/float_pair.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <random>

namespace eddyline {
namespace {

constexpr double accuracy = 0x1p-44;  // a few roundings at 48 bits

TEST(FloatPair, ComputesAsADoubleDoesToFourteenDigits) {
  std::mt19937 random(7);
  std::uniform_real_distribution<double> unit(-1, 1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const FloatPair a(unit(random) * std::pow(10, 6 * unit(random)));
    const FloatPair b(unit(random) * std::pow(10, 6 * unit(random)));
    const auto x = static_cast<double>(a);
    const auto y = static_cast<double>(b);
    const double larger = std::max(std::abs(x), std::abs(y));
    ASSERT_NEAR(static_cast<double>(a + b), x + y, accuracy * larger);
    ASSERT_NEAR(static_cast<double>(a - b), x - y, accuracy * larger);
    ASSERT_NEAR(static_cast<double>(a * b), x * y, accuracy * std::abs(x * y));
    ASSERT_NEAR(static_cast<double>(a / b), x / y, accuracy * std::abs(x / y));
    ASSERT_NEAR(static_cast<double>(hypot(a, b)), std::hypot(x, y), accuracy * larger);
    ASSERT_EQ(static_cast<double>(floor(a * 1000)), std::floor(static_cast<double>(a * 1000)));
    ASSERT_EQ(a < b, x < y);
  }
}

TEST(FloatPair, InfinitiesAndZerosStayNumbers) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  EXPECT_EQ(FloatPair(1) / 0 + 1, infinity);
  EXPECT_EQ(FloatPair(1) / infinity, 0);
  EXPECT_EQ(FloatPair(1e300) * -2, -infinity);
  EXPECT_EQ(sqrt(FloatPair(0)), 0);
  EXPECT_TRUE(std::isnan(narrow(FloatPair(0) / 0)));
  EXPECT_TRUE(std::isnan(narrow(sqrt(FloatPair(-1)))));
}

}  // namespace
}  // namespace eddyline
