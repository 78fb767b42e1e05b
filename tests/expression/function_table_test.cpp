#include "expression/function_table.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "expression/interval.hpp"
#include "expression/modes.hpp"
#include "expression/rate.hpp"

namespace eddyline {
namespace {

const std::vector<FunctionTable>& two_tables() {
  static const std::vector<FunctionTable> tables{{"peak", {0, 1, 1, 5, 3, -1, 4, 0}},
                                                 {"saw", {1, 0, 2, 4, 5, 0}, true}};
  return tables;
}

Expression with_tables(std::string_view text) {
  return Expression::parse(text, {.tables = &two_tables()});
}

TEST(FunctionTable, IsLinearBetweenItsRowsAndKeepsItsEnds) {
  const Expression call = with_tables("2*peak(t) + x");
  for (const auto [t, value] :
       {std::pair{-1.0, 1.0}, {0, 1}, {0.25, 2}, {1, 5}, {2, 2}, {3.5, -0.5}, {4, 0}, {9, 0}}) {
    EXPECT_DOUBLE_EQ(call(10, 0, t), 2 * value + 10) << t;
  }
  EXPECT_TRUE(std::isnan(call(0, 0, NAN)));
  EXPECT_EQ(with_tables("peak(peak(0.25)) + 1").constant(), 3);
}

TEST(FunctionTable, KeepsItsDigitsInPairsOfFloats) {
  const std::vector<FunctionTable> digits{{"f", {-1.0 / 3, -1e-7 / 7, 0, 0, 1e5 / 3, 22.0 / 7}}};
  const Expression call = Expression::parse("f(t)", {.tables = &digits});
  for (const double t : {-1.0, -0.1, 0.0, 777.7, 1e6}) {
    const auto found =
        call.program().run<FloatPair>([&](const Instruction& /*t*/) { return FloatPair(t); });
    EXPECT_NEAR(static_cast<double>(found), call(0, 0, t), 1e-12 * std::abs(call(0, 0, t))) << t;
  }
}

TEST(FunctionTable, APeriodicOneRepeatsBothWays) {
  for (const double t : {-6.5, 1.5, 5.5, 401.5}) EXPECT_EQ(with_tables("saw(t)")(0, 0, t), 2) << t;
}

TEST(FunctionTable, HasTheRateOfThePieceAhead) {
  EXPECT_DOUBLE_EQ(rate_of(with_tables("3*peak(2*t)"), 0.25), 24);
  EXPECT_DOUBLE_EQ(rate_of(with_tables("peak(t)"), 1), -3);
  EXPECT_DOUBLE_EQ(rate_of(with_tables("peak(2 - t)"), 1), -4);
  EXPECT_DOUBLE_EQ(rate_of(with_tables("saw(t)"), 9.5), 4);
}

TEST(FunctionTable, ItsBoundsHoldTheRowsWithin) {
  const Interval wide = interval_of(with_tables("1 + peak(t)"), {0, 0}, {0, 0}, {0.5, 3.5});
  EXPECT_EQ(wide.low, 0);
  EXPECT_EQ(wide.high, 6);
  const Interval narrow = interval_of(with_tables("peak(t)"), {0, 0}, {0, 0}, {1.5, 2});
  EXPECT_EQ(narrow.low, 2);
  EXPECT_EQ(narrow.high, 3.5);
}

TEST(FunctionTable, SplitsIntoAnAmplitudeAndAShape) {
  const std::vector<ExpressionMode> modes = modes_of(with_tables("saw(t)*peak(x)"), {});
  ASSERT_EQ(modes.size(), 1);
  EXPECT_EQ(modes[0].amplitude(0, 0, 2), 4);
  EXPECT_EQ(modes[0].shape(1, 0, 0), 5);
}

TEST(FunctionTable, AnOverrunCountsOnlyWhereTheResultNeedsIt) {
  const std::array places{0.0, 6.0};
  const std::array times{0.0, 4.0, 5.0, 7.0};
  const auto overrun = [&](std::string_view text) {
    const auto found = find_overrun(with_tables(text), two_tables(), {places, places, times});
    return found ? found->argument : 0;
  };
  EXPECT_EQ(overrun("peak(t)"), 7);
  EXPECT_EQ(overrun("saw(t) + peak(-y)"), -6);
  EXPECT_EQ(overrun("peak(4.5)"), 4.5);
  EXPECT_EQ(overrun("if(t <= 4, peak(t), 0) + peak(min(t, 4)) + saw(t)"), 0);
}

}  // namespace
}  // namespace eddyline
