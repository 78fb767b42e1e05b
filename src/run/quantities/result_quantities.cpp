// A scene's `results`, bound to the quantities that their paths name.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <string_view>

#include "expression/spelling.hpp"
#include "run/quantities/step_quantity.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

using QuantitiesByPath = std::map<std::string, StepQuantity, std::less<>>;

QuantitiesByPath inputs_of(const Setup& setup) {
  QuantitiesByPath all;
  for (const auto& list : {measured_quantities(setup), usual_quantities(setup)}) {
    for (const StepQuantity& one : list) all.emplace(one.name.path(), one);
  }
  return all;
}

QuantityName name_of_result(const Result& result) {
  return {{"results", result.name}, "", result.name};
}

[[noreturn]] void refuse_path(const Result& result, const std::string& path,
                              const QuantitiesByPath& known) {
  constexpr std::size_t most_listed = 16;
  const std::string stem = path.substr(0, path.rfind('.'));
  const auto keys = std::views::keys(known);
  std::vector<std::string_view> siblings;
  for (const std::string_view other : keys) {
    if (other.starts_with(stem + '.')) siblings.push_back(other.substr(stem.size() + 1));
  }
  std::string advice = suggestion(path, {keys.begin(), keys.end()});
  if (known.contains(stem)) {
    advice = fmt::format("; write {}, since a result is worked out at each step", in_quotes(stem));
  } else if (path.starts_with("results.")) {
    advice += advice.empty() ? "; a result can use only those before it" : "";
  } else if (!siblings.empty() && siblings.size() <= most_listed) {
    advice += fmt::format("{} {} has {}", advice.empty() ? ";" : "", in_quotes(stem),
                          alternatives(siblings));
  }
  if (advice.empty()) {
    std::set<std::string_view> sections;
    for (const std::string_view other : keys) sections.insert(other.substr(0, other.find('.')));
    advice = "; its paths begin with " + alternatives({sections.begin(), sections.end()});
  }
  throw SetupError("results." + result.name,
                   fmt::format("results.{}: a step of this run gives no {}{}", result.name,
                               in_quotes(path), advice));
}

}  // namespace

std::vector<StepQuantity> result_quantities(const Setup& setup) {
  std::vector<StepQuantity> results;
  if (setup.results.empty()) return results;
  const QuantitiesByPath known = inputs_of(setup);
  for (std::size_t number = 0; number < setup.results.size(); ++number) {
    const Result& result = setup.results[number];
    std::vector<StepQuantity> inputs;
    for (const std::string& path : result.inputs) {
      const auto earlier =
          std::ranges::find(results, path, [](const StepQuantity& one) { return one.name.path(); });
      if (earlier != results.end()) {
        inputs.push_back({.value = [at = earlier - results.begin()](
                                       const StepState& now) { return now.results[at]; },
                          .is_step_mean = earlier->is_step_mean});
      } else if (const auto found = known.find(path); found != known.end()) {
        inputs.push_back(found->second);
      } else {
        inputs.push_back({.value = [](const StepState& /*now*/) { return no_value; }});
      }
    }
    const auto evaluate = [number, inputs, values = std::vector<double>(inputs.size())](
                              const StepState& now) mutable {
      std::ranges::transform(inputs, values.begin(),
                             [&](const StepQuantity& one) { return one.value(now); });
      return now.setup.results[number].value(0, 0, now.report.time, values);
    };
    results.push_back({name_of_result(result), evaluate,
                       std::ranges::any_of(inputs, &StepQuantity::needs_shear),
                       std::ranges::any_of(inputs, &StepQuantity::is_step_mean)});
  }
  return results;
}

void check_results(const Setup& setup) {
  if (setup.results.empty()) return;
  QuantitiesByPath known = inputs_of(setup);
  const SetupSequence stages(setup);
  auto next_stage = stages.setups.begin() + 1;
  for (const Result& result : setup.results) {
    for (const std::string& path : result.inputs) {
      while (!known.contains(path) && next_stage != stages.setups.end())
        known.merge(inputs_of(**next_stage++));
      if (!known.contains(path)) refuse_path(result, path, known);
    }
    known.try_emplace(name_of_result(result).path());
  }
}

}  // namespace eddyline
