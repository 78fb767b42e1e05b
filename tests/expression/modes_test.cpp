#include "expression/modes.hpp"

#include <gtest/gtest.h>

#include <random>

namespace eddyline {
namespace {

const Parameters first_values{{"A", 0.7}, {"k", 2}, {"w", 3}};

Expression with_parameters(const char* text, const Parameters& values = first_values) {
  return Expression::parse(text, {.parameters = &values});
}

constexpr std::array mixed_texts{"A*sin(k*x - w*t)",
                                 "cos(w*t + y)*(x - A)/(k + y^2)",
                                 "if(x < 0.5, A*y, -t) - if(t > 1, x, k*y)",
                                 "if(A > 0, x^k, sqrt(-1))",
                                 "exp(-(x - t)^2)*A + 2",
                                 "-(x + t)*(y - t)*(x + A)*(y + w)*(x - k)*(t + y)",
                                 "min(x, A, t)/(x + t + 9)",
                                 "A"};

TEST(Formula, OtherValuesGiveTheCodeThatParsingAnewDoes) {
  const Parameters others{{"A", 1}, {"k", 3}, {"w", 0}};
  for (const char* text : mixed_texts) {
    EXPECT_EQ(Expression::of(with_parameters(text).formula(), others),
              with_parameters(text, others))
        << text;
  }
  EXPECT_EQ(with_parameters("x + 1").formula(), nullptr);
}

TEST(Modes, AddUpToTheirExpression) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> any(0, 2);
  for (const char* text : mixed_texts) {
    const Expression whole = with_parameters(text);
    const std::vector<ExpressionMode> modes = modes_of(whole, first_values);
    for (int trial = 0; trial < 20; ++trial) {
      const std::array at{any(random), any(random), any(random)};
      double sum = 0;
      for (const auto& [amplitude, shape] : modes)
        sum += amplitude(0, 0, at[2]) * shape(at[0], at[1], at[2]);
      EXPECT_NEAR(sum, whole(at[0], at[1], at[2]), 1e-11) << text;
    }
  }
}

TEST(Modes, AJetAndATravellingWaveKeepTimeAndTheirStrengthOutOfTheirShapes) {
  for (const char* text : {"if(abs(x) < w, A*cos(x/w)*(1 - exp(-t)), 0)", "A*sin(k*x - w*t)"}) {
    for (const auto& [amplitude, shape] : modes_of(with_parameters(text), first_values)) {
      EXPECT_FALSE(shape.depends_on(Variable::t)) << text;
      EXPECT_EQ(std::ranges::count(shape.formula()->names, "A"), 0) << text;
      EXPECT_TRUE(amplitude.depends_on(Variable::t)) << text;
    }
  }
}

}  // namespace
}  // namespace eddyline
