// Airfoils from digits and from files, and where they are put.
#include <fmt/format.h>

#include <numbers>

#include "measures.hpp"
#include "shapes/airfoil/airfoil_file.hpp"
#include "shapes/airfoil/naca.hpp"
#include "shapes/placing.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

double naca_0012_at(double x) {
  return 0.17814 * std::sqrt(x) - 0.0756 * x - 0.21096 * x * x + 0.17058 * std::pow(x, 3) -
         0.0609 * std::pow(x, 4);
}

/// From the leading edge, at the 18 stations of NACA's printed tables. It is cambered by `rise`.
Loop surface(double side, double rise = 0.1) {
  Loop points;
  for (const double x : {0.0, 0.0125, 0.025, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6,
                         0.7, 0.8, 0.9, 0.95, 1.0}) {
    points.push_back({x, side * naca_0012_at(x) + rise * x * (1 - x)});
  }
  return points;
}

Loop reversed(Loop points) {
  std::ranges::reverse(points);
  return points;
}

std::string rows(const Loop& points, const char* format = "{:.7f} {:.7f}\n", double scale = 1,
                 Point shift = {}) {
  std::string text;
  for (const Point point : points) {
    text += fmt::format(fmt::runtime(format), point.x * scale + shift.x, point.y * scale + shift.y);
  }
  return text;
}

