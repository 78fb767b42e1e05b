#include "shapes/drawing/svg_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numbers>
#include <utility>

#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class PathReader {
 public:
  explicit PathReader(std::string_view data) : rest_(data) {}

  std::vector<Polyline> read() && {
    char command = 0;
    for (skip_separators(rest_); !rest_.empty(); skip_separators(rest_)) {
      const std::string_view start = rest_;
      if (std::isalpha(static_cast<unsigned char>(rest_.front())) != 0) {
        command = rest_.front();
        rest_.remove_prefix(1);
      }
      relative_ = command >= 'a';
      const char kind = static_cast<char>(std::toupper(command));
      if (lines_.empty() && kind != 'M') throw ShapeError("a path must start with M");
      if (!perform(kind)) {
        throw ShapeError(fmt::format("a command is missing at {}", quoted_excerpt(start)));
      }
      check_svg_points(earlier_points_ + lines_.back().points.size());
      previous_ = kind;
      // More numbers repeat a command, except these.
      if (kind == 'M') command = relative_ ? 'l' : 'L';
      if (kind == 'Z') command = 0;
    }
    return std::move(lines_);
  }

 private:
  bool perform(char kind) {
    if (kind != 'M' && lines_.back().closed) move_to(pen_);
    switch (kind) {
      case 'M':
        move_to(point());
        return true;
      case 'L':
        line_to(point());
        return true;
      case 'H':
        line_to({coordinate(Axis::x), pen_.y});
        return true;
      case 'V':
        line_to({pen_.x, coordinate(Axis::y)});
        return true;
      case 'C':
      case 'S': {
        const Point first = kind == 'C' ? point() : reflected("CS");
        control_ = point();
        cubic_to(first, control_, point());
        return true;
      }
      case 'Q':
      case 'T': {
        control_ = kind == 'Q' ? point() : reflected("QT");
        const Point end = point();
        cubic_to(pen_ + (control_ - pen_) * (2.0 / 3), end + (control_ - end) * (2.0 / 3), end);
        return true;
      }
      case 'A':
        arc();
        return true;
      case 'Z':
        lines_.back().closed = true;
        pen_ = lines_.back().points.front();
        return true;
      default:
        return false;
    }
  }

  double coordinate(Axis axis) { return take_svg_number(rest_) + (relative_ ? pen_[axis] : 0); }
  Point point() { return {coordinate(Axis::x), coordinate(Axis::y)}; }

  /// One digit, which needs no separator after it.
  bool flag() {
    skip_separators(rest_);
    const bool set = rest_.starts_with('1');
    if (!set && !rest_.starts_with('0')) {
      throw ShapeError(fmt::format("an arc needs a flag, 0 or 1, at {}", quoted_excerpt(rest_)));
    }
    rest_.remove_prefix(1);
    return set;
  }

  /// The control point that carries on smoothly from a curve of one of these kinds.
  [[nodiscard]] Point reflected(std::string_view kinds) const {
    return kinds.find(previous_) == std::string_view::npos ? pen_ : pen_ * 2 - control_;
  }

  void move_to(Point start) {
    if (!lines_.empty()) earlier_points_ += lines_.back().points.size();
    lines_.emplace_back();
    line_to(start);
  }

  void line_to(Point end) {
    lines_.back().points.push_back(end);
    pen_ = end;
  }

  /// An edge strays from a curve by at most an eighth of its second derivative times the square of
  /// the step.
  void cubic_to(Point first, Point second, Point end) {
    const double size = length(first - pen_) + length(second - first) + length(end - second);
    const double bend =
        6 * std::max(length(pen_ - first * 2 + second), length(first - second * 2 + end));
    const double edges = std::ceil(std::sqrt(bend / 8 / (5e-5 * size)));
    // Rounding can make a speck seem bent out of all proportion.
    const int count = size > 0 ? static_cast<int>(std::min(edges, 200.0)) : 1;
    for (int n = 1; n < count; ++n) {
      const double t = 1.0 * n / count;
      const double s = 1 - t;
      lines_.back().points.push_back(pen_ + (first - pen_) * (3 * s * s * t) +
                                     (second - pen_) * (3 * s * t * t) +
                                     (end - pen_) * (t * t * t));
    }
    line_to(end);
  }

  /// Works where the ellipse is a unit circle, and the arc's chord is centred on the origin.
  void arc() {
    Point radii{std::abs(take_svg_number(rest_)), std::abs(take_svg_number(rest_))};
    const double tilt = take_svg_number(rest_) * pi / 180;
    const bool large = flag();
    const bool rising = flag();
    const Point end = point();

    const Point major{std::cos(tilt), std::sin(tilt)};
    const Point minor{-major.y, major.x};
    Point start{dot(pen_ - end, major) / 2 / radii.x, dot(pen_ - end, minor) / 2 / radii.y};
    const double reach = length(start);
    if (reach > 0 && std::isfinite(reach)) {
      const double growth = std::max(reach, 1.0);  // radii that are too small grow
      radii = radii * growth;
      start = start * (1 / growth);
      const double half_chord = reach / growth;
      const double height = std::sqrt(1 - square(half_chord)) * (large == rising ? -1 : 1);
      const Point center = Point{start.y, -start.x} * (height / half_chord);
      const double sweep = large ? 2 * pi - 2 * std::asin(half_chord) : 2 * std::asin(half_chord);
      const Affine ellipse =
          Affine{major * radii.x, minor * radii.y, (pen_ + end) * 0.5} * Affine{.shift = center};
      add_arc(lines_.back().points, ellipse, std::atan2(start.y - center.y, start.x - center.x),
              rising ? sweep : -sweep);
    }
    line_to(end);
  }

  std::string_view rest_;
  std::vector<Polyline> lines_;
  std::size_t earlier_points_ = 0;  // in all lines but the last
  Point pen_;
  Point control_;
  char previous_ = 0;
  bool relative_ = false;
};

}  // namespace

void check_svg_points(std::size_t count) {
  if (count > most_svg_points) {
    throw ShapeError(fmt::format("the drawing comes to over {} million points; simplify it",
                                 most_svg_points / 1'000'000));
  }
}

void add_arc(std::vector<Point>& points, const Affine& ellipse, double start, double sweep) {
  // A turn has 256 edges. A short arc may be long beside its body, and gets more than its share.
  const double turns = std::abs(sweep) / (2 * pi);
  const int count = static_cast<int>(std::ceil(std::max(256 * turns, 128 * std::sqrt(turns))));
  for (int n = 1; n < count; ++n) {
    const double angle = start + sweep * n / count;
    points.push_back(ellipse({std::cos(angle), std::sin(angle)}));
  }
}

std::vector<Polyline> svg_path(std::string_view data) {
  return PathReader(data).read();
}

}  // namespace eddyline
