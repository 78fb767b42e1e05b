#include "app/closing_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "run/report/report_tables.hpp"
#include "run/text_table.hpp"
#include "run/units.hpp"

namespace eddyline {
namespace {

/// More than this would push the rest off the screen.
constexpr std::size_t most_listed = 8;

/// Gives all numbers of a table the same decimals, so that they line up: six digits of the largest,
/// or five of the differences that matter if those are far less.
class NumberStyle {
 public:
  explicit NumberStyle(double scale = 0) : scale_(scale) {}

  void cover(double value) { largest_ = std::max(largest_, std::abs(value)); }

  std::string operator()(double value) const {
    constexpr int most_extra = 8;
    const int exponent = exponent_of(largest_);
    const int extra =
        scale_ > 0 ? std::clamp(exponent - exponent_of(scale_) - 1, 0, most_extra) : 0;
    if (exponent < -3 || exponent - extra > 5)
      return fmt::format("{:.{}e}", value + 0.0, 4 + extra);
    const int decimals = 5 - exponent + extra;
    const bool rounds_to_zero = std::abs(value) < 0.5 * std::pow(10, -decimals);
    return fmt::format("{:.{}f}", rounds_to_zero ? 0.0 : value, decimals);
  }

 private:
  static int exponent_of(double value) {
    return value > 0 ? static_cast<int>(std::floor(std::log10(value))) : 0;
  }

