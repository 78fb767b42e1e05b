// The expression language: what it computes, and what it refuses.
#include "expression/expression.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "expression/rate.hpp"
#include "expression/spelling.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

static_assert(std::is_trivially_copyable_v<Instruction> && std::is_trivially_copyable_v<Program>);

double at(const std::string& text, double x) {
  return Expression::parse(text)(x, 3, 5);
}

std::string refusal(const std::string& text, const Scope& scope = {}) {
  try {
    Expression::parse(text, scope);
  } catch (const ExpressionError& error) {
    return std::to_string(error.offset()) + ": " + error.what();
  }
  return "accepted";
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int n = 0; n < count; ++n) result += text;
  return result;
}

TEST(Expression, GivesKnownValues) {
  // At x = 2, y = 3 and t = 5.
  const std::vector<std::pair<std::string, double>> cases{{"1e-3", 0.001},
                                                          {"1E-3", 0.001},
                                                          {".001", 0.001},
                                                          {"+1.", 1},
                                                          {"0012", 12},
                                                          {"x + y*t", 17},
                                                          {"(x + y)*t", 25},
                                                          {"t - y - x", 0},
                                                          {"12/x/y", 2},
                                                          {"-x^2", -4},
                                                          {"x^y^2", 512},
                                                          {"x**y", 8},
                                                          {"x^-1", 0.5},
                                                          {"(-x)^3", -8},
                                                          {"x*-y", -6},
                                                          {"x--y", 5},
                                                          {"x < y", 1},
                                                          {"x < 2", 0},
                                                          {"x <= 2", 1},
                                                          {"x > 2", 0},
                                                          {"x >= 2", 1},
                                                          {"x + 1 == y", 1},
                                                          {"x != 2", 0},
                                                          {"x and y", 1},
                                                          {"0 or x", 1},
                                                          {"x or y and 0", 1},
                                                          {"not x > y", 1},
                                                          {"not x and 0", 0},
                                                          {"if(x > y, x, t)", 5},
                                                          {"1 + if(x, y, t)*2", 7},
                                                          {"min(y, x)", 2},
                                                          {"max(x, t, y)", 5},
                                                          {"min(t, y, x, 4)", 2},
                                                          {"abs(-x)", 2},
                                                          {"sign(-x)", -1},
                                                          {"sign(x - 2)", 0},
                                                          {"floor(-y/x)", -2},
                                                          {"ceil(y/x)", 2},
                                                          {"mod(t, y)", 2},
                                                          {"mod(-t, y)", 1},
                                                          {"mod(t, -y)", -1},
                                                          {"mod(-6, y)", 0},
                                                          {"sqrt(8*x)", 4},
                                                          {"exp(x/2)", std::numbers::e},
                                                          {"log(x)", std::numbers::ln2},
                                                          {"log10(x*50)", 2},
                                                          {"hypot(y, 4)", 5},
                                                          {"sin(pi/6)", 0.5},
                                                          {"cos(pi/y)", 0.5},
                                                          {"tan(pi/4)", 1},
                                                          {"asin(1/x)", pi / 6},
                                                          {"acos(1/x)", pi / 3},
                                                          {"atan(1)", pi / 4},
                                                          {"atan2(x, -x)", 3 * pi / 4},
                                                          {"sinh(log(x))", 0.75},
                                                          {"cosh(log(x))", 1.25},
                                                          {"tanh(log(x))", 0.6},
                                                          {"erf(1)", 0.8427007929497149},
                                                          {"deg(pi/x)", 90},
                                                          {"rad(90*x)", pi},
                                                          {"SIN(Pi/2) AND NOT 0", 1},
                                                          {" x\n\t+ 1 ", 3}};
  for (const auto& [text, value] : cases) EXPECT_DOUBLE_EQ(at(text, 2), value) << text;
}

TEST(Expression, FoldsWhatIsConstant) {
  const Scope::Parameters parameters{{"U", 1.5}, {"T", 0}};
  const Scope scope{.parameters = &parameters};
  EXPECT_EQ(Expression().constant(), 0);
  EXPECT_EQ(Expression::parse("2*U/3", scope).constant(), 1);
  EXPECT_EQ(Expression::parse("4*U/2*y", scope).code().size(), 3);

  const Expression steady = Expression::parse("if(T > 0, t/T, y)", scope);
  EXPECT_EQ(steady.constant(), std::nullopt);
  EXPECT_TRUE(steady.depends_on(Variable::y));
  EXPECT_FALSE(steady.depends_on(Variable::x));
  EXPECT_FALSE(steady.depends_on(Variable::t));
}

TEST(Expression, HidesANanOnlyWhereAGuardAsksForIt) {
  EXPECT_EQ(at("if(x > 0, sqrt(x), 7)", -1), 7);
  EXPECT_EQ(at("x > 0 and sqrt(x) > 1", -1), 0);
  EXPECT_EQ(at("x < 0 or sqrt(x) > 1", -1), 1);
  for (const char* text :
       {"min(sqrt(x), 1)", "min(1, sqrt(x))", "max(sqrt(x), 1)", "max(1, sqrt(x))", "sqrt(x) < 1",
        "1 != sqrt(x)", "not sqrt(x)", "sign(sqrt(x))", "sqrt(x)^0", "1^sqrt(x)", "sqrt(x) and 0",
        "0 or sqrt(x)", "if(sqrt(x), 1, 2)", "if(sqrt(-1), x, 2)"}) {
    EXPECT_TRUE(std::isnan(at(text, -1))) << text;
  }
}

