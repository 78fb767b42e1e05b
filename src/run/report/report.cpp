#include "run/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <ranges>
#include <system_error>
#include <variant>

#include "output/coefficients.hpp"
#include "output/html/html.hpp"
#include "output/html/page.hpp"
#include "output/layout.hpp"
#include "render/renderer.hpp"
#include "run/report/report_charts.hpp"
#include "run/report/report_tables.hpp"
#include "run/units.hpp"
#include "setup/derived/focus.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

/// A little more than the page gives it.
constexpr Extent frame{1200, 760};
constexpr double least_width = 16;

Bounds region_of(const PictureSetup& picture, const Grid& grid) {
  return picture.region.value_or(grid.with_both_halves(grid.bounds()));
}

PictureSetup choose_picture(const Setup& first, const Setup& last) {
  PictureSetup picture;
  if (first.frames.empty()) {
    picture.region = last.flow.grid.with_both_halves(focus_of(last));
  } else {
    picture = first.frames.front().picture;
  }
  picture.mean = false;
  picture.background.transparent = false;  // the page may be light or dark
  if (has_values(picture.quantity) && !picture.overlays.colorbar)
    picture.overlays.colorbar.emplace();
  const Point size = region_of(picture, last.flow.grid).size();
  const double width = std::min<double>(frame.ny * size.x / size.y, frame.nx);
  picture.width.reset();  // which suits any region that is too thin for the frame
  if (width >= least_width) picture.width = 2 * static_cast<int>(width / 2);
  return picture;
}

bool is_finite(const HostSnapshot& flow) {
  const auto& fields = flow.fields;
  for (const auto field : {fields.u, fields.v, fields.pressure, fields.vorticity}) {
    for (int j = 0; j < flow.extent.ny; ++j) {
      for (int i = 0; i < flow.extent.nx; ++i) {
        // Pictures are painted in single precision.
        if (!std::isfinite(static_cast<float>(flow.value(field, {i, j})))) return false;
      }
    }
  }
  return true;
}

Html draw_last_flow(const Setup& setup, RunStatus status, Simulation& simulation) {
  const Setup& last = *simulation.setup();
  PictureSetup picture = choose_picture(setup, last);
  if (status == RunStatus::diverged || status == RunStatus::failed) {
    if (!is_finite(simulation.host_snapshot())) {
      return page::note("There is no picture, since the flow is no longer finite.");
    }
  }
  if (status == RunStatus::diverged) picture = choose_picture({}, last);  // to show where
  const Snapshot snapshot = simulation.snapshot();
  const double time = std::visit([](const auto& flow) { return flow.time; }, snapshot);
  const auto [low, high] = region_of(picture, last.flow.grid);
  return page::picture(Renderer(last, picture).render(snapshot),
                       fmt::format("The flow at t = {:g}, for x from {:.4g} to {:.4g} and y from "
                                   "{:.4g} to {:.4g}",
                                   time, low.x, high.x, low.y, high.y));
}

/// The flow as the run left it, in the look of the first of `setup.frames`, if there is one. Where
/// the flow cannot be drawn, a note says why.
Html show_last_flow(const Setup& setup, RunStatus status, Simulation& simulation) {
  // The numbers are worth a page even if the device has failed, or has no memory left.
  try {
    return draw_last_flow(setup, status, simulation);
  } catch (const std::exception& error) {
    return page::note(fmt::format("There is no picture: {}", error.what()));
  }
}

namespace fs = std::filesystem;
using page::number;
using page::Tone;

Tone tone_of(RunStatus status) {
  if (is_success(status)) return Tone::good;
  return status == RunStatus::interrupted ? Tone::warning : Tone::error;
}

/// How the run ended, with all that went wrong.
Html tell_outcome(const Setup& setup, const Summary& summary) {
  constexpr std::size_t most_warnings = 20;
  Html html;
  if (!setup.description.empty()) html += Html::format("<p>{}</p>\n", setup.description);
  html += Html::format("<p id='outcome'>{} at t = {}, after {}</p>\n",
                       page::badge(tone_of(summary.status), name_of(summary.status)),
                       summary.findings.units.after(number(summary.findings.time), UnitKind::time),
                       format_count(summary.findings.steps, "step"));
  if (!summary.message.empty()) html += page::notice(Tone::error, summary.message);
  for (const std::string& warning : summary.warnings | std::views::take(most_warnings)) {
    html += page::notice(Tone::warning, "Warning: " + warning);
  }
  return html + note_unlisted(summary.warnings.size(), most_warnings, "warnings");
}