Loop selig_order(double rise = 0.1) {
  Loop points = reversed(surface(1, rise));
  points.pop_back();
  for (const Point point : surface(-1, rise)) points.push_back(point);
  return points;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

/// The surfaces lie equally far to each side of it.
Loop mean_line_of(const Loop& loop) {
  Loop line;
  for (std::size_t n = loop.size() / 2; n < loop.size(); ++n) {
    line.push_back((loop[n] + loop[loop.size() - 1 - n]) * 0.5);
  }
  return line;
}

/// Coefficient n of the mean line's slope, as a cosine series, in thin-airfoil theory.
double glauert_coefficient(const Loop& line, int n) {
  double sum = 0;
  for (std::size_t k = 1; k < line.size(); ++k) {
    const auto sine = [&](Point at) {
      return std::sin(n * std::acos(std::clamp(1 - 2 * at.x, -1.0, 1.0))) / n;
    };
    const Point step = line[k] - line[k - 1];
    sum += step.y / step.x * (sine(line[k]) - sine(line[k - 1]));
  }
  return 2 / pi * sum;
}

TEST(Naca, Has0012TheSameFromDigitsAndFromBothKindsOfFile) {
  const Loop digits = naca_outline("0012");
  EXPECT_NEAR(enclosed_area(digits), 0.08221, 1e-5);  // the integral of the polynomial
  const Loop selig = read_airfoil("NACA 0012\n" + rows(selig_order(0)));
  const Loop lednicer =
      read_airfoil("NACA 0012\n18. 18.\n\n" + rows(surface(1, 0)) + "\n" + rows(surface(-1, 0)));
  EXPECT_EQ(selig, lednicer);
  EXPECT_NEAR(enclosed_area(selig), 0.08221, 3e-5);
  EXPECT_LT(gap_between(selig, digits), 3e-4);  // straight edges would be 2.7e-3 off
}

// As NASA's Turbulence Modeling Resource gives it.
TEST(Naca, HasThePublishedSharp0012) {
  const Loop sharp = naca_outline("0012", TrailingEdge::sharp);
  EXPECT_EQ(std::ranges::count(sharp, Point{1, 0}), 1);
  for (const auto [x, y] : sharp) {
    const double polynomial =
        x * (-0.127125232 + x * (-0.357907906 + x * (0.291984971 - 0.105174606 * x)));
    EXPECT_NEAR(std::abs(y), 0.594689181 * (0.298222773 * std::sqrt(x) + polynomial), 1e-8);
  }
}

TEST(Naca, PutsTheCamberWhereItsDigitsSay) {
  const Point top = std::ranges::max(mean_line_of(naca_outline("4412")), {}, &Point::y);
  EXPECT_NEAR(top.x, 0.4, 0.005);  // half the spacing of the points
  EXPECT_NEAR(top.y, 0.04, 1e-5);
}

// The published constants were worked out by hand, and meet their aims to a few per cent.
TEST(Naca, FiveDigitsGiveTheDesignLiftAndReflexCancelsTheMoment) {
  for (const std::string digits :
       {"21012", "22012", "23012", "24012", "25012", "43012", "22112", "23112", "24112", "25112"}) {
    const Loop line = mean_line_of(naca_outline(digits));
    EXPECT_NEAR(std::ranges::max(line, {}, &Point::y).x, 0.05 * (digits[1] - '0'), 0.005) << digits;
    const double first = glauert_coefficient(line, 1);
    EXPECT_NEAR(pi * first / (0.15 * (digits[0] - '0')), 1, 0.03) << digits;
    const double moment = pi / 4 * (glauert_coefficient(line, 2) - first);
    EXPECT_EQ(std::abs(moment) < 0.002, digits[2] == '1') << digits << ' ' << moment;
  }
}

TEST(Naca, RefusesDigitsThatNameNoSection) {
  for (const char* digits :
       {"", "12", "001x", "641212", "0000", "2012", "26012", "21112", "23212"}) {
    EXPECT_THROW(naca_outline(digits), ShapeError) << digits;
  }
}

TEST(AirfoilFile, GivesOneShapeHoweverItIsWritten) {
  const Loop points = selig_order();
  const std::string plain = rows(points);
  const std::string upper = rows(surface(1));
  const std::string lower = rows(surface(-1));
  const Loop expected = read_airfoil(plain);
  for (const Point point : points) EXPECT_LT(gap_to(expected, point), 1e-7);
  for (const std::string& text : {
           "\xEF\xBB\xBF" + replaced(plain, "\n", "\r\n") + "\x1A",
           "2032c 15 thick\nmeasured, 2 models\nfrom a report\n" + plain +
               "\nMeant for\n2 wings.\n",
           "63 215\n" + plain,
           "FX63 8\n" + rows(points, "{:.5f} {:.5f}\n", 100),
           "with a box\n-2.0 3.0 -2.5 3.5\n" + plain + "Camber line\n0 0\n0.5 0.025\n1 0\n",
           replaced(replaced(plain, " 0.", " ."), "-0.", "-."),
           replaced(rows(points, "{:.7E} {:.7E}\n"), "E", "D"),
           replaced(rows(points, "{:.7f};{:.7f}\n"), ".", ","),
           "x/c,y/c\n" + rows(points, "{:.7f},{:.7f}\n"),
           rows(points, "{:.7f}\t{:.7f}\t0\n"),
           rows(points, "{:.5f} {:.5f}\n", 100),
           rows(points, "{:.5f} {:.5f}\n", 250, {40, -30}),
           rows(reversed(points)),
           upper + rows(reversed(surface(-1))),
           fmt::format("name\n18.0  18.0\n \n{} \n{}", upper, lower),
           "name\n18 18\nUpper\n" + rows(surface(1), "{} {}\n", 100) + "Lower\n" +
               rows(surface(-1), "{} {}\n", 100),
           lower + upper,
           rows(reversed(surface(1))) + rows(reversed(surface(-1))),
           "1.0 ......\n" + replaced(replaced(plain, "0.0012600", "(0.00126)"), "-(", "(-") +
               "1 0\n",
           replaced(plain, "0.0000000 0.0000000\n", "0 ......\n0 0\n"),
           "y,x\n" + rows(points, "{1:.7f},{0:.7f}\n"),
           "A title,,,\n,X (mm),Y (mm),Cp\n" + rows(points, "7,{:.5f},{:.5f},-0.4\n", 100),
       }) {
    Loop loop;
    ASSERT_EQ(refusal_of([&] { loop = read_airfoil(text); }), "accepted") << text;
    EXPECT_LT(gap_between(loop, expected), 2e-5) << text;  // twice the spline's tolerance
    EXPECT_GT(enclosed_area(loop), 0);
  }
}

TEST(AirfoilFile, KeepsTheFilesAxesAndItsTrailingEdge) {
  Loop points = selig_order();
  for (Point& point : points) point.y -= 0.02 * point.x;
  const Loop open = read_airfoil(rows(points));
  EXPECT_LT(gap_to(open, {1, -0.02}), 1e-12);
  EXPECT_EQ(bounds_of_points(open).high.x, 1);

  points.front() = points.back() = {1, -0.02};
  const Loop closed = read_airfoil(rows(points));
  EXPECT_EQ(std::ranges::max(closed, {}, &Point::x), (Point{1, -0.02}));
}

/// From the leading edge to a flat back, which it meets at a shallow angle around a curled lip.
Loop curled_surface(double side, double base) {
  constexpr double lip = 0.04;
  Loop points;
  for (int n = 0; n <= 20; ++n) {
    const double angle = pi / 2 * n / 20;
    points.push_back(
        {(1 - lip) * (1 - std::cos(angle)), side * (base / 2 + lip) * std::sin(angle)});
  }
  for (int n = 1; n <= 8; ++n) {
    const double angle = pi / 2 * n / 8;
    points.push_back({1 - lip + lip * std::sin(angle), side * (base / 2 + lip * std::cos(angle))});
  }
  return points;
}

TEST(AirfoilFile, HasAStraightBaseHoweverGentlyTheSurfacesMeetIt) {
  for (const double base : {0.01, 0.05, 0.12, 0.24}) {
    const Loop upper = curled_surface(1, base);
    const Loop lower = curled_surface(-1, base);
    const std::string selig = rows(reversed(upper)) + rows(lower);
    std::vector<std::string> texts{selig, rows(reversed(lower)) + rows(upper),
                                   rows(upper) + rows(lower),
                                   rows(reversed(upper)) + rows(reversed(lower))};
    if (base > 0.1) {  // where the file closes it, only its length tells it from a round end
      texts.insert(texts.end(), {selig + rows({upper.back()}), "1 0\n" + selig + "1 0\n",
                                 rows(upper) + rows(reversed(lower))});
    }
    for (const std::string& text : texts) {
      const Loop loop = read_airfoil(text);
      for (const double share : {-0.45, -0.25, 0.0, 0.25, 0.45}) {
        EXPECT_LT(gap_to(loop, {1, share * base}), 1e-12) << text;
      }
      EXPECT_LT(bounds_of_points(loop).high.x, 1 + 1e-5) << text;  // the spline's tolerance
    }
  }
}

TEST(AirfoilFile, KeepsAClosedRoundEndRound) {
  Loop circle;
  for (int n = 0; n <= 36; ++n) {
    circle.push_back({0.5 + 0.5 * std::cos(n % 36 * pi / 18), 0.5 * std::sin(n % 36 * pi / 18)});
  }
  for (const Point point : read_airfoil(rows(circle))) {
    EXPECT_NEAR(length(point - Point{0.5, 0}), 0.5, 1e-4);  // a straight edge is 2e-3 off
  }
  EXPECT_NEAR(enclosed_area(read_airfoil(rows(circle))), pi / 4, 5e-5);
}

TEST(AirfoilFile, NeedsNoPointAtTheLeadingEdge) {
  Loop points = selig_order(0);
  points[17] = {0.0005, naca_0012_at(0.0005)};
  points.insert(points.begin() + 18, {0.001, -naca_0012_at(0.001)});
  EXPECT_LT(gap_between(read_airfoil(rows(points)), naca_outline("0012")), 3e-4);
}

TEST(AirfoilFile, KeepsCorners) {
  const Loop diamond{{1, 0}, {0.5, 0.05}, {0, 0}, {0.5, -0.05}};
  EXPECT_EQ(read_airfoil(rows(diamond) + "1 0\n"), diamond);
  Loop fine;
  for (int n = 0; n <= 40; ++n) {
    const Point from = diamond[n / 10 % 4];
    fine.push_back(from + (diamond[(n / 10 + 1) % 4] - from) * (n % 10 / 10.0));
  }
  EXPECT_LT(gap_between(read_airfoil(rows(fine)), diamond), 1e-12);
}

TEST(AirfoilFile, EndsACuspWhereItsRoundedSurfacesMeet) {
  const Loop loop = read_airfoil("1 0\n.99 0\n.5 .05\n0 0\n.5 -.05\n.99 0\n1 0\n");
  EXPECT_NEAR(enclosed_area(loop), 0.99 * 0.05, 1e-12);
}

TEST(AirfoilFile, NamesTheLineOfAFault) {
  const auto refusal = [](const std::string& text) {
    return refusal_of([&] { read_airfoil(text); });
  };
  const std::string plain = "name\n" + rows(selig_order());
  EXPECT_THAT(refusal(""), at_line(1, "empty"));
  EXPECT_THAT(refusal("name\n"), at_line(1, "no points"));
  EXPECT_THAT(refusal("name\n0 0.1 -0.1\n1 0.1 -0.1\n"), at_line(2, "two numbers"));
  EXPECT_THAT(refusal(replaced(plain, "0.9000000", "O.9")), at_line(4, "not a point"));
  EXPECT_THAT(refusal(replaced(plain, "0.9500000 -", "0.95 x")), at_line(35, "not a point"));
  EXPECT_THAT(refusal(replaced(plain, " 0.00126", " O.00126")), at_line(2, "not a point"));
  EXPECT_THAT(refusal(replaced(plain, "-0.00126", "-O.00126")), at_line(36, "not a point"));
  for (const std::string slip :
       {"NaN,0.001", ",0.001", "#REF!,0.001", "1.O,0.001", "1,", "1,n/a"}) {
    EXPECT_THAT(refusal("x,y\n" + slip + '\n' + rows(selig_order(), "{},{}\n")),
                at_line(2, "not a point"));
  }
  const std::string accounts = rows(reversed(surface(1))) + rows(surface(1, 0), "{} ({})\n");
  EXPECT_THAT(refusal(accounts), at_line(19, "parentheses"));
  EXPECT_THAT(refusal("\"1,000.0\",1.26\n" + rows(selig_order(), "{:.2f},{:.2f}\n", 999)),
              at_line(1, "thousands"));
  EXPECT_THAT(refusal(rows(surface(1))), at_line(18, "one surface"));
  EXPECT_THAT(refusal(plain.substr(0, plain.rfind("0.7000000"))), at_line(31, "60%"));
  EXPECT_THAT(refusal("name\n18 19\n" + rows(surface(1)) + rows(surface(-1))),
              at_line(2, "counts"));
  EXPECT_THAT(refusal(plain + "999.0 999.0\n" + rows(selig_order())), at_line(37, "element"));
  EXPECT_THAT(refusal(replaced(plain, "0.5000000 0.", "0.5 -0.")), HasSubstr("crosses"));
}

TEST(Placing, TurnsAnAirfoilNoseUpAboutItsQuarterChord) {
  const Figure figure = placed_airfoil({{1, 0}, {0.25, 0.1}, {0, 0}}, {3, 1}, 2, pi / 2);
  EXPECT_LT(gap_between(figure.loops->front(), {{3.5, -0.5}, {3.7, 1}, {3.5, 1.5}}), 1e-14);
  EXPECT_EQ(figure.center, (Point{3.5, 1}));
  EXPECT_EQ(figure.length, 2);
}

TEST(Placing, APlateLiesToBothSidesOfItsLine) {
  const Figure figure = plate({1, 1}, {4, 5}, 1);
  EXPECT_LT(gap_between(figure.loops->front(), {{1.4, 0.7}, {4.4, 4.7}, {3.6, 5.3}, {0.6, 1.3}}),
            1e-14);
  EXPECT_EQ(figure.length, 5);
}

}  // namespace
}  // namespace eddyline
