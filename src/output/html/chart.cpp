#include "output/html/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace eddyline {
namespace {

/// Lines are drawn in whole numbers on a square of this side, which is stretched to the chart.
constexpr double canvas = 4000;

void include(std::optional<ValueRange>& range, double value) {
  range = range ? ValueRange{std::min(range->low, value), std::max(range->high, value)}
                : ValueRange{value, value};
}

std::optional<ValueRange> range_along(Axis axis, const std::vector<ChartLine>& lines) {
  std::optional<ValueRange> range;
  for (const ChartLine& line : lines) {
    for (const Polyline& piece : line.pieces) {
      for (const Point point : piece) include(range, point[axis]);
    }
    for (const auto& [at, error, x_error] : line.marks) {
      for (const double side : {-1, 1}) include(range, (at + Point{x_error, error} * side)[axis]);
    }
  }
  return range;
}

Html draw_path(const ChartLine& line, std::size_t ink, const ChartAxis& x, const ChartAxis& y) {
  // A point far outside is drawn nearer, where it still leaves the chart as steeply as can be seen.
  const auto place = [](double share) {
    return std::lround(canvas * std::clamp(share, -100.0, 100.0));
  };
  std::string path;
  for (const Polyline& piece : line.pieces) {
    for (char command = 'M'; const Point point : piece) {
      fmt::format_to(std::back_inserter(path), "{}{} {}", std::exchange(command, ' '),
                     place(x.share(point.x)), place(1 - y.share(point.y)));
    }
    if (piece.size() == 1) path += "h0";  // a dot
  }
  std::string dots;
  for (const auto& [at, error, x_error] : line.marks) {
    const auto column = place(x.share(at.x));
    dots += fmt::format("M{} {}h0", column, place(1 - y.share(at.y)));
    if (x_error > 0) {
      path += fmt::format("M{} {}v-60v30H{}v-30v60", place(x.share(at.x - x_error)),
                          place(1 - y.share(at.y)) + 30, place(x.share(at.x + x_error)));
    }
    if (error == 0) continue;
    path += fmt::format("M{} {}h-40h20V{}h-20h40", column + 20, place(1 - y.share(at.y - error)),
                        place(1 - y.share(at.y + error)));
  }
  const Html curve = Html::format("<path class='ink-{}' d='{}'/>\n", ink, path);
  return dots.empty() ? curve
                      : curve + Html::format("<path class='dots ink-{}' d='{}'/>\n", ink, dots);
}

Html draw_axes(const Chart& chart, const ChartAxis& x, const ChartAxis& y) {
  Html axes;
  for (const auto& [value, text] : x.ticks()) {
    axes += Html::format(
        "<line x1='{0:.2f}%' x2='{0:.2f}%' y2='100%'/>"
        "<text class='x' x='{0:.2f}%' y='100%' dy='1.4em'>{1}</text>\n",
        100 * x.share(value), text);
  }
  for (const auto& [value, text] : y.ticks()) {
    axes += Html::format(
        "<line y1='{0:.2f}%' y2='{0:.2f}%' x2='100%'/>"
        "<text class='y' y='{0:.2f}%' dx='-0.5em'>{1}</text>\n",
        100 * (1 - y.share(value)), text);
  }
  return axes + Html::format(
                    "<line class='axis' x2='100%' y1='100%' y2='100%'/>\n"
                    "<text class='label' x='50%' y='100%' dy='2.6em'>{}</text>\n"
                    "<svg y='50%' overflow='visible'>"
                    "<text class='label' transform='rotate(-90)' dy='-5.6em'>{}</text></svg>\n",
                    chart.x_label, chart.y_label);
}

Html tell_what_is_cut_off(ValueRange values, const ChartAxis& y) {
  const bool below = y.share(values.low) < 0;
  const bool above = y.share(values.high) > 1;
  if (below && above) {
    return Html::format("<p class='note'>Off the scale: down to {:.4g} and up to {:.4g}.</p>",
                        values.low, values.high);
  }
  if (!below && !above) return {};
  return Html::format("<p class='note'>Off the scale: {} to {:.4g}.</p>", below ? "down" : "up",
                      below ? values.low : values.high);
}

/// What goes into the <svg> of the plotting area, and a note on what does not fit there.
struct Plot {
  Html area;
  Html note;
};

std::optional<Plot> draw_plot(const Chart& chart) {
  const std::optional<ValueRange> values = range_along(Axis::y, chart.lines);
  if (!values) return std::nullopt;
  constexpr double margin = 0.06;
  const bool has_marks =
      std::ranges::any_of(chart.lines, [](const ChartLine& line) { return !line.marks.empty(); });
  const ChartAxis x(chart.x.value_or(*range_along(Axis::x, chart.lines)),
                    has_marks ? margin / 2 : 0, chart.logarithmic.x);
  const ChartAxis y(chart.y.value_or(*values), margin, chart.logarithmic.y);

  Html paths;
  for (std::size_t number = 0; const ChartLine& line : chart.lines)
    paths += draw_path(line, number++ % Chart::most_lines, x, y);
  Html band;
  if (chart.band) {
    const double begin = std::clamp(x.share(chart.band->x.low), 0.0, 1.0);
    const double end = std::clamp(x.share(chart.band->x.high), begin, 1.0);
    band = Html::format("<rect x='{:.2f}%' width='{:.2f}%' height='100%'/>\n", 100 * begin,
                        100 * (end - begin));
  }
  return Plot{
      Html::format("{0}{1}<svg viewBox='0 0 {2} {2}' preserveAspectRatio='none'>\n{3}</svg>", band,
                   draw_axes(chart, x, y), canvas, paths),
      tell_what_is_cut_off(*values, y)};
}

/// `key(ink, name)` for each line that has a name.
template <class Key>
Html draw_legend(const Chart& chart, const Key& key) {
  Html legend;
  for (std::size_t n = 0; n < chart.lines.size(); ++n) {
    if (!chart.lines[n].name.empty()) legend += key(n % Chart::most_lines, chart.lines[n].name);
  }
  return legend;
}

}  // namespace

