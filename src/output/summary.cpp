#include "output/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "output/coefficients.hpp"
#include "output/layout.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array status_names{"finished",    "steady",   "settled",
                                  "interrupted", "diverged", "failed"};

Json json_of(std::optional<double> number) {
  return number ? Json(*number) : Json();
}

/// Unknown statistics keep their keys, so that a script finds `cd.mean` in every summary.
Json json_of(const std::optional<Statistics>& statistics) {
  const auto value = [&](double Statistics::* member) {
    return statistics ? Json(*statistics.*member) : Json();
  };
  return {{"mean", value(&Statistics::mean)},
          {"error", statistics ? json_of(statistics->error) : Json()},
          {"std", value(&Statistics::deviation)},
          {"min", value(&Statistics::min)},
          {"max", value(&Statistics::max)},
          {"last", value(&Statistics::last)}};
}

Json json_of(const std::optional<LoadStatistics>& loads, Statistics LoadStatistics::* component) {
  return json_of(loads ? std::optional(*loads.*component) : std::nullopt);
}

Json json_of(const BodySummary& body) {
  return {{"area", body.area},
          {"strouhal", json_of(body.strouhal)},
          {"cd", json_of(body.coefficients, &LoadStatistics::x)},
          {"cl", json_of(body.coefficients, &LoadStatistics::y)},
          {"cm", json_of(body.coefficients, &LoadStatistics::moment)},
          {"fx", json_of(body.loads, &LoadStatistics::x)},
          {"fy", json_of(body.loads, &LoadStatistics::y)},
          {"moment", json_of(body.loads, &LoadStatistics::moment)},
          {"power", json_of(body.power)},
          {"x", json_of(body.displacement, &LoadStatistics::x)},
          {"y", json_of(body.displacement, &LoadStatistics::y)},
          {"angle", json_of(body.displacement, &LoadStatistics::moment)}};
}

Json with_named(Json object, const std::vector<NamedStatistics>& more) {
  for (const auto& [name, statistics, is_periodic] : more) object[name] = json_of(statistics);
  return object;
}

Json json_of(const ProbeSummary& probe) {
  return with_named({{"u", json_of(probe.u)},
                     {"v", json_of(probe.v)},
                     {"p", json_of(probe.pressure)},
                     {"vorticity", json_of(probe.vorticity)}},
                    probe.scalars);
}

Json json_of(const ScalarSummary& scalar) {
  return {{"total", json_of(scalar.total)},
          {"spread", scalar.spread},
          {"rate", with_named(Json::object(), scalar.rates)}};
}

Json json_of(const BoundarySummary& boundary) {
  return {{"flow_rate", json_of(boundary.flow_rate)}, {"pressure", json_of(boundary.pressure)}};
}

Json json_of(const ResultUnits& units) {
  Json json;
  if (!units.is_in_si) return json;
  for (const auto& [measure, unit] : units.all()) json[measure] = unit;
  return json;
}

template <class Named>
Json by_name(const std::vector<Named>& items) {
  Json object = Json::object();
  for (const Named& item : items) object[item.name] = json_of(item);
  return object;
}

void gather(const Json& json, const std::string& path, SavedSummary& summary) {
  if (json.is_structured()) {
    for (const auto& item : json.items()) {
      gather(item.value(), path.empty() ? item.key() : path + '.' + item.key(), summary);
    }
  } else if (json.is_number()) {
    summary.numbers.emplace_back(path, json.get<double>());
  } else if (json.is_null() && path != "message" && path != "units") {
    summary.numbers.emplace_back(path, std::nullopt);
  }
}

}  // namespace

std::string QuantityName::path() const {
  return fmt::to_string(fmt::join(keys, "."));
}

std::vector<DerivedSummary> Findings::derived_in(std::string_view section) const {
  std::vector<DerivedSummary> known;
  std::ranges::copy_if(derived, std::back_inserter(known), [&](const DerivedSummary& one) {
    return one.statistics && one.name.keys.front() == section;
  });
  return known;
}

std::vector<DerivedSummary> Findings::derived_of(const BodySummary& body) const {
  std::vector<DerivedSummary> own = derived_in("bodies");
  std::erase_if(own, [&](const DerivedSummary& one) { return one.name.subject != body.name; });
  return own;
}

