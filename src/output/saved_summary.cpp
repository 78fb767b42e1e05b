#include "output/saved_summary.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "output/layout.hpp"

namespace eddyline {
namespace {

using Json = nlohmann::ordered_json;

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

std::optional<double> SavedSummary::number(std::string_view path) const {
  const auto found = std::ranges::find(numbers, path, &decltype(numbers)::value_type::first);
  return found == numbers.end() ? std::nullopt : found->second;
}

std::optional<SavedSummary> read_summary(const std::filesystem::path& folder) {
  try {
    const Json json = Json::parse(std::ifstream(folder / layout::summary));
    SavedSummary summary{.version = json.at("version"), .warnings = json.at("warnings")};
    for (const RunStatus status :
         {RunStatus::finished, RunStatus::steady, RunStatus::interrupted, RunStatus::diverged}) {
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
