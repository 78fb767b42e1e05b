#include "campaign/quantities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "run/units.hpp"

namespace eddyline {
namespace {

constexpr std::string_view mean = ".mean";

/// A path is its section, a name that may hold dots itself, and its ending.
struct Kind {
  std::string_view section;
  std::string_view ending;
  std::string_view label;
  std::string_view unit;  ///< Things of one name and unit are a family.
  bool leads = false;
  UnitKind measure = UnitKind::none;
};

constexpr auto kinds = std::to_array<Kind>({
    {"bodies.", ".cd.mean", "Cd of", "force", true},
    {"bodies.", ".cl.mean", "Cl of", "force", true},
    {"bodies.", ".cm.mean", "counter-clockwise Cm of", "force"},
    {"bodies.", ".cd_friction.mean", "friction Cd of", "force"},
    {"bodies.", ".cd_pressure.mean", "pressure Cd of", "force"},
    {"bodies.", ".fx.mean", "fx of", "load", true, UnitKind::force},
    {"bodies.", ".fy.mean", "fy of", "load", true, UnitKind::force},
    {"bodies.", ".moment.mean", "counter-clockwise moment of", "load", true, UnitKind::moment},
    {"bodies.", ".strouhal", "St of", "frequency", true},
    {"bodies.", ".power.mean", "power of", "power", false, UnitKind::power},
    {"probes.", ".u.mean", "u at", "speed", false, UnitKind::speed},
    {"probes.", ".v.mean", "v at", "speed", false, UnitKind::speed},
    {"probes.", ".p.mean", "p at", "pressure", false, UnitKind::pressure},
    {"boundaries.", ".flow_rate.mean", "flow rate at", "rate", false, UnitKind::flow_rate},
    {"boundaries.", ".pressure.mean", "pressure at", "pressure", false, UnitKind::pressure},
    {"heat.", ".power.mean", "heat from", "heat", false, UnitKind::power},
    {"heat.", ".temperature.mean", "temperature of", "temperature", false, UnitKind::temperature},
    {"heat.", ".max_temperature.mean", "highest temperature of", "temperature", true,
     UnitKind::temperature},
    {"heat.", ".nusselt.mean", "Nu of", "nusselt", true},
});

std::optional<std::string_view> between(std::string_view path, std::string_view section,
                                        std::string_view ending) {
  if (path.size() <= section.size() + ending.size()) return std::nullopt;
  if (!path.starts_with(section) || !path.ends_with(ending)) return std::nullopt;
  return path.substr(section.size(), path.size() - section.size() - ending.size());
}

std::optional<Headline> headline_at(const std::string& path, const SavedSummary& summary) {
  const ResultUnits& units = summary.units;
  if (path == "fluid.flow_rate.mean")
    return Headline{path, units.label("flow rate", UnitKind::flow_rate), "rate "};
  if (path == "fluid.pressure_drop.mean")
    return Headline{path, units.label("pressure drop", UnitKind::pressure), "drop"};
  if (path == "fluid.pumping_power.mean")
    return Headline{path, units.label("pumping power", UnitKind::power), "pumping"};
  if (const auto name = between(path, "results.", mean))
    return Headline{path, std::string(*name), path, true};
  for (const Kind& kind : kinds) {
    const auto name = between(path, kind.section, kind.ending);
    if (!name) continue;
    const bool is_scaled = summary.number(fmt::format("bodies.{}.cd.mean", *name)).has_value();
    if (kind.unit == "load" && is_scaled) return std::nullopt;
    // A probe or a wall may have next to nothing of what others have.
    const std::string_view owner = kind.section == "bodies." ? *name : "";
    return Headline{path, units.label(fmt::format("{} {}", kind.label, *name), kind.measure),
                    fmt::format("{} {}", kind.unit, owner), kind.leads};
  }
  // A scalar's name has no dot.
  if (const auto rest = between(path, "scalars.", mean)) {
    const std::string_view scalar = rest->substr(0, rest->find('.'));
    const std::string_view key = rest->substr(scalar.size());
    if (const auto outlet = between(key, ".mixing.", ""))
      return Headline{path, fmt::format("mixing of {} at {}", scalar, *outlet), "mixing", true,
                      true};
    if (const auto outlet = between(key, ".value.", ""))
      return Headline{path, fmt::format("{} at {}", scalar, *outlet), fmt::format(".{}", scalar)};
    const auto place = between(key, ".rate.", "");
    const bool is_told_as_heat = place && scalar == "temperature" &&
                                 summary.number(fmt::format("heat.{}.power.mean", *place));
    if (!place || is_told_as_heat) return std::nullopt;
    return Headline{
        path, fmt::format("{} rate at {}", scalar, *place), fmt::format("rate of {}", scalar), true,
        summary.number(fmt::format("boundaries.{}.flow_rate.mean", *place)).value_or(0) == 0};
  }
  if (const auto rest = between(path, "probes.", mean); rest && !rest->ends_with(".vorticity")) {
    const std::size_t dot = rest->rfind('.');
    return Headline{path, fmt::format("{} at {}", rest->substr(dot + 1), rest->substr(0, dot)),
                    std::string(rest->substr(dot))};
  }
  return std::nullopt;
}

}  // namespace

std::string error_path_of(const std::string& path) {
  return path.substr(0, path.size() - (path.ends_with(mean) ? mean.size() : 0)) + ".error";
}

double Headline::error_in(const SavedSummary& summary) const {
  return summary.number(error_path_of(path)).value_or(0);
}

std::string Headline::text_in(const SavedSummary& summary) const {
  const std::optional<double> value = value_in(summary);
  return value ? format_mean(*value, error_in(summary), magnitude_in(summary)) : "";
}

double Headline::magnitude_in(const SavedSummary& summary) const {
  const double value = value_in(summary).value_or(0);
  if (family == "pressure ")
    return std::abs(value - summary.number("reference.pressure").value_or(0));
  if (family == "temperature ") return summary.number("scalars.temperature.spread").value_or(0);
  return summary.number(fmt::format("scalars{}.spread", family)).value_or(std::abs(value));
}

double Headline::size_in(const SavedSummary& summary, const std::vector<Headline>& all) const {
  double size = magnitude_in(summary);
  for (const Headline& other : all) {
    if (other.family == family) size = std::max(size, other.magnitude_in(summary));
  }
  return size;
}

std::vector<Headline> headlines_of(const std::vector<const SavedSummary*>& summaries) {
  std::vector<Headline> all;
  std::set<std::string_view> seen;
  for (const SavedSummary* summary : summaries) {
    for (const auto& [path, value] : summary->numbers) {
      if (value.value_or(0) == 0 || !seen.insert(path).second) continue;
      if (auto headline = headline_at(path, *summary)) all.push_back(std::move(*headline));
    }
  }
  if (std::ranges::none_of(all, &Headline::leads)) {
    std::ranges::stable_partition(
        all, [](const Headline& one) { return one.path.starts_with("fluid."); });
    for (Headline& one : all) one.leads = true;
  }
  std::ranges::stable_partition(all, [](const Headline& one) {
    return one.leads ? !one.path.starts_with("scalars.") || one.is_of_wall
                     : one.path.starts_with("fluid.");
  });
  std::ranges::stable_partition(all, &Headline::leads);
  for (const char* section : {"heat.", "results."}) {
    std::ranges::stable_partition(
        all, [&](const Headline& one) { return one.leads && one.path.starts_with(section); });
  }
  return all;
}

}  // namespace eddyline
