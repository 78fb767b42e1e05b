#include "campaign/convergence/convergence_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <ranges>

#include "campaign/campaign_folder.hpp"
#include "output/html/chart.hpp"
#include "output/html/page.hpp"
#include "run/report/report.hpp"
#include "run/units.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

/// It is written as null.
constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Roache's index, or none for a value that is lost in its own uncertainty.
std::optional<double> index_of(const ConvergedNumber& number) {
  const double size = std::abs(number.values.back().value);
  if (size <= number.estimate.uncertainty) return std::nullopt;
  return number.estimate.uncertainty / size;
}

/// That of its last run, or a failure if it has too few grids for an estimate.
RunStatus status_of(const ConvergenceStudy& study) {
  if (study.end == ConvergenceStudy::End::run_stopped) return study.last_run().summary.status;
  return study.grids.size() < 3 ? RunStatus::failed : RunStatus::finished;
}

std::string message_of(const ConvergenceStudy& study) {
  if (study.goes_on || is_success(status_of(study))) return "";
  return study.end == ConvergenceStudy::End::run_stopped ? study.last_run().summary.message
                                                         : "the next grid does not fit in memory";
}

/// Errors that hold only the averaging's would pass for the whole, so they are taken out.
void take_uncertainties(const Json& quantities, SavedSummary& summary) {
  for (auto& [path, value] : summary.numbers) {
    if (path.ends_with(".error")) value.reset();
  }
  for (const auto& [path, estimate] : quantities.items()) {
    summary.set(error_path_of(path), estimate.at("uncertainty").get<double>());
  }
}

