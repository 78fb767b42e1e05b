#include "simulation/steady/fast_forward.hpp"

#include <gtest/gtest.h>

#include <complex>

namespace eddyline {
namespace {

using Values = FastForward::Values;

/// About the state 1, with two real modes and an oscillation that each interval multiplies so.
struct LinearFlow {
  double slow;
  std::complex<double> swing;

  [[nodiscard]] Values after(int intervals) const {
    const double first = std::pow(slow, intervals);
    const double second = std::pow(0.5, intervals);
    const std::complex<double> turned = std::pow(swing, intervals);
    return {1 + first, 1 + second, 1 + turned.real(), 1 + turned.imag()};
  }

  void show(FastForward& history, int from, int to, int stride = 1) const {
    for (int n = from; n < to; n += stride)
      history.add(after(n), after(n + stride), after(n + stride));
  }

  [[nodiscard]] Values jumped(const FastForward& history, int intervals) const {
    Values state = after(intervals);
    for (std::size_t n = 0; const double change : history.jump(Values(4, 1))) state[n++] += change;
    return state;
  }
};

TEST(FastForward, GoesToWhereDampedModesLead) {
  const LinearFlow flow{0.9, std::polar(0.85, 1.0)};
  FastForward history;
  flow.show(history, 0, 8);
  for (const double value : flow.jumped(history, 8)) EXPECT_NEAR(value, 1, 1e-5);
}

TEST(FastForward, DoesSoAfterItsIntervalHasDoubled) {
  const LinearFlow flow{0.9, std::polar(0.85, 1.0)};
  FastForward history;
  flow.show(history, 0, 12);
  history.double_interval();
  flow.show(history, 12, 14, 2);
  for (const double value : flow.jumped(history, 14)) EXPECT_NEAR(value, 1, 1e-5);
}

TEST(FastForward, NeverNearsAnUnstableState) {
  const LinearFlow flow{1.02, std::polar(0.85, 1.0)};
  FastForward history;
  flow.show(history, 0, 8);
  EXPECT_GE(flow.jumped(history, 8)[0], flow.after(8)[0]);
}

TEST(FastForward, LeavesAnOscillationThatIsHardlyDamped) {
  const LinearFlow flow{0.9, std::polar(0.97, 1.0)};
  FastForward history;
  flow.show(history, 0, 8);
  const Values state = flow.jumped(history, 8);
  EXPECT_NEAR(state[0], 1, 1e-5);
  EXPECT_NEAR(state[2], flow.after(8)[2], 1e-5);
  EXPECT_NEAR(state[3], flow.after(8)[3], 1e-5);
}

}  // namespace
}  // namespace eddyline
