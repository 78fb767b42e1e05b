#include "output/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>
#include <string>

#include "output/fields/field_file.hpp"
#include "output/video/ffmpeg.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "storage/checkpoint_file.hpp"

namespace eddyline::layout {
namespace {

/// File systems take 255 bytes, and the endings need some of them.
constexpr std::size_t longest_name = 200;

std::string file_name(const std::string& name, const std::string& key) {
  const auto unfit = [](unsigned char letter) { return letter == '/' || letter < ' '; };
  if (name.empty() || name == "." || name == ".." || name.size() > longest_name ||
      std::ranges::any_of(name, unfit)) {
    throw SetupError(key, fmt::format("'{}' cannot name a file; use at most {} bytes, with no '/' "
                                      "or control character, and not '.' or '..'",
                                      name, longest_name));
  }
  return name;
}

std::string table_name(const Line& line) {
  return file_name(line.name, "lines." + line.name) + ".csv";
}

}  // namespace

std::filesystem::path profile(const Line& line) {
  return std::filesystem::path("lines") / table_name(line);
}

std::filesystem::path mean_profile(const Line& line) {
  return std::filesystem::path("lines") / "mean" / table_name(line);
}

std::filesystem::path surface(const std::string& body) {
  return std::filesystem::path("surfaces") / (file_name(body, "bodies." + body) + ".csv");
}

NumberedFiles frames(const FrameSequence& sequence) {
  if (sequence.video) return video_pieces(*sequence.video);
  std::filesystem::path folder = "frames";
  if (!sequence.name.empty()) folder /= file_name(sequence.name, "output.frames");
  return {folder, ".png"};
}

std::filesystem::path video(const VideoSetup& video) {
  return file_name(video.file, "output.video");
}

NumberedFiles video_pieces(const VideoSetup& video) {
  return {video.file + ".pieces", std::string(VideoCommands::piece_extension(video.format))};
}

NumberedFiles fields(FieldFormat format) {
  return {"fields", std::string(extension_of(format))};
}

std::filesystem::path mean_fields(FieldFormat format) {
  return fmt::format("mean_fields{}", extension_of(format));
}

NumberedFiles checkpoints() {
  return {checkpoints_folder, std::string(checkpoint_extension)};
}

std::vector<std::filesystem::path> closing_files(const Setup& setup) {
  std::vector<std::filesystem::path> files;
  for (const Line& line : setup.lines) {
    files.push_back(profile(line));
    files.push_back(mean_profile(line));
  }
  std::set<std::string> bodies;
  for (const SetupSequence setups(setup); const Setup* stage : setups.setups) {
    for (const Body& body : stage->flow.bodies) bodies.insert(body.name);
  }
  for (const std::string& body : bodies) files.push_back(surface(body));
  if (setup.mean_fields) files.push_back(mean_fields(setup.mean_fields->format));
  return files;
}

Manifest outputs_of(const Setup& setup) {
  Manifest outputs{.files = {scene, summary, forces, probes, history, quantities}};
  if (!carried_scalars(setup.flow).empty())
    outputs.files.insert(outputs.files.end(), {scalars, rates});
  outputs.pages.assign(reports.begin(), reports.end());
  std::ranges::copy(closing_files(setup), std::back_inserter(outputs.files));
  for (const FrameSequence& sequence : setup.frames) {
    if (sequence.video) outputs.files.push_back(video(*sequence.video));
    outputs.sequences.push_back(frames(sequence));
  }
  if (setup.fields) {
    outputs.sequences.push_back(fields(setup.fields->format));
    if (setup.fields->format == FieldFormat::vtk) outputs.files.emplace_back(field_series);
  }
  outputs.sequences.push_back(checkpoints());
  return outputs;
}

}  // namespace eddyline::layout