std::string to_json(const ConvergenceStudy& study) {
  Json grids = Json::array();
  for (const GridRun& grid : study.grids) {
    grids.push_back({{"cells", {grid.cells.nx, grid.cells.ny}},
                     {"cell_size", grid.cell_size},
                     {"status", name_of(grid.summary.status)}});
  }
  Json quantities = Json::object();
  for (const ConvergedNumber& number : study.numbers) {
    Json values = Json::array();
    for (const GridValue& one : number.values) values.push_back(one.value);
    const auto& [kind, order, limit, uncertainty] = number.estimate;
    const double value = number.values.back().value;
    quantities[number.quantity.path] = {{"values", values},
                                        {"order", order.value_or(unknown)},
                                        {"extrapolated", limit.value_or(unknown)},
                                        {"gci", index_of(number).value_or(unknown)},
                                        {"uncertainty", uncertainty},
                                        {"interval", {value - uncertainty, value + uncertainty}},
                                        {"verdict", name_of(kind)}};
  }
  const Json json{{"name", study.title},
                  {"version", version()},
                  {"status", study.goes_on ? "running" : name_of(status_of(study))},
                  {"message", message_of(study).empty() ? Json() : Json(message_of(study))},
                  {"grids", grids},
                  {"warnings", study.warnings},
                  {"quantities", quantities}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// Against the square of the cell size, in which second order is a straight line.
Chart chart_approach(const ConvergedNumber& number) {
  ChartLine grids{"grids", {{}}};
  for (const GridValue& one : number.values) {
    grids.pieces.front().push_back({square(one.cell_size), one.value});
    grids.marks.push_back({grids.pieces.front().back(), one.noise});
  }
  grids.marks.back().error = number.estimate.uncertainty;
  Chart chart{.title = number.quantity.label,
              .x_label = "(cell size / the coarsest)²",
              .y_label = number.quantity.label,
              .lines = {grids}};
  if (const auto limit = number.estimate.limit)
    chart.lines.push_back({"extrapolated", {}, {{{0, *limit}}}});
  return chart;
}

Chart chart_errors(const ConvergenceStudy& study) {
  Chart chart{.title = "Distance from the extrapolated value",
              .x_label = "cell size / the coarsest",
              .y_label = "per cent",
              .logarithmic = {true, true}};
  for (const ConvergedNumber& number : study.numbers) {
    if (!number.estimate.limit || chart.lines.size() == Chart::most_lines) continue;
    ChartLine& line = chart.lines.emplace_back(ChartLine{number.quantity.label, {{}}});
    for (const GridValue& one : number.values) {
      const Point at{one.cell_size,
                     100 * std::abs(one.value - *number.estimate.limit) / number.size};
      if (!std::isnormal(at.y)) continue;
      line.pieces.front().push_back(at);
      line.marks.push_back({at});
    }
  }
  return chart;
}

std::string compose_page(const ConvergenceStudy& study) {
  constexpr std::size_t most_charts = 12;
  Html lead = Html::format(
      "<p id='outcome'>{} on {}</p>\n",
      page::badge(study.warnings.empty() ? page::Tone::good : page::Tone::warning, "convergence"),
      format_count(std::ssize(study.grids), "grid"));
  if (!study.grids.empty() && !study.last_run().summary.message.empty())
    lead += page::notice(page::Tone::error, study.last_run().summary.message);
  std::vector<page::RowGroup> grids;
  grids.reserve(study.grids.size());
  for (const GridRun& grid : study.grids) {
    grids.push_back({fmt::format("cases/{:04}", grids.size()),
                     {{fmt::format("{} × {}", grid.cells.nx, grid.cells.ny),
                       std::string(name_of(grid.summary.status)),
                       page::number(grid.summary.number("steps").value_or(0))}}});
  }
  for (const std::string& warning : study.warnings)
    lead += page::notice(page::Tone::warning, "Warning: " + warning);

  const auto table = tabulate_convergence(study);
  std::vector<page::RowGroup> rows;
  for (const auto& row : table | std::views::drop(1))
    rows.push_back({row.front(), {{row.begin() + 1, row.end()}}});
  std::vector<Chart> charts{chart_errors(study)};
  for (const ConvergedNumber& number : study.numbers | std::views::take(most_charts))
    charts.push_back(chart_approach(number));
  return page::document(
      study.title, lead,
      page::section("estimates", "Estimates", page::table(table.front(), 2, rows)) +
          page::section("plots", "Plots", draw_charts(charts)) +
          page::section("grids", "Grids",
                        page::table({"Folder", "Cells", "Status", "Steps"}, 3, grids)));
}

}  // namespace

std::vector<std::vector<std::string>> tabulate_convergence(const ConvergenceStudy& study) {
  std::vector<std::vector<std::string>> rows{
      {"Quantity", "verdict", "finest grid", "±", "GCI", "order", "extrapolated"}};
  for (const ConvergedNumber& number : study.numbers) {
    const auto& [kind, order, limit, uncertainty] = number.estimate;
    const std::optional<double> index = index_of(number);
    rows.push_back({number.quantity.label, std::string(name_of(kind)),
                    page::number(number.values.back().value), fmt::format("{:.2g}", uncertainty),
                    index ? fmt::format("{:.2g}%", 100 * *index) : "",
                    order ? fmt::format("{:.2f}", *order) : "", limit ? page::number(*limit) : ""});
  }
  return rows;
}

std::optional<SavedSummary> read_study_summary(const std::filesystem::path& folder) {
  try {
    const Json json = Json::parse(std::ifstream(folder / convergence_data));
    const std::optional<RunStatus> status = status_named(json.at("status").get<std::string>());
    if (!status) return std::nullopt;
    std::optional<SavedSummary> summary =
        SavedSummary{.status = *status, .version = json.at("version")};
    if (is_success(*status))
      summary = read_summary(case_folder(folder, json.at("grids").size() - 1));
    if (!summary) return std::nullopt;
    summary->warnings = json.at("warnings");
    if (json.at("message").is_string()) summary->message = json.at("message");
    if (is_success(*status)) take_uncertainties(json.at("quantities"), *summary);
    return summary;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void write_convergence_files(const ConvergenceStudy& study) {
  write_whole(study.root / convergence_data, to_json(study));
  if (study.numbers.empty()) {
    remove_file(study.root / convergence_plot);
  } else {
    write_whole(study.root / convergence_plot, chart_file(chart_approach(study.numbers.front())));
  }
  write_page(study.root, compose_page(study));
}

}  // namespace eddyline