Html draw_chart(const Chart& chart) {
  const std::optional<Plot> plot = draw_plot(chart);
  if (!plot) return {};
  Html legend = draw_legend(chart, [](std::size_t ink, const std::string& name) {
    return Html::format("<span class='key ink-{}'>{}</span>", ink, name);
  });
  if (chart.band) legend += Html::format("<span class='key band'>{}</span>", chart.band->name);
  return Html::format(
      "<figure class='chart'><figcaption><b>{0}</b>{1}</figcaption>\n"
      "<svg role='img' aria-label='{0}'>\n{2}</svg>{3}</figure>\n",
      chart.title, legend, plot->area, plot->note);
}

std::string chart_file(const Chart& chart) {
  const Html legend = draw_legend(chart, [](std::size_t ink, const std::string& name) {
    return Html::format("<tspan class='ink-{}' dx='1em'>● {}</tspan>", ink, name);
  });
  return Html::asset("chart.svg", {{"title", Html(chart.title)},
                                   {"legend", legend},
                                   {"plot", draw_plot(chart).value_or(Plot{}).area}})
      .markup();
}

Html draw_charts(const std::vector<Chart>& charts) {
  Html figures;
  for (const Chart& chart : charts) figures += draw_chart(chart);
  return figures.empty() ? figures : Html::format("<div class='charts'>\n{}</div>\n", figures);
}

std::optional<ValueRange> range_after_start_up(const std::vector<ChartLine>& lines) {
  constexpr double start_up_share = 0.05;
  constexpr std::size_t start_up_points = 2;  // a sudden start lasts a step or two in any run
  std::optional<ValueRange> rest;
  for (const ChartLine& line : lines) {
    for (const Polyline& piece : line.pieces) {
      if (piece.empty()) continue;
      const bool is_short = piece.size() <= 2 * start_up_points;
      const double settled = std::lerp(piece.front().x, piece.back().x, start_up_share);
      for (std::size_t n = 0; n < piece.size(); ++n) {
        if (is_short || (n >= start_up_points && piece[n].x >= settled)) include(rest, piece[n].y);
      }
    }
  }
  if (!rest) return std::nullopt;
  const ValueRange all = *range_along(Axis::y, lines);
  // What has come to rest by then is shown with the end of its approach, and not as noise.
  const double span =
      std::max({rest->high - rest->low, std::abs(rest->high) / 20, (all.high - all.low) / 1000});
  if (all.high - all.low <= 2 * span) return std::nullopt;
  return ValueRange{std::max(all.low, rest->low - span / 4),
                    std::min(all.high, rest->high + span / 4)};
}

