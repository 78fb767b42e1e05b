#include "run/report/report_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <limits>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <utility>

#include "output/html/chart.hpp"
#include "output/html/page.hpp"
#include "output/layout.hpp"
#include "output/tables/csv.hpp"
#include "run/quantities/step_quantity.hpp"
#include "run/report/report_spectra.hpp"

namespace eddyline {
namespace {

constexpr std::size_t most_scalars = 4;

struct Plotted {
  std::string_view column;
  std::string_view title;
  std::string_view symbol;
  UnitKind measure = UnitKind::none;
};

constexpr auto coefficients =
    std::to_array<Plotted>({{"cd", "Drag coefficient", "Cd"},
                            {"cl", "Lift coefficient", "Cl"},
                            {"cm", "Moment coefficient, counter-clockwise", "Cm"}});
constexpr auto loads =
    std::to_array<Plotted>({{"fx", "Force along x", "fx", UnitKind::force},
                            {"fy", "Force along y", "fy", UnitKind::force},
                            {"moment", "Moment, counter-clockwise", "moment", UnitKind::moment}});
constexpr auto samples =
    std::to_array<Plotted>({{"u", "Velocity along x", "u", UnitKind::speed},
                            {"v", "Velocity along y", "v", UnitKind::speed},
                            {"p", "Pressure", "p", UnitKind::pressure},
                            {"vorticity", "Vorticity", "ω", UnitKind::vorticity}});
constexpr auto places =
    std::to_array<Plotted>({{"x", "Displacement along x", "x", UnitKind::length},
                            {"y", "Displacement along y", "y", UnitKind::length},
                            {"angle", "Turn", "degrees"}});
constexpr auto totals = std::to_array<Plotted>({{"total", "Total in the fluid", "∫c dA"}});
constexpr auto rates = std::to_array<Plotted>({{"rate", "What enters the fluid", "rate"}});
constexpr auto values = std::to_array<Plotted>({{"value", "", ""}});
constexpr auto integrals = std::to_array<Plotted>(
    {{"kinetic_energy", "Kinetic energy", "½∫(u² + v²) dA", UnitKind::kinetic_energy},
     {"enstrophy", "Enstrophy", "½∫ω² dA", UnitKind::enstrophy},
     {"max_speed", "Largest speed", "speed", UnitKind::speed},
     {"dt", "Time step", "dt", UnitKind::time}});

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

