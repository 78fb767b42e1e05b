#include "expression/on_grid.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "expression/function_table.hpp"

namespace eddyline {
namespace {

using Point = PerAxis<double>;

constexpr Extent extent{23, 17};

struct Samples {
  Point origin;
  double when = 0;
  double shift = 0;

  [[nodiscard]] Point point(Index at) const {
    return {origin.x + 0.11 * at.i, origin.y + 0.07 * at.j};
  }
  [[nodiscard]] double time(int /*moment*/) const { return when; }
  [[nodiscard]] double offset(int /*moment*/) const { return shift; }
};

/// Against the plain evaluation, as a share of the largest value. It works as a GPU does, and has
/// been evaluated at an earlier time before.
template <class Real>
double largest_error(std::string_view text, const Samples& samples) {
  const std::vector<FunctionTable> tables{{"peak", {-1, 1, 0.5, 5, 1.2, -1, 4, 0}}};
  const Expression expression = Expression::parse(text, {.tables = &tables});
  Cpu backend({.threads = 1});
  ExpressionOnGrid<Cpu, Real, Wide<Real>> on_grid(backend, expression, expression.program(),
                                                  box_of(extent));
  Field<Real, Cpu> values(backend, box_of(extent));
  const auto store = [view = values.view()](Index at, Real value) { view(at) = value; };
  on_grid.evaluate(Samples{samples.origin, samples.when - 0.3}, store, false);
  on_grid.evaluate(samples, store, true);
  double error = 0;
  double size = 0;
  for (Index at; at.j < extent.ny; ++at.j) {
    for (at.i = 0; at.i < extent.nx; ++at.i) {
      const Point point = samples.point(at);
      const double exact = expression(point.x, point.y, samples.when) + samples.shift;
      EXPECT_TRUE(std::isfinite(values.view()(at))) << text;
      error = std::max(error, std::abs(values.view()(at) - exact));
      size = std::max(size, std::abs(exact));
    }
  }
  return error / size;
}

constexpr double float_rounding = 1e-6;  // of a few operations

TEST(ExpressionOnGrid, GivesWhatThePlainEvaluationDoesForEveryOperation) {
  for (const char* text :
       {"3", "t", "x", "peak(t)*peak(y) + x", "peak(x*y)*t", "peak(x + y - t)", "y*t",
        "-(x*y) + (not x > y) - abs(x - y)*sign(x + y)", "(x - y)^2/(x*y + 9)",
        "floor(x + y) + ceil(x - y) + mod(x - 3*y, 0.77) + mod(x*y, -0.3)",
        "sqrt(abs(x*y)) + exp(x - y) + log(5 + x + y) + log10(5 + x*y) + (5 + x + y)^(x/3)",
        "sin(x*y) + cos(x - y) + tan(x*y/2) + asin(x*y/2) + acos(x*y/2) + atan(x + y)",
        "sinh(x*y) + cosh(x*y) + tanh(x - y) + erf(x + y) + deg(x*y)/50 + rad(x + y)",
        "min(x, y) + max(x, y, t) + hypot(x, y) + atan2(y, x)",
        "if(x < y and x + y >= 0 or x*y != x*y, x, 2*y) + (x <= y) + (x - y == x - y)"}) {
    const Samples samples{{-1.003, -0.5001}, 0.4};
    EXPECT_EQ(largest_error<double>(text, samples), 0) << text;
    EXPECT_LT(largest_error<float>(text, samples), float_rounding) << text;
  }
}

TEST(ExpressionOnGrid, SinglePrecisionLosesNothingLateFarAwayOrBesideGravity) {
  EXPECT_LT(largest_error<float>("sin(2*pi*(3*x + 2*y - t))", {{}, 123456.789}), float_rounding);
  EXPECT_LT(largest_error<float>("exp(-(x - 1e6)^2 - (y + 1e6)^2)", {{1e6, -1e6}}), float_rounding);
  EXPECT_LT(largest_error<float>("cos(5*(x + y))", {{1e5, 2e5}}), float_rounding);
  EXPECT_LT(largest_error<float>("9.81 + 1e-5*x*y", {.shift = -9.81}), float_rounding);
}

TEST(ExpressionOnGrid, AnInfinityOnTheWayDoesNoHarm) {
  EXPECT_LT(largest_error<float>("exp(-1/(x^2 + y^2))", {}), float_rounding);
  EXPECT_LT(largest_error<float>("if(x + y > 0, x/(x + y), 0)", {}), float_rounding);
}

TEST(ExpressionOnGrid, ProductsKeepTheirDigitsBesideGravityAndDoNotOverflow) {
  EXPECT_LT(largest_error<float>("(9.81 + 1e-5*x*y)*t", {{}, 1, -9.81}), float_rounding);
  EXPECT_LT(largest_error<float>("9.81*t*cos(x/100)*cos(y/100)", {{}, 1, -9.81}), float_rounding);
  EXPECT_LT(largest_error<float>("x - y - t", {{1e6, 1e6}, 0.4}), float_rounding);
  EXPECT_LT(largest_error<float>("exp(x^2 - y^2 - t^2)", {{12, 12.5}, 0.4}), 20 * float_rounding);
}

TEST(ExpressionOnGrid, RandomExpressionsOfTimeGiveWhatThePlainEvaluationDoes) {
  std::mt19937 random(1);
  const auto pick = [&](std::initializer_list<const char*> texts) {
    return std::string(*(texts.begin() + random() % texts.size()));
  };
  const std::function<std::string(int)> grow = [&](int depth) {
    if (depth == 0 || random() % 6 == 0) return pick({"x", "y", "t", "x", "y", "0.7", "(-1.3)"});
    std::string text = pick({"(# + #)", "(# - #)", "(# + #)", "#*#", "#*#", "#/(2 + (#)^2)", "(-#)",
                             "#/3", "sin(#)", "cos(#)", "exp(-((#)^2 + (#)^2)/2)", "tanh(#)"});
    for (std::size_t at = 0; (at = text.find('#')) != std::string::npos;)
      text.replace(at, 1, grow(depth - 1));
    return text;
  };
  int sums = 0;
  for (int n = 0; n < 1000; ++n) {
    const std::string text = grow(3) + "*t";
    sums += separate(Expression::parse(text)).shapes.size() > 1 ? 1 : 0;
    // The offset keeps the scale from being 0.
    EXPECT_LT(largest_error<double>(text, {{-1.003, -0.5001}, 0.4, 1}), 1e-13) << text;
  }
  EXPECT_GT(sums, 50);
}

TEST(Separation, WavesGaussiansAndPulsedShapesAreSumsOfProducts) {
  for (const auto& [text, products] : {std::pair{"sin(3*x - t)*exp(-y^2/2)", 1U},
                                       {"cos(2*pi*(3*x + 2*y - t))", 2U},
                                       {"exp(-((x - t)^2 + (y - sin(t))^2)/0.1)", 1U},
                                       {"(hypot(x, y) < 1)*sin(t) - 9.81", 2U},
                                       {"sin(x*y*t)", 0U}}) {
    EXPECT_EQ(separate(Expression::parse(text)).shapes.size(), products) << text;
  }
}

TEST(Separation, LeavesACellOnlyWhatDependsOnBothAxes) {
  const Separation parts = separate(Expression::parse("max(sin(3*x - t), exp(-y^2/2))"));
  EXPECT_EQ(parts.combination,
            (std::vector<Instruction>{{Operation::x}, {Operation::y}, {Operation::max}}));
}

}  // namespace
}  // namespace eddyline