ChartAxis::ChartAxis(ValueRange range, double margin, bool logarithmic)
    : logarithmic_(logarithmic) {
  if (logarithmic) {
    constexpr double fewest_decades = 0.7;  // which hold two ticks
    range = {std::log10(range.low), std::log10(range.high)};
    const double lack = std::max(fewest_decades - (range.high - range.low), 0.0) / 2;
    range = {range.low - lack, range.high + lack};
  }
  // Within these, no sum or quotient of the scale leaves the doubles.
  constexpr double largest = 1e300;
  constexpr double smallest = 1e-290;
  const double low = std::clamp(range.low, -largest, largest);
  const double high = std::clamp(range.high, low, largest);
  const double size = std::max(std::abs(low), std::abs(high));
  const double least_span = size < smallest ? 2 : size / 1000;
  const double more = std::max((least_span - (high - low)) / 2, margin * (high - low));
  low_ = low - more;
  high_ = high + more;
}

std::vector<Tick> ChartAxis::logarithmic_ticks() const {
  const double decades = high_ - low_;
  const int stride = static_cast<int>(std::ceil(decades / 6.5));
  std::vector<Tick> ticks;
  for (int power = stride * static_cast<int>(std::floor(low_ / stride)); power <= high_;
       power += stride) {
    for (const double digit : {1, 2, 5}) {
      const double value = digit * std::pow(10, power);
      if ((digit > 1 && decades > 2.2) || share(value) < 0 || share(value) > 1) continue;
      ticks.push_back({value, fmt::format("{:g}", value)});
    }
  }
  return ticks;
}

std::vector<Tick> ChartAxis::ticks() const {
  if (logarithmic_) return logarithmic_ticks();
  // Labels with a power of ten are wide, and a phone has room for only a few.
  std::vector<Tick> ticks = round_ticks({low_, high_}, (high_ - low_) / 6.5);
  const auto is_wide = [](const Tick& tick) { return tick.label.size() > 9; };
  if (ticks.size() <= 5 || std::ranges::none_of(ticks, is_wide)) return ticks;
  return round_ticks({low_, high_}, (high_ - low_) / 5);
}

ThinnedSignal::ThinnedSignal(ValueRange x, double longest_step)
    : x_(x), longest_step_(longest_step) {}

void ThinnedSignal::add(Point point) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return;
  const double share = x_.high > x_.low ? (point.x - x_.low) / (x_.high - x_.low) : 0;
  const auto column = static_cast<int>(std::clamp<double>(share * columns, 0, columns - 1));
  if (columns_.empty()) first_ = point;
  if (column > current_) {
    columns_.push_back({point, point, current_ >= 0 && point.x - last_.x > longest_step_});
    current_ = column;
  }
  Column& open = columns_.back();
  if (point.y < open.low.y) open.low = point;
  if (point.y > open.high.y) open.high = point;
  last_ = point;
}

std::vector<Polyline> ThinnedSignal::pieces() const {
  if (columns_.empty()) return {};
  std::vector<Polyline> pieces{Polyline{first_}};
  const auto append = [&](Point point) {
    if (pieces.back().empty() || pieces.back().back() != point) pieces.back().push_back(point);
  };
  for (const Column& column : columns_) {
    if (column.follows_gap) pieces.emplace_back();
    const bool rises = column.low.x < column.high.x;
    append(rises ? column.low : column.high);
    append(rises ? column.high : column.low);
  }
  append(last_);
  return pieces;
}

}  // namespace eddyline
