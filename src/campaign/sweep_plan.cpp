#include "campaign/sweep_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <fstream>
#include <nlohmann/json.hpp>

#include "campaign/campaign_folder.hpp"
#include "output/file.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const SweepPlan& plan) {
  const Json json{{"format", 1},
                  {"scene", plan.scene_text},
                  {"set", plan.overrides},
                  {"keys", plan.cases.keys},
                  {"cases", plan.cases.rows}};
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// What keeps the second from going on with the first, or null.
const char* misfit(const Json& before, const Json& now) {
  const auto differs = [&](const char* key) {
    return !before.contains(key) || before[key] != now[key];
  };
  if (differs("format")) return "a sweep.json that this version cannot read";
  if (differs("scene")) return "a sweep of another scene, or of this one before it was edited";
  if (differs("set")) return "a sweep with another --set or --precision";
  if (differs("keys")) return "a sweep that varies other keys";
  const Json cases = before.value("cases", Json());
  const bool goes_on = cases.size() <= now["cases"].size() &&
                       std::equal(cases.begin(), cases.end(), now["cases"].begin());
  return goes_on ? nullptr
                 : "a sweep with other values, and new cases can only be added at its end";
}

}  // namespace

Scene SweepPlan::scene_of(std::size_t number) const {
  std::vector<std::string> all = overrides;
  for (std::string& own : cases.overrides_of(number)) all.push_back(std::move(own));
  return parse_scene(scene_text, scene_name, all);
}

Scene SweepPlan::first_scene() const {
  constexpr std::size_t most_tries = 1000;
  std::exception_ptr first_fault;
  for (std::size_t number = 0; number < std::min(cases.rows.size(), most_tries); ++number) {
    try {
      return scene_of(number);
    } catch (const InputError&) {
      if (!first_fault) first_fault = std::current_exception();
    }
  }
  std::rethrow_exception(first_fault);
}

void SweepPlan::require_fit(const std::filesystem::path& root) const {
  const char* found = nullptr;
  std::error_code missing;
  if (std::ifstream stream(root / file); stream) {
    found = misfit(Json::parse(stream, nullptr, false), Json::parse(text_of(*this)));
  } else if (std::filesystem::exists(case_folder(root, 0), missing)) {
    found = "cases, but no sweep.json to say what they are";
  }
  if (found == nullptr) return;
  throw InputError(
      fmt::format("'{}' holds {}; choose another folder, or replace it with --overwrite",
                  root.string(), found));
}

void SweepPlan::record_in(const std::filesystem::path& root) const {
  write_durably(root / file, text_of(*this));
}

}  // namespace eddyline
