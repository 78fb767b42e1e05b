#include "shapes/airfoil/naca.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include "shapes/outline.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// On each surface. The edges then lie within 2e-5 chords of the curve.
constexpr int surface_edges = 160;

struct Camber {
  double height = 0;
  double slope = 0;
};

using MeanLine = std::function<Camber(double)>;

/// For a design lift coefficient of 0.3.
struct FiveDigitLine {
  std::string_view digits;  ///< The second and the third.
  double joint;             ///< Where the two cubics meet.
  double k1;
  double k2_over_k1;  ///< Zero unless the line is reflexed.
};

constexpr auto five_digit_lines = std::to_array<FiveDigitLine>({
    {"10", 0.0580, 361.4, 0},
    {"20", 0.1260, 51.64, 0},
    {"30", 0.2025, 15.957, 0},
    {"40", 0.2900, 6.643, 0},
    {"50", 0.3910, 3.230, 0},
    {"21", 0.1300, 51.99, 0.000764},
    {"31", 0.2170, 15.793, 0.00677},
    {"41", 0.3180, 6.520, 0.0303},
    {"51", 0.4410, 3.191, 0.1355},
});

/// Two parabolas that meet at the highest point.
MeanLine four_digit_line(std::string_view digits) {
  const double height = (digits[0] - '0') / 100.0;
  const double place = (digits[1] - '0') / 10.0;
  if (height > 0 && place == 0) {
    throw ShapeError("a cambered section needs a second digit from 1 to 9, to place its camber");
  }
  return [=](double x) {
    const double bend = height / square(x < place ? place : 1 - place);
    return Camber{height - bend * square(x - place), -2 * bend * (x - place)};
  };
}

MeanLine five_digit_line(std::string_view digits) {
  const auto* const found =
      std::ranges::find(five_digit_lines, digits.substr(1, 2), &FiveDigitLine::digits);
  if (found == five_digit_lines.end()) {
    throw ShapeError(
        "the second and third of five digits must be 10, 20, 30, 40 or 50, or for a reflexed "
        "section 21, 31, 41 or 51");
  }
  const double scale = (digits[0] - '0') / 2.0 * found->k1 / 6;
  return [scale, joint = found->joint, ratio = found->k2_over_k1](double x) {
    const double cubic = x < joint ? 1 : ratio;
    const double fall = ratio * std::pow(1 - joint, 3) + std::pow(joint, 3);
    return Camber{scale * (cubic * std::pow(x - joint, 3) - fall * x + std::pow(joint, 3)),
                  scale * (3 * cubic * square(x - joint) - fall)};
  };
}

/// Of a section whose greatest thickness is 1. It leaves the trailing edge open.
double half_thickness(double x) {
  return 5 * (0.2969 * std::sqrt(x) + x * (-0.1260 + x * (-0.3516 + x * (0.2843 - 0.1015 * x))));
}

/// Where that polynomial reaches zero.
constexpr double closing_chord = 1.008930411365;

}  // namespace

Loop naca_outline(std::string_view digits, TrailingEdge edge) {
  const std::size_t count = digits.size();
  if ((count != 4 && count != 5) || digits.find_first_not_of("0123456789") != std::string::npos) {
    throw ShapeError(
        "a NACA section has 4 or 5 digits, such as 0012 or 23012; give any other as a file");
  }
  const double thickness = ((digits[count - 2] - '0') * 10 + (digits[count - 1] - '0')) / 100.0;
  if (thickness == 0) throw ShapeError("the last two digits are the thickness, and cannot be 00");
  const MeanLine mean_line = count == 4 ? four_digit_line(digits) : five_digit_line(digits);

  const bool is_sharp = edge == TrailingEdge::sharp;
  const double scale = is_sharp ? closing_chord : 1;
  Loop loop;
  for (int n = -surface_edges; n <= surface_edges - (is_sharp ? 1 : 0); ++n) {
    const double x = (1 - std::cos(std::numbers::pi * n / surface_edges)) / 2;
    const Camber camber = mean_line(x);
    const Point normal{-camber.slope, 1};
    const double half = is_sharp && n == -surface_edges ? 0 : half_thickness(x * scale) / scale;
    const double offset = (n < 0 ? 1 : -1) * thickness * half / length(normal);
    loop.push_back(Point{x, camber.height} + normal * offset);
  }
  if (find_crossing(loop)) {
    throw ShapeError(
        fmt::format("NACA {} is too thick for its camber: its outline crosses itself", digits));
  }
  return loop;
}

}  // namespace eddyline
