#include "output/summary.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <nlohmann/json.hpp>

#include "output/coefficients.hpp"
#include "output/layout.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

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
  } else if (json.is_null() && path != "message") {
    summary.numbers.emplace_back(path, std::nullopt);
  }
}

}  // namespace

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
  constexpr std::array names{"finished", "steady", "settled", "interrupted", "diverged", "failed"};
  return names.at(static_cast<std::size_t>(status));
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
  const Json json{
      {"status", name_of(summary.status)},
      {"message", summary.message.empty() ? Json() : Json(summary.message)},
      {"name", setup.name},
      {"version", version()},
      {"backend", name_of(summary.backend)},
      {"device", summary.device},
      {"precision", name_of(setup.precision)},
      {"cells", {cells.nx, cells.ny}},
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
        {"pressure_drop", json_of(findings.fluid.pressure_drop)}}},
      {"scalars", by_name(findings.scalars)},
  };
  // A message may quote a path, and a path need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::optional<double> SavedSummary::number(std::string_view path) const {
  const auto found = std::ranges::find(numbers, path, &decltype(numbers)::value_type::first);
  return found == numbers.end() ? std::nullopt : found->second;
}

std::optional<SavedSummary> read_summary(const std::filesystem::path& folder) {
  try {
    const Json json = Json::parse(std::ifstream(folder / layout::summary));
    SavedSummary summary{.version = json.at("version"), .warnings = json.at("warnings")};
    for (const RunStatus status : {RunStatus::finished, RunStatus::steady, RunStatus::settled,
                                   RunStatus::interrupted, RunStatus::diverged}) {
      if (json.at("status").get<std::string>() == name_of(status)) summary.status = status;
    }
    if (json.at("message").is_string()) summary.message = json.at("message");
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
