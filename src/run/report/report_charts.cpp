#include "run/report/report_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <ranges>
#include <span>
#include <utility>

#include "output/html/chart.hpp"
#include "output/html/page.hpp"
#include "output/layout.hpp"
#include "output/tables/csv.hpp"
#include "run/report/report_spectra.hpp"

namespace eddyline {
namespace {

constexpr std::size_t most_scalars = 4;

struct Plotted {
  std::string_view column;
  std::string_view title;
  std::string_view symbol;
};

constexpr auto coefficients =
    std::to_array<Plotted>({{"cd", "Drag coefficient", "Cd"},
                            {"cl", "Lift coefficient", "Cl"},
                            {"cm", "Moment coefficient, counter-clockwise", "Cm"}});
constexpr auto loads = std::to_array<Plotted>({{"fx", "Force along x", "fx"},
                                               {"fy", "Force along y", "fy"},
                                               {"moment", "Moment, counter-clockwise", "moment"}});
constexpr auto samples = std::to_array<Plotted>({{"u", "Velocity along x", "u"},
                                                 {"v", "Velocity along y", "v"},
                                                 {"p", "Pressure", "p"},
                                                 {"vorticity", "Vorticity", "ω"}});
constexpr auto places = std::to_array<Plotted>({{"x", "Displacement along x", "x"},
                                                {"y", "Displacement along y", "y"},
                                                {"angle", "Turn", "degrees"}});
constexpr auto totals = std::to_array<Plotted>({{"total", "Total in the fluid", "∫c dA"}});
constexpr auto rates = std::to_array<Plotted>({{"rate", "What enters the fluid", "rate"}});
constexpr auto integrals =
    std::to_array<Plotted>({{"kinetic_energy", "Kinetic energy", "½∫(u² + v²) dA"},
                            {"enstrophy", "Enstrophy", "½∫ω² dA"},
                            {"max_speed", "Largest speed", "speed"},
                            {"dt", "Time step", "dt"}});

/// Some columns of a table, for the first few of the bodies or probes that its rows name.
class TableCharts {
 public:
  TableCharts(const Findings& findings, std::span<const Plotted> plotted, double longest_step)
      : findings_(&findings), plotted_(plotted), blank_({0, findings.time}, longest_step) {}

  /// The rows of a table with no column `noun` are all about one thing. With a `scalar`, only the
  /// rows of that one count.
  TableCharts& read(const std::filesystem::path& path, std::string_view noun,
                    std::string_view scalar = "") {
    CsvReader table(path);
    const auto time = table.column("t");
    const auto names = table.column(noun);
    std::vector<std::optional<std::size_t>> columns;
    for (const Plotted& one : plotted_) columns.push_back(table.column(one.column));
    const auto scalars = scalar.empty() ? std::nullopt : table.column("scalar");
    if (spectra_ != nullptr) spectra_->find_columns(table);
    while (time && table.next()) {
      if (scalars && table.text(*scalars) != scalar) continue;
      const std::string_view name = names ? table.text(*names) : "";
      const double t = table.number(*time);
      if (spectra_ != nullptr) spectra_->add(table, t, name);
      Subject* subject = find(name);
      if (subject == nullptr) continue;
      for (std::size_t n = 0; n < columns.size(); ++n) {
        if (!columns[n] || (t == 0 && plotted_[n].column == "dt")) continue;  // no step yet
        subject->signals[n].add({t, table.number(*columns[n])});
      }
    }
    if (left_some_out_) {
      remark_ = page::note(fmt::format("The charts show the first {}. All are in {}.",
                                       Chart::most_lines, path.filename().string()));
    }
    return *this;
  }

  /// Leaves out the rows of all others.
  TableCharts& only(std::vector<std::string> names) {
    chosen_ = std::move(names);
    return *this;
  }

  /// Hands the rows on, so that the table need not be read again.
  TableCharts& feeding(TableSpectra& spectra) {
    spectra_ = &spectra;
    return *this;
  }

  [[nodiscard]] std::vector<Chart> charts() const {
    const Window window = findings_->window;
    std::vector<Chart> charts;
    for (std::size_t n = 0; n < plotted_.size(); ++n) {
      Chart chart{.title = std::string(plotted_[n].title),
                  .x_label = "t",
                  .y_label = std::string(plotted_[n].symbol),
                  .x = ValueRange{0, findings_->time}};
      for (const Subject& one : subjects_)
        chart.lines.push_back({one.name, one.signals[n].pieces()});
      chart.y = range_after_start_up(chart.lines);
      if (window.end > window.begin)
        chart.band = ChartBand{"statistics", {window.begin, window.end}};
      charts.push_back(std::move(chart));
    }
    return charts;
  }

  [[nodiscard]] Html draw() const { return draw_charts(charts()) + remark_; }

 private:
  struct Subject {
    std::string name;
    std::vector<ThinnedSignal> signals;
  };