std::vector<NamedStatistics> crossed_places(const ScalarSummary& scalar) {
  std::vector<NamedStatistics> crossed = scalar.rates;
  std::erase_if(crossed, [](const NamedStatistics& place) {
    return place.is_periodic || (place.statistics.min == 0 && place.statistics.max == 0);
  });
  return crossed;
}

std::string_view version() {
  return EDDYLINE_VERSION;
}

std::string_view name_of(RunStatus status) {
  return status_names.at(static_cast<std::size_t>(status));
}

std::optional<RunStatus> status_named(std::string_view name) {
  const auto* found = std::ranges::find(status_names, name);
  if (found == status_names.end()) return std::nullopt;
  return static_cast<RunStatus>(found - status_names.begin());
}

std::string_view name_of(BackendKind backend) {
  return backend == BackendKind::cuda ? "cuda" : "cpu";
}

std::string_view name_of(Precision precision) {
  return precision == Precision::single_precision ? "single" : "double";
}

std::string to_json(const Setup& setup, const Summary& summary) {
  const Findings& findings = summary.findings;
  const Extent cells = setup.flow.grid.extent();
  Json json{
      {"status", name_of(summary.status)},
      {"message", summary.message.empty() ? Json() : Json(summary.message)},
      {"name", setup.name},
      {"version", version()},
      {"backend", name_of(summary.backend)},
      {"device", summary.device},
      {"precision", name_of(setup.precision)},
      {"cells", {cells.nx, cells.ny}},
      {"axisymmetric", findings.units.axisymmetric},
      {"units", json_of(findings.units)},
      {"steps", findings.steps},
      {"time", findings.time},
      {"search_steps", summary.search_steps},
      {"wall_seconds", summary.wall_seconds},
      {"stepping_seconds", summary.stepping_seconds},
      {"reference",
       {{"length", setup.reference.length},
        {"velocity", json_of(setup.reference.velocity)},
        {"pressure", setup.reference.pressure},
        {"angle", setup.reference.angle},
        {"density", setup.flow.fluid.density},
        {"viscosity", setup.flow.fluid.viscosity}}},
      {"reynolds", json_of(reynolds_number(setup))},
      {"max_divergence", findings.max_divergence},
      {"window", {findings.window.begin, findings.window.end}},
      {"periods", findings.periods > 0 ? Json(findings.periods) : Json()},
      {"warnings", summary.warnings},
      {"bodies", by_name(findings.bodies)},
      {"probes", by_name(findings.probes)},
      {"boundaries", by_name(findings.boundaries)},
      {"fluid",
       {{"area", findings.fluid.area},
        {"u", json_of(findings.fluid.u)},
        {"v", json_of(findings.fluid.v)},
        {"max_speed", json_of(findings.fluid.max_speed)},
        {"flow_rate", json_of(findings.fluid.flow_rate)},
        {"pressure_drop", json_of(findings.fluid.pressure_drop)},
        {"pumping_power", json_of(std::optional<Statistics>())}}},
      {"scalars", by_name(findings.scalars)},
      {"heat", Json::object()},
      {"results", Json::object()},
  };
  for (const auto& [name, statistics] : findings.derived) {
    Json* entry = &json;
    for (const std::string& key : name.keys) entry = &(*entry)[key];
    *entry = json_of(statistics);
  }
  // A message may quote a path, and a path need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::optional<double> SavedSummary::number(std::string_view path) const {
  const auto found = std::ranges::find(numbers, path, &decltype(numbers)::value_type::first);
  return found == numbers.end() ? std::nullopt : found->second;
}

void SavedSummary::set(const std::string& path, double value) {
  const auto found = std::ranges::find(numbers, path, &decltype(numbers)::value_type::first);
  (found == numbers.end() ? numbers.emplace_back(path, value) : *found).second = value;
}

std::optional<SavedSummary> read_summary(const std::filesystem::path& folder) {
  try {
    const Json json = Json::parse(std::ifstream(folder / layout::summary));
    SavedSummary summary{.version = json.at("version"), .warnings = json.at("warnings")};
    summary.status = status_named(json.at("status").get<std::string>()).value_or(RunStatus::failed);
    if (json.at("message").is_string()) summary.message = json.at("message");
    summary.units = {json.value("units", Json()).is_object(), json.value("axisymmetric", false)};
    gather(json, "", summary);
    return summary;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

std::string summary_of_failure(const std::string& message) {
  const Json json{{"status", name_of(RunStatus::failed)},
                  {"message", message},
                  {"version", version()},
                  {"warnings", Json::array()}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace eddyline