Html show_headlines(const Setup& setup, const Findings& findings) {
  const auto rounded = [](double value) { return fmt::format("{:.4g}", value + 0.0); };
  page::Entries tiles;
  if (const auto reynolds = reynolds_number(setup)) {
    tiles.emplace_back("Reynolds number", number(*reynolds));
  }
  if (findings.bodies.size() == 1 && findings.bodies.front().coefficients) {
    const BodySummary& body = findings.bodies.front();
    const bool averaged = findings.window.end > findings.window.begin;
    const auto mean = [&](const Statistics& of) {
      return of.error ? format_mean(of.mean, *of.error) : rounded(of.mean);
    };
    tiles.emplace_back(averaged ? "Mean drag, Cd" : "Drag, Cd", mean(body.coefficients->x));
    if (!setup.flow.grid.axisymmetric)
      tiles.emplace_back(averaged ? "Mean lift, Cl" : "Lift, Cl", mean(body.coefficients->y));
    if (body.strouhal) tiles.emplace_back("Strouhal number", rounded(*body.strouhal));
  }
  if (const auto& drop = findings.fluid.pressure_drop; drop && findings.units.is_in_si)
    tiles.emplace_back("Pressure drop",
                       findings.units.after(rounded(drop->mean), UnitKind::pressure));
  constexpr std::size_t most_results = 3;
  const std::vector<DerivedSummary> results = findings.derived_in("results");
  for (const auto& [name, statistics] : results | std::views::take(most_results))
    tiles.emplace_back(name.label, rounded(statistics->mean));
  const Extent cells = setup.flow.grid.extent();
  tiles.emplace_back("Cells", fmt::format("{} × {}", cells.nx, cells.ny));
  return page::tiles(tiles);
}

/// A recorded session may have megabytes of events.
Html list_scene(std::string_view yaml) {
  constexpr std::size_t longest = 50'000;
  if (yaml.size() <= longest) return page::listing(yaml);
  const std::size_t end = std::min(yaml.find_last_of(" \n", longest), longest);
  return page::listing(yaml.substr(0, end)) +
         page::note(fmt::format("The rest is in {}.", layout::scene));
}

std::string compose(const fs::path& folder, const Scene& scene, const Summary& summary,
                    Simulation& simulation) {
  const Setup& setup = *simulation.setup();
  const Findings& findings = summary.findings;
  const RunCharts charts = chart_run(folder, findings, setup);
  Html content = show_last_flow(scene.setup, summary.status, simulation);
  content += show_headlines(setup, findings);
  content += page::section("results", "Results", tabulate_results(findings) + charts.results);
  content += page::section("heat", "Heat", tabulate_heat(findings) + charts.heat);
  content += page::section("forces", "Forces", tabulate_bodies(findings) + charts.forces);
  content += page::section("flow", "Flow", tabulate_duct(findings) + charts.flow);
  content += page::section("probes", "Probes", tabulate_probes(findings) + charts.probes);
  content +=
      page::section("scalars", "Scalars",
                    tabulate_outlets(findings) + tabulate_scalars(findings) + charts.scalars);
  content += page::section("spectra", "Spectra", charts.spectra);
  content += page::section("boundaries", "Boundaries", tabulate_boundaries(findings));
  content += page::section("history", "History", charts.history);
  content += page::section("set-up", "Set-up", tabulate_setup(scene, setup, summary));
  content += page::section("scene", "Scene", list_scene(scene.yaml));
  return page::document(scene.setup.name.empty() ? scene.stem : scene.setup.name,
                        tell_outcome(scene.setup, summary), content);
}

}  // namespace

void write_page(const fs::path& folder, std::string page) {
  const auto* name = std::ranges::find_if(layout::reports, [&](std::string_view one) {
    std::error_code missing;
    return !fs::exists(fs::symlink_status(folder / one, missing)) || is_sealed(folder / one);
  });
  if (name != layout::reports.end()) write_whole(folder / *name, sealed(std::move(page)));
}

void write_report(const fs::path& folder, const Scene& scene, const Summary& summary,
                  Simulation& simulation) {
  write_page(folder, compose(folder, scene, summary, simulation));
}

std::optional<fs::path> find_report(const fs::path& folder) {
  for (const std::string_view name : layout::reports) {
    if (is_sealed(folder / name)) return folder / name;
  }
  return std::nullopt;
}

std::string mention_report(const fs::path& folder) {
  const auto report = find_report(folder);
  return report ? fmt::format("For a browser, there is {}\n", report->string()) : "";
}

}  // namespace eddyline
