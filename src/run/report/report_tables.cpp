#include "run/report/report_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>

#include "output/coefficients.hpp"
#include "output/html/page.hpp"
#include "output/layout.hpp"
#include "run/units.hpp"
#include "setup/derived/focus.hpp"

namespace eddyline {
namespace {

using page::number;
using Row = std::vector<std::string>;

constexpr std::size_t most_listed = 24;

/// Statistics over a window, or plain values where that is an instant.
class StatisticsTable {
 public:
  StatisticsTable(std::string heading, const Findings& findings)
      : heading_(std::move(heading)),
        findings_(&findings),
        averaged_(findings.window.end > findings.window.begin) {}

  void begin(const std::string& name) { groups_.push_back({name, {}}); }

  /// `scale` is that of the differences that matter, if they may be far less than the values.
  void add(const std::string& name, const Statistics& of, UnitKind measure = UnitKind::none,
           double scale = 0) {
    const std::string quantity = findings_->units.label(name, measure);
    const auto text = [&](double value) { return format_number(value, scale); };
    groups_.back().rows.push_back(
        averaged_ ? Row{quantity, format_mean(of.mean, of.error.value_or(0), scale),
                        number(of.deviation), text(of.min), text(of.max), text(of.last)}
                  : Row{quantity, text(of.mean)});
  }

  void add(const std::string& quantity, double value) {
    groups_.back().rows.push_back({quantity, number(value)});
  }

  /// Each below its subject, or with none, in the present group.
  void add(const std::vector<DerivedSummary>& derived) {
    for (const auto& [name, statistics] : derived | std::views::take(4 * most_listed)) {
      if (groups_.empty() || (!name.subject.empty() && name.subject != groups_.back().name))
        begin(name.subject);
      add(name.label, statistics.value(), name.measure);
    }
  }

  /// `remark` follows the sentence that gives the window.
  [[nodiscard]] Html draw(std::string_view remark = "") const {
    if (groups_.empty()) return {};
    if (!averaged_) {
      return page::note(fmt::format(
                 "At t = {}. {}",
                 findings_->units.after(number(findings_->window.end), UnitKind::time), remark)) +
             page::table({heading_, "", "value"}, 2, groups_);
    }
    return page::note(fmt::format("{}. {}", describe_window(*findings_), remark)) +
           page::table({heading_, "", "mean", "std", "min", "max", "last"}, 2, groups_);
  }

