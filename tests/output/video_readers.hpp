// Reads videos back with ffprobe and ffmpeg, and stands in for an ffmpeg that misbehaves.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "render/image.hpp"

namespace eddyline {

/// Why videos cannot be tested here, if they cannot.
std::optional<std::string> lack_of_ffmpeg();

#define SKIP_WITHOUT_FFMPEG()                                              \
  if (const auto lack = lack_of_ffmpeg()) {                                \
    if (std::getenv("EDDYLINE_NEEDS_READERS") != nullptr) FAIL() << *lack; \
    GTEST_SKIP() << *lack;                                                 \
  }

struct DecodedVideo {
  std::map<std::string, std::string> stream;  ///< As ffprobe names them, such as "pix_fmt".
  std::vector<double> times;
  std::vector<Image> frames;  ///< In the colours that the file's own tags lead to.
};

/// Throws if the file is missing, or either program has anything to complain of.
DecodedVideo read_video(const std::filesystem::path& file);

/// The largest difference in red, green or blue.
int distance(Rgba a, Rgba b);

/// While it lives, EDDYLINE_FFMPEG has this value.
class FfmpegVariable {
 public:
  explicit FfmpegVariable(const std::string& value);
  FfmpegVariable(const FfmpegVariable&) = delete;
  FfmpegVariable& operator=(const FfmpegVariable&) = delete;
  ~FfmpegVariable();

 private:
  std::optional<std::string> before_;
};

/// Writes a program that lists one encoder if it is asked to, and otherwise runs a shell script.
std::filesystem::path write_fake_ffmpeg(const std::filesystem::path& file,
                                        const std::string& encoder, const std::string& script);

}  // namespace eddyline