  double scale_;
  double largest_ = 0;
};

template <class Item>
std::span<const Item> listed(const std::vector<Item>& items) {
  return std::span(items).first(std::min(items.size(), most_listed));
}

std::string note_unlisted(std::size_t count) {
  if (count <= most_listed) return "";
  return fmt::format("  and {} more in summary.json\n", count - most_listed);
}

TextRow heading(const char* noun, bool averaged) {
  return averaged ? TextRow{noun, "", "mean", "std", "min", "max"} : TextRow{noun, "", "value"};
}

TextRow row_of(const std::string& name, const std::string& quantity, const Statistics& of,
               const NumberStyle& number, bool averaged) {
  if (!averaged) return {name, quantity, number(of.mean)};
  // Not format_mean, whose decimals differ from row to row and so would not line up.
  const std::string error = of.error ? fmt::format(" ± {:.1e}", *of.error) : "";
  return {name,           quantity,      number(of.mean) + error, number(of.deviation),
          number(of.min), number(of.max)};
}

const LoadStatistics& shown_loads(const BodySummary& body) {
  return body.coefficients ? *body.coefficients : *body.loads;
}

/// In a style of its own.
TextRow row_of(const std::string& name, const std::string& quantity, const Statistics& of,
               bool averaged, double scale = 0) {
  NumberStyle number(scale);
  number.cover(of.min);
  number.cover(of.max);
  return row_of(name, quantity, of, number, averaged);
}

/// Each subject is named once.
void add_derived(std::vector<TextRow>& rows, const Findings& findings, std::string_view section,
                 bool averaged) {
  std::string subject;
  const std::vector<DerivedSummary> derived = findings.derived_in(section);
  for (const auto& [name, statistics] : derived | std::views::take(3 * most_listed)) {
    const bool is_new = std::exchange(subject, name.subject) != name.subject;
    rows.push_back(row_of(is_new ? subject : "", findings.units.label(name.label, name.measure),
                          statistics.value(), averaged));
  }
}

std::string format_derived(const Findings& findings, std::string_view section, const char* noun,
                           bool averaged) {
  std::vector<TextRow> rows{heading(noun, averaged)};
  add_derived(rows, findings, section, averaged);
  return rows.size() > 1 ? '\n' + format_table(rows, 2) : "";
}

void add_body(std::vector<TextRow>& rows, const BodySummary& body, const ResultUnits& units,
              const NumberStyle& number, bool averaged) {
  const auto add = [&](const std::string& name, const std::string& quantity, const Statistics& of) {
    rows.push_back(row_of(name, quantity, of, number, averaged));
  };
  const bool scaled = body.coefficients.has_value();
  const LoadStatistics& loads = shown_loads(body);
  const std::string fx = units.label("fx", UnitKind::force);
  const std::string fy = units.label("fy", UnitKind::force);
  add(body.name, scaled ? "Cd" : fx, loads.x);
  if (!units.axisymmetric) {
    add("", scaled ? "Cl" : fy, loads.y);
    add("", scaled ? "Cm" : units.label("moment", UnitKind::moment), loads.moment);
  }
  if (scaled && units.is_in_si) {
    rows.push_back(row_of("", fx, body.loads->x, averaged));
    if (!units.axisymmetric) rows.push_back(row_of("", fy, body.loads->y, averaged));
  }
  if (body.strouhal) rows.push_back({"", "St", fmt::format("{:.5f}", *body.strouhal)});
  if (!body.displacement) return;
  const auto& [x, y, angle] = *body.displacement;
  for (const auto& [name, of] : {std::pair{units.label("x", UnitKind::length), x},
                                 {units.label("y", UnitKind::length), y},
                                 {"angle", angle}}) {
    if (of.min != 0 || of.max != 0) add("", name, of);
  }
  if (body.moves && body.power) add("", units.label("power", UnitKind::power), *body.power);
}

std::string format_bodies(const Findings& findings, bool averaged) {
  std::vector<BodySummary> bodies = findings.bodies;
  std::erase_if(bodies, [](const BodySummary& body) { return !body.loads; });
  if (bodies.empty()) return "";
  NumberStyle number;
  for (const BodySummary& body : listed(bodies)) {
    const LoadStatistics& loads = shown_loads(body);
    for (const Statistics& of : {loads.x, loads.y, loads.moment}) {
      number.cover(of.min);
      number.cover(of.max);
    }
  }

  std::vector<TextRow> rows{heading("Body", averaged)};
  for (const BodySummary& body : listed(bodies)) {
    add_body(rows, body, findings.units, number, averaged);
    for (const auto& [name, statistics] : findings.derived_of(body)) {
      const bool is_part_of_drag = name.keys.back().starts_with("cd_");
      rows.push_back(is_part_of_drag ? row_of("", name.label, statistics.value(), number, averaged)
                                     : row_of("", name.label, statistics.value(), averaged));
    }
  }
  return '\n' + format_table(rows, 2) + note_unlisted(bodies.size()) +
         fmt::format("  {}\n", describe_directions(findings));
}

/// With only one way in and one out, their own rows would say nothing more.
std::string format_duct(const Findings& findings, bool averaged) {
  const FluidSummary& fluid = findings.fluid;
  const ResultUnits& units = findings.units;
  if (!fluid.flow_rate) return "";
  std::vector<TextRow> rows{heading("Flow", averaged),
                            row_of("through all", units.label("flow rate", UnitKind::flow_rate),
                                   *fluid.flow_rate, averaged)};
  if (fluid.pressure_drop)
    rows.push_back(row_of("", units.label("pressure drop", UnitKind::pressure),
                          *fluid.pressure_drop, averaged));
  add_derived(rows, findings, "fluid", averaged);
  std::vector<BoundarySummary> ports = findings.boundaries;
  std::erase_if(ports, [](const BoundarySummary& port) {
    return port.flow_rate.min == 0 && port.flow_rate.max == 0;
  });
  const auto reverses = [](const BoundarySummary& port) {
    return port.flow_rate.min * port.flow_rate.max < 0;
  };
  if (ports.size() <= 2 && std::ranges::none_of(ports, reverses)) ports.clear();
  for (const BoundarySummary& port : listed(ports)) {
    rows.push_back(row_of(port.name, units.label("flow rate in", UnitKind::flow_rate),
                          port.flow_rate, averaged));
    rows.push_back(row_of("", units.label("pressure", UnitKind::pressure), port.pressure, averaged,
                          findings.pressure_scale));
  }
  return '\n' + format_table(rows, 2) + note_unlisted(ports.size());
}

std::string format_probes(const Findings& findings, bool averaged) {
  const std::vector<ProbeSummary>& probes = findings.probes;
  if (probes.empty()) return "";
  NumberStyle speed;
  NumberStyle pressure(findings.pressure_scale);
  for (const ProbeSummary& probe : listed(probes)) {
    speed.cover(probe.u.mean);
    speed.cover(probe.v.mean);
    pressure.cover(probe.pressure.mean);
  }

  const auto column = [&](const std::string& name, UnitKind measure) {
    return findings.units.label(averaged ? "mean " + name : name, measure);
  };
  std::vector<TextRow> rows{{"Probe", column("u", UnitKind::speed), column("v", UnitKind::speed),
                             column("p", UnitKind::pressure)}};
  for (const ProbeSummary& probe : listed(probes)) {
    rows.push_back(
        {probe.name, speed(probe.u.mean), speed(probe.v.mean), pressure(probe.pressure.mean)});
    for (std::size_t n = 0; const auto& [name, scalar, is_periodic] : listed(probe.scalars)) {
      if (&probe == probes.data())
        rows.front().push_back(column(name, findings.measure_at_probe(n)));
      rows.back().push_back(format_number(scalar.mean, findings.spread_at_probe(n++)));
    }
  }
  return '\n' + format_table(rows, 1) + note_unlisted(probes.size());
}

std::string format_scalars(std::vector<ScalarSummary> scalars, double area, bool averaged) {
  std::erase_if(scalars, [](const ScalarSummary& scalar) { return scalar.is_heat; });
  if (scalars.empty()) return "";
  std::vector<TextRow> rows{heading("Scalar", averaged)};
  for (const ScalarSummary& scalar : listed(scalars)) {
    const std::vector<NamedStatistics> places = crossed_places(scalar);
    rows.push_back(row_of(scalar.name, "total", scalar.total, averaged, scalar.spread * area));
    // Fluid that passes carries the scalar's level, beside which a wall's rate may be next to
    // nothing.
    double least = HUGE_VAL;
    double most = 0;
    for (const auto& [name, of, is_periodic] : listed(places))
      most = std::max(most, std::abs(of.mean));
    for (const auto& [name, of, is_periodic] : listed(places)) {
      if (std::abs(of.mean) > 1e-8 * most) least = std::min(least, std::abs(of.mean));
    }
    for (const auto& [name, of, is_periodic] : listed(places))
      rows.push_back(row_of("", "rate at " + name, of, averaged, std::min(least, most)));
  }
  return '\n' + format_table(rows, 2) + note_unlisted(scalars.size());
}

const char* verb_of(RunStatus status) {
  if (status == RunStatus::steady) return "Steady";
  if (status == RunStatus::settled) return "Settled";
  return status == RunStatus::finished ? "Finished" : "Interrupted";
}

}  // namespace

std::string format_outcome(const Summary& summary) {
  const std::string search =
      summary.search_steps > 0
          ? fmt::format(", and {} that found its start,", format_count(summary.search_steps))
          : "";
  return fmt::format(
      "{} at t = {} after {}{} in {} ({} of stepping)", verb_of(summary.status),
      summary.findings.units.after(fmt::format("{:g}", summary.findings.time), UnitKind::time),
      format_count(summary.findings.steps, "step"), search, format_duration(summary.wall_seconds),
      format_duration(summary.stepping_seconds));
}

std::string format_findings(const Findings& findings) {
  const Window window = findings.window;
  const bool averaged = window.end > window.begin;
  std::string tables = format_bodies(findings, averaged) + format_duct(findings, averaged) +
                       format_derived(findings, "heat", "Heat", averaged) +
                       format_derived(findings, "scalars", "Outlet", averaged) +
                       format_scalars(findings.scalars, findings.fluid.area, averaged) +
                       format_probes(findings, averaged) +
                       format_derived(findings, "results", "Results", averaged);
  if (tables.empty() || !averaged) return tables;
  return fmt::format("{}:\n{}", describe_window(findings), tables);
}

}  // namespace eddyline
