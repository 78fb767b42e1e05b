#include "app/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "flow/spectral/periodic_box.hpp"
#include "flow/transfer/disturbance.hpp"
#include "output/coefficients.hpp"
#include "output/summary.hpp"
#include "run/report/report_tables.hpp"
#include "run/units.hpp"
#include "setup/derived/focus.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/steady/steady_search.hpp"
#include "simulation/timeline.hpp"

namespace eddyline {
namespace {

/// Further lines, unless the grid is uniform.
std::string describe_stretching(const Grid& grid) {
  if (grid.uniform()) return "";
  const Point finest{grid.x.smallest_width(), grid.y.smallest_width()};
  Point largest;
  for (const Axis axis : {Axis::x, Axis::y}) {
    for (int cell = 0; cell < grid[axis].cells(); ++cell) {
      largest[axis] = std::max(largest[axis], grid[axis].width(cell));
    }
  }
  const auto [low, high] = fine_region(grid);
  return fmt::format(
      "\nfinest {:.3g} x {:.3g}, for x in [{:.4g}, {:.4g}] and y in [{:.4g}, {:.4g}]"
      "\nlargest {:.3g} x {:.3g}; aspect up to {:.3g}",
      finest.x, finest.y, low.x, high.x, low.y, high.y, largest.x, largest.y,
      std::max(largest.x / finest.y, largest.y / finest.x));
}

std::string describe_method(const Setup& setup) {
  if (setup.flow.grid.axisymmetric) return ", axisymmetric";
  if (!is_periodic_box(setup.flow)) return "";
  if (is_spectral(setup)) return ", spectral";
  const auto [nx, ny] = setup.flow.grid.extent();
  if (has_fast_transform(nx) && has_fast_transform(ny)) return ", too many to be spectral";
  return fmt::format("\nsecond order; {} x {} cells would be spectral", next_fast_length(nx),
                     next_fast_length(ny));
}

std::string describe_reference(const Setup& setup) {
  const Reference& reference = setup.reference;
  return fmt::format(
      "length {:g}, velocity {}, density {:g}, viscosity {:g}{}{}{}", reference.length,
      reference.velocity ? fmt::format("{:g}", *reference.velocity) : "none",
      setup.flow.fluid.density, setup.flow.fluid.viscosity,
      setup.flow.fluid.rheology ? " (it varies)" : "",
      reference.angle != 0 ? fmt::format(", drag at {:g}° to x", reference.angle) : "",
      setup.is_in_si ? "; in SI" : "");
}

std::string describe_end(const Setup& setup) {
  const double end = SetupSequence(setup).end;
  if (const auto tolerance = setup.settling_tolerance)
    return fmt::format("until settled to {:g}%, or {:g} at most", 100 * *tolerance, end);
  if (setup.flow.time.steady_tolerance) return fmt::format("until steady, or {:g} at most", end);
  return fmt::format("0 to {:g}", end);
}

std::string describe_outputs(const Setup& setup) {
  const double end = SetupSequence(setup).end;
  const auto count = [&](const Schedule& schedule, const char* thing) {
    if (setup.has_open_end && schedule.every)
      return fmt::format("a {} every {:g}", thing, *schedule.every);
    return format_count(count_outputs(schedule, end), thing);
  };
  std::vector<std::string> parts;
  for (const FrameSequence& sequence : setup.frames) {
    parts.push_back(count(sequence.schedule, "frame"));
    const std::string& name = sequence.video ? sequence.video->file : sequence.name;
    if (!name.empty()) parts.back() += fmt::format(" ({})", name);
  }
  if (setup.fields) {
    parts.push_back(count(setup.fields->schedule, "field file"));
  }
  if (setup.mean_fields) parts.emplace_back("mean fields");
  if (!setup.lines.empty()) parts.push_back(format_count(std::ssize(setup.lines), "line"));
  if (parts.empty()) return "tables and summary only";
  return fmt::format("{}, tables and summary", fmt::join(parts, ", "));
}

/// Further lines, if the run starts from another's flow, or from one that is disturbed.
std::string describe_start(const FlowSetup& flow) {
  std::string text;
  if (flow.initial.from.flow) {
    const Extent cells = flow.initial.from.flow->grid.extent();
    text = fmt::format("\nfrom a saved flow of {} x {} cells", cells.nx, cells.ny);
  }
  if (initial_disturbance(flow).share > 0)
    text += "\nthe start is symmetric, so it is disturbed; initial.noise.amplitude: 0 stops that";
  return text;
}

}  // namespace

std::string title_of(const Scene& scene) {
  return scene.setup.name.empty() ? scene.stem : scene.setup.name;
}

Facts describe(const Setup& setup) {
  const Extent cells = setup.flow.grid.extent();
  const std::optional<double> reynolds = reynolds_number(setup);
  Facts facts{
      {"Cells", fmt::format("{} x {} = {}, in {} precision{}{}", cells.nx, cells.ny,
                            format_count(cells.count()), name_of(setup.precision),
                            describe_method(setup), describe_stretching(setup.flow.grid))},
      {"Reference", describe_reference(setup)},
      {"Reynolds", reynolds ? fmt::format("{:g}", *reynolds)
                            : "none, and no coefficients, without reference.velocity"},
      {"Time", describe_end(setup) +
                   (searches_for_steady_state(setup)
                        ? "\nby a short cut; time.accelerate: false marches all the way"
                        : "") +
                   describe_start(setup.flow)},
      {"Output", describe_outputs(setup)},
  };
  if (setup.flow.is_turbulent()) facts.emplace_back("Turbulence", describe_turbulence(setup.flow));
  if (!setup.choices.empty())
    facts.emplace_back("Chosen", fmt::format("{}", fmt::join(setup.choices, "\n")));
  return facts;
}

}  // namespace eddyline
