#include "campaign/sweep/sweep_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "campaign/campaign_folder.hpp"
#include "scene/file_names.hpp"
#include "scene/overrides.hpp"
#include "scene/read/bodies/shape_library.hpp"
#include "scene/yaml/yaml.hpp"
#include "storage/checkpoint_file.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

Json checksums_of(const SweepPlan& plan) {
  Json sums = Json::object();
  if (!plan.files) return sums;
  for (const auto& [name, file] : plan.files->files()) {
    if (file.bytes)
      sums[name] =
          fmt::format("{} bytes, crc32 {:08x}", file.bytes->size(), checksum_of(*file.bytes));
  }
  return sums;
}

/// The first file that is not as the folder's cases had it.
std::optional<std::string> edited_file(const SweepPlan& plan, const Json& before, const Json& now,
                                       const std::filesystem::path& root) {
  if (before.contains("files")) {
    for (const auto& [name, sum] : before["files"].items()) {
      if (now["files"].value(name, Json()) != sum) return name;
    }
    return std::nullopt;
  }
  // The first sweeps noted no checksums, so their cases' copies must tell.
  for (std::size_t number = 0; number < before["cases"].size(); ++number) {
    std::error_code missing;
    if (!std::filesystem::exists(case_folder(root, number) / inputs_folder, missing)) continue;
    for (const InputCopy& input : plan.scene_of(number).inputs) {
      const std::optional<std::string> copy = read_file(case_folder(root, number) / input.name);
      if (copy && !input.source.is_extract && copy != *input.source.bytes)
        return input.source.path.string();
    }
  }
  return std::nullopt;
}

std::string text_of(const SweepPlan& plan) {
  Json json{{"format", 1},
            {"scene", plan.scene_text},
            {"set", plan.overrides},
            {"keys", plan.cases.keys},
            {"cases", plan.cases.rows},
            {"files", checksums_of(plan)}};
  if (const std::optional<ConvergencePlan>& study = plan.study) {
    json["converge"] = {{"grids", study->grids},
                        {"ratio", study->ratio},
                        {"target", study->target.value_or(0)},
                        {"of", study->judged},
                        {"fresh", study->fresh}};
  }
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
  if (before.value("converge", Json()) != now.value("converge", Json()))
    return before.contains("converge") ? "a sweep with --converge, or with other options for it"
                                       : "a sweep without --converge";
  if (differs("keys")) return "a sweep that varies other keys";
  const Json cases = before.value("cases", Json());
  const bool goes_on = cases.size() <= now["cases"].size() &&
                       std::equal(cases.begin(), cases.end(), now["cases"].begin());
  return goes_on ? nullptr
                 : "a sweep with other values, and new cases can only be added at its end";
}

}  // namespace

std::vector<std::string> SweepPlan::overrides_of(std::size_t number) const {
  std::vector<std::string> all = overrides;
  for (std::string& own : cases.overrides_of(number)) all.push_back(std::move(own));
  return all;
}

Scene SweepPlan::scene_of(std::size_t number, const std::vector<std::string>& more) const {
  std::vector<std::string> all = overrides_of(number);
  all.insert(all.end(), more.begin(), more.end());
  return parse_scene(scene_text, scene_name, all, files ? files->copy_of_files() : nullptr);
}

void SweepPlan::read_files() {
  const auto library = std::make_shared<ShapeLibrary>(folder_of_scene(scene_name));
  const Node written =
      read_yaml(scene_text, {std::make_shared<const std::string>(scene_name), 1, 1});
  // A file's name comes from one value, so a case with no new value names no new file.
  std::set<std::string> seen;
  for (std::size_t number = 0; number < cases.rows.size() && written.kind == Node::Kind::map;
       ++number) {
    const std::vector<std::string> own = cases.overrides_of(number);
    const std::size_t known = seen.size();
    seen.insert(own.begin(), own.end());
    if (number > 0 && seen.size() == known && own.size() == cases.keys.size()) continue;
    try {
      Node root = written;
      for (const std::string& assignment : overrides) apply_override(root, assignment);
      for (const std::string& assignment : own) apply_override(root, assignment);
      hold_files_in(root, *library);
    } catch (const InputError&) {
      continue;  // the case will say what is wrong
    }
  }
  files = library;
}

std::vector<std::filesystem::path> SweepPlan::inputs() const {
  std::vector<std::filesystem::path> paths{scene_name, case_file};
  if (!files) return paths;
  for (const auto& [name, source] : files->files()) paths.push_back(source.path);
  return paths;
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
  std::string found;
  std::error_code missing;
  if (std::ifstream stream(root / file); stream) {
    const Json before = Json::parse(stream, nullptr, false);
    const Json now = Json::parse(text_of(*this));
    if (const char* reason = misfit(before, now)) {
      found = reason;
    } else if (const auto name = edited_file(*this, before, now, root)) {
      found = fmt::format("a sweep from before '{}' was changed", *name);
    }
  } else if (std::filesystem::exists(case_folder(root, 0), missing)) {
    found = "cases, but no sweep.json to say what they are";
  }
  if (found.empty()) return;
  throw InputError(
      fmt::format("'{}' holds {}; choose another folder, or replace it with --overwrite",
                  root.string(), found));
}

void SweepPlan::record_in(const std::filesystem::path& root) const {
  write_durably(root / file, text_of(*this));
}

}  // namespace eddyline
