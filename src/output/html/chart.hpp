// A line chart as inline SVG, which takes any width and keeps the size of its lettering.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grid/point.hpp"
#include "output/html/html.hpp"
#include "render/captions/wording.hpp"
#include "setup/picture_setup.hpp"

namespace eddyline {

/// Finite points that are joined, in order.
using Polyline = std::vector<Point>;

/// A dot, with bars of these lengths above and below it, and to its left and right.
struct ChartMark {
  Point at;
  double error = 0;
  double x_error = 0;
};

struct ChartLine {
  std::string name;  ///< For the legend, which leaves out a line that has none.
  std::vector<Polyline> pieces;
  std::vector<ChartMark> marks;
};

/// A shaded stretch of x.
struct ChartBand {
  std::string name;
  ValueRange x;
};

struct Chart {
  /// As many as there are colours.
  static constexpr std::size_t most_lines = 6;

  std::string title;
  std::string x_label;
  std::string y_label;
  /// What an axis must show, before any margin; all the points if not given.
  std::optional<ValueRange> x;
  std::optional<ValueRange> y;
  PerAxis<bool> logarithmic;  ///< Such an axis needs values above 0.
  std::optional<ChartBand> band;
  std::vector<ChartLine> lines;
};

/// A <figure>, or nothing if there are no points. It says so if some lie above or below its scale.
Html draw_chart(const Chart& chart);
/// The same as an SVG file of its own.
std::string chart_file(const Chart& chart);
/// Side by side, where the page is wide enough.
Html draw_charts(const std::vector<Chart>& charts);

/// A range of y for signals in time. It leaves out the start of each, where that would squeeze the
/// rest into less than half of the height. None if all can be shown.
std::optional<ValueRange> range_after_start_up(const std::vector<ChartLine>& lines);

/// The scale of one axis of a chart, with round ticks.
class ChartAxis {
 public:
  /// Covers any finite range, with `margin` of its length more at each end. One that is too narrow
  /// for ticks of five digits is widened.
  ChartAxis(ValueRange range, double margin, bool logarithmic = false);

  /// 0 at the low end and 1 at the high one.
  [[nodiscard]] double share(double value) const {
    return ((logarithmic_ ? std::log10(value) : value) - low_) / (high_ - low_);
  }
  /// Two to seven of them.
  [[nodiscard]] std::vector<Tick> ticks() const;

 private:
  [[nodiscard]] std::vector<Tick> logarithmic_ticks() const;

  bool logarithmic_;
  double low_;  // of the logarithm, if it is that
  double high_;
};

/// A signal of any length in a fixed amount of memory, for a chart.
/// Divides a span of x into columns, and keeps the lowest and the highest point of each. So no peak
/// is lost, and a signal that is too fast to draw shows as its envelope.
class ThinnedSignal {
 public:
  /// About as many as a chart has pixels.
  static constexpr int columns = 500;

  /// Points that are more than `longest_step` apart are not joined.
  ThinnedSignal(ValueRange x, double longest_step);

  /// In the order of x. One that is not finite is passed over.
  void add(Point point);

  /// They start with the first point and end with the last.
  [[nodiscard]] std::vector<Polyline> pieces() const;

 private:
  struct Column {
    Point low;
    Point high;
    bool follows_gap = false;
  };

  ValueRange x_;
  double longest_step_;
  std::vector<Column> columns_;  ///< Those that have points.
  int current_ = -1;
  Point first_;
  Point last_;
};

}  // namespace eddyline
