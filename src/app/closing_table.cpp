#include "app/closing_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "app/text_table.hpp"
#include "study/report_tables.hpp"
#include "study/units.hpp"

namespace eddyline {
namespace {

/// More than this would push the rest off the screen.
constexpr std::size_t most_listed = 8;

/// Gives all numbers of a table the same decimals, so that they line up: six digits of the largest.
class NumberStyle {
 public:
  void cover(double value) { largest_ = std::max(largest_, std::abs(value)); }

  std::string operator()(double value) const {
    const int exponent = largest_ > 0 ? static_cast<int>(std::floor(std::log10(largest_))) : 0;
    if (exponent < -3 || exponent > 5) return fmt::format("{:.4e}", value + 0.0);
    const int decimals = 5 - exponent;
    const bool rounds_to_zero = std::abs(value) < 0.5 * std::pow(10, -decimals);
    return fmt::format("{:.{}f}", rounds_to_zero ? 0.0 : value, decimals);
  }

 private:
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

std::string format_bodies(std::vector<BodySummary> bodies, bool averaged) {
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
  const auto add = [&](const std::string& name, const char* quantity, const Statistics& of) {
    rows.push_back(row_of(name, quantity, of, number, averaged));
  };
  for (const BodySummary& body : listed(bodies)) {
    const bool scaled = body.coefficients.has_value();
    const LoadStatistics& loads = shown_loads(body);
    add(body.name, scaled ? "Cd" : "fx", loads.x);
    add("", scaled ? "Cl" : "fy", loads.y);
    add("", scaled ? "Cm" : "moment", loads.moment);
    if (body.strouhal) rows.push_back({"", "St", fmt::format("{:.5f}", *body.strouhal)});
    if (!body.displacement) continue;
    const auto& [x, y, angle] = *body.displacement;
    for (const auto& [name, of] : {std::pair{"x", x}, {"y", y}, {"angle", angle}}) {
      if (of.min != 0 || of.max != 0) add("", name, of);
    }
    if (body.moves && body.power) add("", "power", *body.power);
  }
  return '\n' + format_table(rows, 2) + note_unlisted(bodies.size());
}

std::string format_probes(const std::vector<ProbeSummary>& probes, bool averaged) {
  if (probes.empty()) return "";
  NumberStyle speed;
  NumberStyle pressure;
  for (const ProbeSummary& probe : listed(probes)) {
    speed.cover(probe.u.mean);
    speed.cover(probe.v.mean);
    pressure.cover(probe.pressure.mean);
  }

  std::vector<TextRow> rows{averaged ? TextRow{"Probe", "mean u", "mean v", "mean p"}
                                     : TextRow{"Probe", "u", "v", "p"}};
  for (const ProbeSummary& probe : listed(probes)) {
    rows.push_back(
        {probe.name, speed(probe.u.mean), speed(probe.v.mean), pressure(probe.pressure.mean)});
    for (const auto& [name, scalar] : listed(probe.scalars)) {
      if (&probe == probes.data()) rows.front().push_back(averaged ? "mean " + name : name);
      rows.back().push_back(fmt::format("{:.6g}", scalar.mean));
    }
  }
  return '\n' + format_table(rows, 1) + note_unlisted(probes.size());
}

std::string format_scalars(const std::vector<ScalarSummary>& scalars, bool averaged) {
  if (scalars.empty()) return "";
  std::vector<TextRow> rows{heading("Scalar", averaged)};
  for (const ScalarSummary& scalar : listed(scalars)) {
    const std::vector<NamedStatistics> places = crossed_places(scalar);
    NumberStyle total;
    NumberStyle rate;
    total.cover(scalar.total.mean);
    for (const NamedStatistics& place : listed(places)) rate.cover(place.statistics.mean);
    rows.push_back(row_of(scalar.name, "total", scalar.total, total, averaged));
    for (const auto& [name, of] : listed(places))
      rows.push_back(row_of("", "rate at " + name, of, rate, averaged));
  }
  return '\n' + format_table(rows, 2) + note_unlisted(scalars.size());
}

const char* verb_of(RunStatus status) {
  if (status == RunStatus::steady) return "Steady";
  return status == RunStatus::finished ? "Finished" : "Interrupted";
}

}  // namespace

std::string format_outcome(const Summary& summary) {
  return fmt::format("{} at t = {:g} after {} in {} ({} of stepping)", verb_of(summary.status),
                     summary.findings.time, format_count(summary.findings.steps, "step"),
                     format_duration(summary.wall_seconds),
                     format_duration(summary.stepping_seconds));
}

std::string format_findings(const Findings& findings) {
  const Window window = findings.window;
  const bool averaged = window.end > window.begin;
  std::string tables = format_bodies(findings.bodies, averaged) +
                       format_scalars(findings.scalars, averaged) +
                       format_probes(findings.probes, averaged);
  if (tables.empty() || !averaged) return tables;
  return fmt::format("{}:\n{}", describe_window(findings), tables);
}

}  // namespace eddyline
