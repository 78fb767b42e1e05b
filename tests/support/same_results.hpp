// Compares two results folders, as a resumed run's must compare with an uninterrupted one's.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "output/readers.hpp"

namespace eddyline {

/// The bytes of each file, but for what tells of the wall clock or of how the run was started.
inline std::map<std::string, std::string> results_in(const std::filesystem::path& folder) {
  std::map<std::string, std::string> results;
  for (const std::string& name : files_below(folder)) {
    const bool is_checkpoint = name.starts_with("checkpoints/") && name.ends_with(".h5");
    if (is_checkpoint || name == "report.html" || name == "scene.yaml") continue;
    results[name] = read_text(folder / name);
  }
  auto summary = nlohmann::json::parse(results.at("summary.json"));
  for (const char* key : {"wall_seconds", "stepping_seconds", "warnings"}) summary.erase(key);
  results["summary.json"] = summary.dump(1);
  return results;
}

inline testing::AssertionResult same_results(const std::filesystem::path& a,
                                             const std::filesystem::path& b) {
  auto first = results_in(a);
  std::string differing;
  for (const auto& [name, bytes] : results_in(b)) {
    if (!first.contains(name) || first[name] != bytes) differing += ' ' + name;
    first.erase(name);
  }
  for (const auto& [name, bytes] : first) differing += ' ' + name;
  if (differing.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "these differ:" << differing;
}

}  // namespace eddyline