  Subject* find(std::string_view name) {
    const auto known = std::ranges::find(subjects_, name, &Subject::name);
    if (known != subjects_.end()) return &*known;
    if (chosen_ && std::ranges::find(*chosen_, name) == chosen_->end()) return nullptr;
    if (subjects_.size() == Chart::most_lines) {
      left_some_out_ = true;
      return nullptr;
    }
    subjects_.push_back({std::string(name), std::vector(plotted_.size(), blank_)});
    return &subjects_.back();
  }

  const Findings* findings_;
  std::span<const Plotted> plotted_;
  ThinnedSignal blank_;
  std::optional<std::vector<std::string>> chosen_;
  TableSpectra* spectra_ = nullptr;
  std::vector<Subject> subjects_;
  bool left_some_out_ = false;
  Html remark_;
};

double highest_of(const Chart& chart) {
  double highest = 0;
  for (const ChartLine& line : chart.lines) {
    for (const Polyline& piece : line.pieces) {
      highest = std::max(highest, std::ranges::max(piece, {}, &Point::y).y);
    }
  }
  return highest;
}

Html chart_bodies(const std::filesystem::path& folder, const Findings& findings,
                  double longest_step, TableSpectra& spectra) {
  Html html =
      TableCharts(findings, findings.has_coefficients() ? coefficients : loads, longest_step)
          .feeding(spectra)
          .read(folder / layout::forces, "body")
          .draw();
  std::vector<std::string> moving;
  for (const BodySummary& body : findings.bodies) {
    if (body.moves) moving.push_back(body.name);
  }
  if (moving.empty()) return html;
  return html + TableCharts(findings, places, longest_step)
                    .only(moving)
                    .read(folder / layout::forces, "body")
                    .draw();
}

Html chart_probes(const std::filesystem::path& folder, const Findings& findings,
                  double longest_step, TableSpectra& spectra) {
  std::vector<Plotted> plotted(samples.begin(), samples.end());
  for (const ScalarSummary& scalar : findings.scalars | std::views::take(most_scalars)) {
    plotted.push_back({scalar.name, scalar.name, scalar.name});
  }
  return TableCharts(findings, plotted, longest_step)
      .feeding(spectra)
      .read(folder / layout::probes, "probe")
      .draw();
}

Html chart_scalars(const std::filesystem::path& folder, const Findings& findings,
                   double longest_step) {
  std::vector<Chart> charts;
  for (const ScalarSummary& scalar : findings.scalars | std::views::take(most_scalars)) {
    std::vector<std::string> crossed;
    for (const NamedStatistics& place : crossed_places(scalar)) crossed.push_back(place.name);
    const std::size_t first = charts.size();
    charts.push_back(TableCharts(findings, totals, longest_step)
                         .read(folder / layout::scalars, "", scalar.name)
                         .charts()
                         .front());
    if (!crossed.empty()) {
      charts.push_back(TableCharts(findings, rates, longest_step)
                           .only(crossed)
                           .read(folder / layout::rates, "place", scalar.name)
                           .charts()
                           .front());
    }
    for (Chart& chart : std::span(charts).subspan(first)) chart.title += ": " + scalar.name;
  }
  return charts.empty() ? Html() : draw_charts(charts);
}

Html draw_spectra(const TableSpectra& forces, const TableSpectra& probes) {
  std::vector<Chart> charts = forces.charts();
  for (Chart& chart : probes.charts()) charts.push_back(std::move(chart));
  const Html figures = draw_charts(charts);
  if (figures.empty()) return {};
  return page::note("Over the statistics window. A sine shows with its own amplitude.") + figures;
}

}  // namespace

RunCharts chart_run(const std::filesystem::path& folder, const Findings& findings,
                    double interval) {
  if (findings.steps == 0) return {};
  const std::vector<Chart> history =
      TableCharts(findings, integrals, std::numeric_limits<double>::infinity())
          .read(folder / layout::history, "")
          .charts();
  // Rows that are farther apart than this mean that a body or a probe was away.
  static_assert(integrals.back().column == "dt");
  const double longest_step = 1.5 * (highest_of(history.back()) + interval);
  TableSpectra forces = findings.has_coefficients()
                            ? TableSpectra(findings.window, {"cd", "cl"}, {"Cd", "Cl"})
                            : TableSpectra(findings.window, {"fx", "fy"}, {"fx", "fy"});
  TableSpectra probes(findings.window, {"u", "v"}, {"u", "v"});
  RunCharts charts{.forces = chart_bodies(folder, findings, longest_step, forces),
                   .probes = chart_probes(folder, findings, longest_step, probes),
                   .scalars = chart_scalars(folder, findings, longest_step),
                   .history = draw_charts(history)};
  charts.spectra = draw_spectra(forces, probes);
  return charts;
}

}  // namespace eddyline