TEST(Expression, RefusesWithThePlaceAndTheCure) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "0: a value is missing"},
      {"1 +", "3: a value is missing"},
      {"1 + * 2", "4: a value is missing before '*'"},
      {"y = 0", "2: unexpected '='"},
      {"0 < x < 1", "6: comparisons do not chain"},
      {"0,05", "1: a comma"},
      {"(0,05)", "2: a comma"},
      {"2x", "1: an operator such as '*' is missing"},
      {"0x10", "1: an operator"},
      {"1.2.3", "3: an operator"},
      {"(x", "2: a ')' is missing"},
      {"x)", "1: this ')' closes nothing"},
      {"sin", "is a function"},
      {"sin(1, 2)", "sin takes 1 argument, not 2"},
      {"max(1)", "max takes 2 or more arguments, not 1"},
      {"sqr(x)", "did you mean 'sqrt'?"},
      {"X", "did you mean 'x'?"},
      {"nan", "unknown name"},
      {"x²", "write '^2'"},
      {"x && y", "write 'and'"},
      {"1/0", "not finite"},
      {"log(-1)", "not finite"},
      {"1e999", "out of range"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(refusal(text), HasSubstr(message)) << text;
  EXPECT_THAT(refusal("x*t", {.time = false}), HasSubstr("2: this value cannot depend on t"));
  EXPECT_THAT(refusal("y", {.space = false}), HasSubstr("cannot depend on y"));
}

TEST(Expression, FillsItsStackButNeverOverflowsIt) {
  const auto nest = [](int depth) {
    return repeated("x+(", depth - 1) + "x" + repeated(")", depth - 1);
  };
  EXPECT_EQ(at(nest(Program::stack_size), 1), Program::stack_size);
  EXPECT_THAT(refusal(nest(Program::stack_size + 1)), HasSubstr("nested too deeply"));
  for (const char* opening : {"(", "-", "not ", "2^", "sin("}) {
    EXPECT_THAT(refusal(repeated(opening, 2000) + "1"), HasSubstr("nested too deeply"));
  }
  EXPECT_EQ(at(repeated("x+", 999) + "x", 1), 1000);
  EXPECT_THAT(refusal(repeated("x+", 5000) + "x"), HasSubstr("at most 10000 characters"));
}

/// A random formula, and its value at x = 2, y = 3 and t = 5 as C++ computes it.
std::pair<std::string, double> random_formula(std::mt19937& random, int depth) {
  const std::array<std::pair<std::string, double>, 5> leaves{
      {{"x", 2}, {"y", 3}, {"t", 5}, {"0", 0}, {"0.5", 0.5}}};
  if (depth == 0) return leaves[random() % leaves.size()];
  const auto [a_text, a] = random_formula(random, depth - 1);
  const auto [b_text, b] = random_formula(random, static_cast<int>(random() % depth));
  const auto [c_text, c] = random_formula(random, static_cast<int>(random() % depth));
  const std::array<std::pair<std::string, double>, 5> forms{
      {{"(" + a_text + "-" + b_text + "*" + c_text + ")", a - b * c},
       {"(" + a_text + "/(1+" + b_text + "^2))", a / (1 + b * b)},
       {"if(" + a_text + "," + b_text + "," + c_text + ")", a != 0 ? b : c},
       {"max(" + a_text + ",-" + b_text + ")", std::max(a, -b)},
       {"(" + a_text + "<" + b_text + " or not " + c_text + ")", a < b || c == 0 ? 1 : 0}}};
  return forms[random() % forms.size()];
}

TEST(Expression, AgreesWithCppOnRandomFormulas) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const auto [text, value] = random_formula(random, 4);
    ASSERT_NEAR(at(text, 2), value, 1e-12 * (1 + std::abs(value))) << text;  // rounding
  }
}

TEST(Rate, IsTheDerivativeOfEveryFunction) {
  for (const char* text : {"3 - t*t/(1 + t)",
                           "t^3",
                           "2^t",
                           "t^t",
                           "-sqrt(t)",
                           "exp(t)*log(t)",
                           "log10(t)",
                           "erf(t)",
                           "sin(t)*cos(2*t)",
                           "tan(t)",
                           "asin(t) + 2*acos(t)",
                           "atan(t)",
                           "atan2(t, 1 - t^2)",
                           "sinh(t)*cosh(t)",
                           "tanh(t)",
                           "hypot(t, t^2)",
                           "abs(0.1 - t)",
                           "min(t, 2*t, 1)",
                           "max(t, 2*t)",
                           "mod(5*t, 1 + t)",
                           "if(t > 0.2, t^2, t)",
                           "rad(t) + deg(t)",
                           "floor(9*t) + ceil(t) + sign(t) + (t < 1 and not t == 0)"}) {
    const Expression path = Expression::parse(text);
    constexpr double t = 0.37;
    constexpr double h = 1e-5;  // which leaves a central difference nine digits
    EXPECT_NEAR(rate_of(path, t), (path(0, 0, t + h) - path(0, 0, t - h)) / (2 * h), 1e-7) << text;
  }
}

TEST(Rate, AtAKinkIsThatOfWhatFollows) {
  EXPECT_EQ(rate_of(Expression::parse("abs(t)"), 0), 1);
  EXPECT_EQ(rate_of(Expression::parse("min(t, 1)"), 1), 0);
  EXPECT_EQ(rate_of(Expression::parse("max(0, 2*t)"), 0), 2);
  EXPECT_EQ(rate_of(Expression::parse("t^2"), 0), 0);
}

TEST(Spelling, SuggestsOnlyWhatIsNear) {
  const std::vector<std::string_view> known{"viscosity", "density", "end", "x"};
  EXPECT_EQ(suggestion("viscocity", known), "; did you mean 'viscosity'?");
  EXPECT_EQ(suggestion("edn", known), "; did you mean 'end'?");
  EXPECT_EQ(suggestion("z", known), "");
  EXPECT_EQ(suggestion("gravity", known), "");
}

}  // namespace
}  // namespace eddyline
