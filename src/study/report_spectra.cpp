#include "study/report_spectra.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <string>

#include "output/chart.hpp"
#include "output/csv_reader.hpp"
#include "output/layout.hpp"
#include "output/page.hpp"
#include "series/spectrum.hpp"
#include "study/oscillation.hpp"

namespace eddyline {
namespace {

/// The two components of a vector.
using Pair = std::array<std::string_view, 2>;

struct Recorded {
  std::string name;
  Trace trace{2, 8192};
  double time = HUGE_VAL;
  std::array<double, 2> values{};
  int rows = 0;
};

std::deque<Recorded> read_window(const std::filesystem::path& path, std::string_view noun,
                                 Pair columns, Window window) {
  std::deque<Recorded> all;
  CsvReader table(path);
  const auto time = table.column("t");
  const auto names = table.column(noun);
  const std::array places{table.column(columns[0]), table.column(columns[1])};
  while (time && names && places[0] && places[1] && table.next()) {
    const double t = table.number(*time);
    if (t < window.begin) continue;
    const std::string_view name = table.text(*names);
    auto one = std::ranges::find(all, name, &Recorded::name);
    if (one == all.end()) {
      if (all.size() == Chart::most_lines) continue;
      one = all.insert(one, {std::string(name)});
    }
    const std::array values{table.number(*places[0]), table.number(*places[1])};
    if (!std::isfinite(values[0] + values[1])) continue;
    one->trace.add({one->time, t}, one->values, values);
    one->time = t;
    one->values = values;
    ++one->rows;
  }
  return all;
}

/// The same line, from only the ends of each stretch that is level.
Polyline without_level_stretches(const Polyline& curve) {
  Polyline kept;
  for (std::size_t n = 0; n < curve.size(); ++n) {
    const bool inner = n > 0 && n + 1 < curve.size();
    if (!inner || curve[n - 1].y != curve[n].y || curve[n + 1].y != curve[n].y)
      kept.push_back(curve[n]);
  }
  return kept;
}

/// From one period in the window, down to a millionth of its peak, and up to the steps' own rate.
Polyline spectral_curve(const Recorded& one, std::size_t signal) {
  constexpr int fewest_rows = 64;
  constexpr double depth = 1e-6;
  constexpr double finest_spacing = 1.04;  // of the frequencies, which is a pixel or two
  if (one.rows < fewest_rows) return {};
  const Window span = one.trace.span();
  const double size = std::hypot(one.trace.over(0, span).mean, one.trace.over(1, span).mean);
  if (one.trace.over(signal, span).deviation <= noise_in_force * size) return {};
  const std::vector<SpectralLine> lines = spectrum_of(one.trace, signal, span);
  const double least = depth * std::ranges::max(lines, {}, &SpectralLine::amplitude).amplitude;
  if (!std::isnormal(least)) return {};
  // Each point is the highest of a band, which is wide enough to hide the ripples of the window.
  const double resolution = 1 / (span.end - span.begin);
  Polyline curve;
  double band_end = 0;
  for (const auto [frequency, amplitude] : lines) {
    if (frequency < resolution || 2 * frequency > one.rows * resolution) continue;
    if (frequency > band_end) {
      curve.push_back({frequency, least});
      band_end = std::max(finest_spacing * frequency, frequency + 0.9 * resolution);
    }
    if (amplitude > curve.back().y) curve.back() = {frequency, amplitude};
  }
  return without_level_stretches(curve);
}

}  // namespace

Html chart_spectra(const std::filesystem::path& folder, const Findings& findings) {
  if (findings.window.end <= findings.window.begin) return {};
  std::vector<Chart> charts;
  const auto add = [&](std::string_view table, std::string_view noun, Pair columns, Pair titles) {
    const std::deque<Recorded> all = read_window(folder / table, noun, columns, findings.window);
    for (std::size_t signal = 0; signal < columns.size(); ++signal) {
      Chart& chart = charts.emplace_back(Chart{.title = std::string(titles.at(signal)),
                                               .x_label = "frequency",
                                               .y_label = "amplitude",
                                               .logarithmic = {true, true}});
      for (const Recorded& one : all)
        chart.lines.push_back({one.name, {spectral_curve(one, signal)}});
    }
  };
  const bool scaled = std::ranges::any_of(
      findings.bodies, [](const BodySummary& body) { return body.coefficients.has_value(); });
  add(layout::forces, "body", scaled ? Pair{"cd", "cl"} : Pair{"fx", "fy"},
      scaled ? Pair{"Spectrum of Cd", "Spectrum of Cl"} : Pair{"Spectrum of fx", "Spectrum of fy"});
  add(layout::probes, "probe", {"u", "v"}, {"Spectrum of u", "Spectrum of v"});
  const Html figures = draw_charts(charts);
  if (figures.empty()) return {};
  return page::note("Over the statistics window. A sine shows with its own amplitude.") + figures;
}

}  // namespace eddyline