  /// For lines that will be shared out among several charts.
  TableCharts& with_no_limit() {
    most_subjects_ = std::numeric_limits<std::size_t>::max();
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
      std::string symbol(plotted_[n].symbol);
      if (findings_->units.axisymmetric && symbol.ends_with(" dA")) symbol.back() = 'V';
      Chart chart{.title = std::string(plotted_[n].title),
                  .x_label = findings_->units.label("t", UnitKind::time),
                  .y_label = findings_->units.label(symbol, plotted_[n].measure),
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
    if (subjects_.size() == most_subjects_) {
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
  std::size_t most_subjects_ = Chart::most_lines;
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
  const std::span<const Plotted> plotted = findings.has_coefficients() ? coefficients : loads;
  Html html =
      TableCharts(findings, findings.units.axisymmetric ? plotted.first(1) : plotted, longest_step)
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
                  const FlowSetup& flow, double longest_step, TableSpectra& spectra) {
  std::vector<Plotted> plotted(samples.begin(), samples.end());
  for (std::size_t n = 0; n < std::min<std::size_t>(flow.scalars.size(), most_scalars); ++n) {
    const std::string& name = flow.scalars[n].name;
    plotted.push_back({name, name, name, findings.measure_at_probe(n)});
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

/// The lines of quantities.csv, in a chart for each kind of quantity.
class QuantityCharts {
 public:
  QuantityCharts(const std::filesystem::path& folder, const Findings& findings,
                 const FlowSetup& flow)
      : units_(findings.units) {
    for (const auto& more : {duct_quantities(flow), shear_quantities(flow)}) {
      for (const StepQuantity& one : more) choose(one.name);
    }
    for (const auto& [name, statistics] : findings.derived) {
      if (statistics) choose(name);
    }
    std::vector<std::string> paths;
    paths.reserve(names_.size());
    for (const QuantityName& name : names_) paths.push_back(name.path());
    all_ = TableCharts(findings, values, HUGE_VAL)
               .only(paths)
               .with_no_limit()
               .read(folder / layout::quantities, "quantity")
               .charts()
               .front();
  }

  /// Of those in some sections of the summary.
  [[nodiscard]] Html draw(std::initializer_list<std::string_view> sections) const {
    std::vector<Chart> charts;
    for (const QuantityName& name : names_) {
      const auto line = std::ranges::find(all_.lines, name.path(), &ChartLine::name);
      if (std::ranges::count(sections, name.keys.front()) == 0 || line == all_.lines.end())
        continue;
      auto chart = std::ranges::find(charts, title_of(name), &Chart::title);
      if (chart == charts.end()) {
        chart = charts.insert(
            chart, {.title = title_of(name),
                    .x_label = all_.x_label,
                    .y_label = units_.label(
                        name.keys[name.keys.front() == "scalars" ? 2 : name.keys.size() - 1],
                        name.measure),
                    .x = all_.x,
                    .band = all_.band});
      }
      chart->lines.push_back({name.subject, line->pieces});
      chart->y = range_after_start_up(chart->lines);
    }
    return draw_charts(charts);
  }

 private:
  /// The scene's own names keep their letter case.
  static std::string title_of(const QuantityName& name) {
    std::string title = name.label;
    if (std::ranges::count(name.keys, title) == 0 || name.keys.front() == "heat")
      title.front() = static_cast<char>(std::toupper(title.front()));
    return title;
  }

  void choose(const QuantityName& name) {
    constexpr std::size_t most_lines_in_all = 100;
    const auto alike = std::ranges::count(names_, name.label, &QuantityName::label);
    if (names_.size() < most_lines_in_all && std::cmp_less(alike, Chart::most_lines))
      names_.push_back(name);
  }

  ResultUnits units_;
  std::vector<QuantityName> names_;
  Chart all_;
};

Html draw_spectra(const TableSpectra& forces, const TableSpectra& probes,
                  const ResultUnits& units) {
  std::vector<Chart> charts = forces.charts();
  for (Chart& chart : probes.charts()) charts.push_back(std::move(chart));
  for (Chart& chart : charts) chart.x_label = units.label(chart.x_label, UnitKind::frequency);
  const Html figures = draw_charts(charts);
  if (figures.empty()) return {};
  return page::note("Over the statistics window. A sine shows with its own amplitude.") + figures;
}

}  // namespace

RunCharts chart_run(const std::filesystem::path& folder, const Findings& findings,
                    const Setup& setup) {
  if (findings.steps == 0) return {};
  const std::vector<Chart> history =
      TableCharts(findings, integrals, std::numeric_limits<double>::infinity())
          .read(folder / layout::history, "")
          .charts();
  // Rows that are farther apart than this mean that a body or a probe was away.
  static_assert(integrals.back().column == "dt");
  const double longest_step = 1.5 * (highest_of(history.back()) + setup.table_interval.value_or(0));
  TableSpectra forces = findings.has_coefficients()
                            ? TableSpectra(findings.window, {"cd", "cl"}, {"Cd", "Cl"})
                            : TableSpectra(findings.window, {"fx", "fy"}, {"fx", "fy"});
  TableSpectra probes(findings.window, {"u", "v"}, {"u", "v"});
  const QuantityCharts quantities(folder, findings, setup.flow);
  RunCharts charts{
      .results = quantities.draw({"results"}),
      .heat = quantities.draw({"heat"}),
      .forces = chart_bodies(folder, findings, longest_step, forces) + quantities.draw({"bodies"}),
      .flow = quantities.draw({"boundaries", "fluid"}),
      .probes = chart_probes(folder, findings, setup.flow, longest_step, probes),
      .scalars = quantities.draw({"scalars"}) + chart_scalars(folder, findings, longest_step),
      .history = draw_charts(history)};
  charts.spectra = draw_spectra(forces, probes, findings.units);
  return charts;
}

}  // namespace eddyline