 private:
  std::string heading_;
  const Findings* findings_;
  bool averaged_;
  std::vector<page::RowGroup> groups_;
};

std::string describe_value(std::string_view name, const Expression& value) {
  constexpr int digits = 12;  // a pressure's last ones may be all that drives the flow
  if (const auto constant = value.constant())
    return fmt::format("{} = {:.{}g}", name, *constant, name == "p" ? digits : 6);
  if (!value.depends_on(Variable::t)) return fmt::format("{} varies along it", name);
  return fmt::format("{} varies in time", name);
}

std::string describe_condition(const Boundary& boundary) {
  constexpr std::array types{"wall", "slip", "inflow", "outflow", "pressure", "periodic"};
  std::string text = types.at(static_cast<std::size_t>(boundary.type));
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (boundary.velocity[axis].constant() == 0.0) continue;
    text += ", " + describe_value(axis == Axis::x ? "u" : "v", boundary.velocity[axis]);
  }
  if (boundary.roughness > 0) text += ", roughness " + number(boundary.roughness);
  if (const auto level = boundary.turbulence) {
    text += fmt::format(", turbulence of {:g}% with a length of {}", 100 * level->intensity,
                        number(level->length));
  }
  if (boundary.type == BoundaryType::pressure)
    text += ", " + describe_value("p", boundary.pressure);
  return text;
}

std::string describe_bounds(const Bounds& bounds) {
  return fmt::format("x from {} to {}, y from {} to {}", number(bounds.low.x),
                     number(bounds.high.x), number(bounds.low.y), number(bounds.high.y));
}

std::string describe_grid(const Grid& grid) {
  const Extent cells = grid.extent();
  const std::string count =
      fmt::format("{} × {} = {}", cells.nx, cells.ny, format_count(cells.count(), "cell"));
  const std::string size =
      fmt::format("{:.4g} × {:.4g}", grid.x.smallest_width(), grid.y.smallest_width());
  if (grid.uniform()) return fmt::format("{} of {}", count, size);
  return fmt::format("{}, stretched\nthe finest are {}, for {}", count, size,
                     describe_bounds(fine_region(grid)));
}

std::string describe_zones(const std::vector<Zone>& zones) {
  std::vector<std::string> lines;
  for (const Zone& zone : zones | std::views::take(most_listed)) {
    std::vector<std::string> parts;
    if (zone.inverse_permeability > 0)
      parts.push_back("permeability " + number(1 / zone.inverse_permeability));
    if (zone.inertial_loss > 0) parts.push_back("inertial loss " + number(zone.inertial_loss));
    if (zone.force != Point{})
      parts.push_back(fmt::format("force [{}, {}]", number(zone.force.x), number(zone.force.y)));
    lines.push_back(fmt::format("{}: {}", zone.region.name, fmt::join(parts, ", ")));
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

Html tabulate_conditions(const std::vector<Boundary>& boundaries) {
  std::vector<page::RowGroup> groups;
  for (const Boundary& boundary : boundaries | std::views::take(most_listed)) {
    const Row row{describe_condition(boundary),
                  fmt::format("{}, from {} to {}", name_of(boundary.side), number(boundary.from),
                              number(boundary.to))};
    groups.push_back({boundary.name, {row}});
  }
  Html html = page::table({"Boundary", "Condition", "Place"}, 3, groups);
  if (boundaries.size() > most_listed) {
    html += page::note(fmt::format("The rest are in {}.", layout::scene));
  }
  return html;
}

}  // namespace

Html note_unlisted(std::size_t count, std::size_t listed, std::string_view noun) {
  if (count <= listed) return {};
  return page::note(fmt::format("These are the first {} of {} {}. All are in {}.", listed,
                                format_count(static_cast<std::int64_t>(count)), noun,
                                layout::summary));
}

std::string describe_window(const Findings& findings) {
  std::string text =
      fmt::format("Statistics from t = {:g} to {:g}", findings.window.begin, findings.window.end);
  text = findings.units.after(text, UnitKind::time);
  if (findings.periods > 0) text += fmt::format(", which is {} periods", findings.periods);
  return findings.fluid.u.error ? text + ", with 95% intervals" : text;
}

std::string describe_directions(const Findings& findings) {
  if (findings.units.axisymmetric)
    return findings.has_coefficients() ? "Cd is along the axis, on the area πL²/4."
                                       : "The force is along the axis.";
  if (!findings.has_coefficients()) return "Moments are counter-clockwise.";
  if (findings.stream_angle == 0)
    return "Cm is counter-clockwise: nose down, for a wing in a stream along x.";
  return fmt::format(
      "Cd is along the stream, at {:g}° to x, and Cl is to the left of it. Cm is "
      "counter-clockwise.",
      findings.stream_angle);
}

Html tabulate_bodies(const Findings& findings) {
  const bool is_plane = !findings.units.axisymmetric;
  StatisticsTable table("Body", findings);
  for (const BodySummary& body : findings.bodies | std::views::take(most_listed)) {
    if (!body.loads) continue;
    table.begin(body.name);
    if (body.coefficients) table.add("Cd", body.coefficients->x);
    if (body.coefficients && is_plane) {
      table.add("Cl", body.coefficients->y);
      table.add("Cm", body.coefficients->moment);
    }
    if (body.strouhal) table.add("St", *body.strouhal);
    table.add(findings.derived_of(body));
    if (body.moves && body.displacement && body.power) {
      table.add("x", body.displacement->x, UnitKind::length);
      table.add("y", body.displacement->y, UnitKind::length);
      table.add("angle", body.displacement->moment);
      table.add("power", *body.power, UnitKind::power);
    }
    if (body.coefficients && findings.bodies.size() > 1) continue;  // to keep the table short
    table.add("fx", body.loads->x, UnitKind::force);
    if (!is_plane) continue;
    table.add("fy", body.loads->y, UnitKind::force);
    table.add("moment", body.loads->moment, UnitKind::moment);
  }
  return table.draw(fmt::format("Loads are {}. {}",
                                is_plane ? "per unit span" : "on the whole body",
                                describe_directions(findings))) +
         note_unlisted(findings.bodies.size(), most_listed, "bodies");
}

Html tabulate_probes(const Findings& findings) {
  StatisticsTable table("Probe", findings);
  for (const ProbeSummary& probe : findings.probes | std::views::take(most_listed)) {
    table.begin(probe.name);
    table.add("u", probe.u, UnitKind::speed);
    table.add("v", probe.v, UnitKind::speed);
    table.add("p", probe.pressure, UnitKind::pressure, findings.pressure_scale);
    table.add("vorticity", probe.vorticity, UnitKind::vorticity);
    for (std::size_t n = 0;
         const auto& [name, scalar, is_periodic] : probe.scalars | std::views::take(most_listed)) {
      table.add(name, scalar, findings.measure_at_probe(n), findings.spread_at_probe(n));
      ++n;
    }
  }
  return table.draw() + note_unlisted(findings.probes.size(), most_listed, "probes");
}

Html tabulate_scalars(const Findings& findings) {
  StatisticsTable table("Scalar", findings);
  for (const ScalarSummary& scalar : findings.scalars | std::views::take(most_listed)) {
    table.begin(scalar.name);
    table.add("total", scalar.total);
    const std::vector<NamedStatistics> places = crossed_places(scalar);
    for (const auto& [name, rate, is_periodic] : places | std::views::take(most_listed))
      table.add("rate at " + name, rate);
  }
  return table.draw("A rate is what enters the fluid there in unit time.") +
         note_unlisted(findings.scalars.size(), most_listed, "scalars");
}

Html tabulate_duct(const Findings& findings) {
  StatisticsTable table("Flow", findings);
  if (findings.fluid.flow_rate) {
    table.begin("through all");
    table.add("flow rate", *findings.fluid.flow_rate, UnitKind::flow_rate);
  }
  if (findings.fluid.pressure_drop)
    table.add("pressure drop", *findings.fluid.pressure_drop, UnitKind::pressure);
  table.add(findings.derived_in("fluid"));
  return table.draw("A pressure drop is from where fluid enters to where it leaves.");
}

Html tabulate_results(const Findings& findings) {
  StatisticsTable table("", findings);
  table.add(findings.derived_in("results"));
  return table.draw();
}

Html tabulate_heat(const Findings& findings) {
  StatisticsTable table("Place", findings);
  table.add(findings.derived_in("heat"));
  return table.draw(
      "A temperature is a wall's mean, or that of the mixed stream. A Nusselt number is on the "
      "reference length.");
}

Html tabulate_outlets(const Findings& findings) {
  StatisticsTable table("Outlet", findings);
  table.add(findings.derived_in("scalars"));
  return table.draw(
      "Values are weighted by the flow. A mixing index is 0 for streams as unmixed as they came "
      "in, and 1 for one that is uniform.");
}

Html tabulate_boundaries(const Findings& findings) {
  StatisticsTable table("Boundary", findings);
  for (const BoundarySummary& boundary : findings.boundaries | std::views::take(most_listed)) {
    table.begin(boundary.name);
    table.add("flow rate", boundary.flow_rate, UnitKind::flow_rate);
    table.add("pressure", boundary.pressure, UnitKind::pressure, findings.pressure_scale);
  }
  return table.draw(
             "A flow rate counts into the fluid; a pressure is the mean along the boundary.") +
         note_unlisted(findings.boundaries.size(), most_listed, "boundaries");
}

Html tabulate_setup(const Scene& scene, const Setup& setup, const Summary& summary) {
  const Reference& reference = setup.reference;
  const auto reynolds = reynolds_number(setup);
  const auto in_units = [&](double value, UnitKind measure) {
    return summary.findings.units.after(number(value), measure);
  };
  page::Entries entries{
      {"Domain", describe_bounds(setup.flow.grid.bounds()) +
                     (setup.flow.grid.axisymmetric ? ", revolved about y = 0" : "")},
      {"Grid", describe_grid(setup.flow.grid)},
      {"Fluid", fmt::format("density {}, kinematic viscosity {}",
                            in_units(setup.flow.fluid.density, UnitKind::density),
                            in_units(setup.flow.fluid.viscosity, UnitKind::viscosity))},
      {"Reference",
       fmt::format("length {}, velocity {}, pressure {}, angle {}°",
                   in_units(reference.length, UnitKind::length),
                   reference.velocity ? in_units(*reference.velocity, UnitKind::speed) : "none",
                   summary.findings.units.after(
                       format_number(reference.pressure, summary.findings.pressure_scale),
                       UnitKind::pressure),
                   number(reference.angle))},
      {"Reynolds number", reynolds ? number(*reynolds) : "none, without reference.velocity"},
      {"Back end", fmt::format("{} ({}), in {} precision", name_of(summary.backend), summary.device,
                               name_of(setup.precision))},
      {"Divergence", fmt::format("{:.3g} at most, for a tolerance of {:g}",
                                 summary.findings.max_divergence, setup.flow.solver.tolerance)},
  };
  if (setup.is_in_si)
    entries.insert(entries.begin(), {"Units", "SI, with temperatures in °C and angles in degrees"});
  if (setup.flow.is_turbulent())
    entries.emplace_back("Turbulence", describe_turbulence(setup.flow));
  if (!setup.flow.zones.empty()) entries.emplace_back("Zones", describe_zones(setup.flow.zones));
  if (!scene.setup.choices.empty())
    entries.emplace_back("Chosen", fmt::to_string(fmt::join(scene.setup.choices, "\n")));
  Html html = page::facts(entries) + tabulate_conditions(setup.flow.boundaries);
  if (scene.setup.events.empty()) return html;
  return page::note("As the scene's events have left it.") + html;
}

}  // namespace eddyline
