#include "live/scene_watch.hpp"

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include "scene/yaml.hpp"

namespace eddyline {
namespace {

/// At most one byte more than a scene may have, so that a larger file is still refused.
std::optional<std::string> text_of(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);  // of a regular file only
  if (error) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  std::string text(std::min<std::uintmax_t>(size, largest_scene + 1), '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) return std::nullopt;
  text.resize(file.gcount());
  return text;
}

}  // namespace

SceneWatch::SceneWatch(std::filesystem::path file, std::string text)
    : file_(std::move(file)), known_{std::move(text)}, seen_(known_) {}

std::optional<SceneWatch::Version> SceneWatch::poll() {
  Version now{text_of(file_)};
  sightings_ = now == seen_ ? std::min(sightings_ + 1, polls_without_text) : 1;
  seen_ = std::move(now);
  const bool has_text = seen_.text && !seen_.text->empty();
  if (seen_ == known_ || sightings_ < (has_text ? 2 : polls_without_text)) return std::nullopt;
  known_ = seen_;
  return known_;
}

}  // namespace eddyline
