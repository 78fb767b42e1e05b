#include "viewer/files.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "expression/spelling.hpp"
#include "output/layout.hpp"
#include "output/png.hpp"
#include "scene/read/names.hpp"
#include "storage/file.hpp"
#include "viewer/canvas/grid_scales.hpp"
#include "viewer/widgets/numbers.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// The part of the domain in view, as large as fits the frame, in the even sizes that video needs.
Framing framing_within(const Workbench& bench, Point frame) {
  Framing framing = bench.camera.framing(bench.themed_picture(), 1);
  Bounds& region = *framing.picture.region;
  const Bounds domain = shown_domain(bench.flow().grid);
  for (const Axis axis : {Axis::x, Axis::y}) {
    const double pixel = bench.camera.unit();  // by which the view's edge may miss the domain's
    if (region.low[axis] < domain.low[axis] + pixel) region.low[axis] = domain.low[axis];
    if (region.high[axis] > domain.high[axis] - pixel) region.high[axis] = domain.high[axis];
  }
  const Point size = region.size();
  const double density = std::min(frame.x / size.x, frame.y / size.y);
  const auto even = [&](double span) {
    return std::max(2 * static_cast<int>(std::lround(span * density / 2)), 2);
  };
  framing.size = {even(size.x), even(size.y)};
  return framing;
}

/// A video that is still being finished has only its pieces to show for its name.
fs::path unused_video(const std::string& stem, std::string_view extension) {
  const fs::path folder = "out";
  for (int number = 1;; ++number) {
    const VideoSetup video{.file = fmt::format("{}-{}.{}", stem, number, extension)};
    std::error_code error;
    if (!fs::exists(folder / layout::video_pieces(video).folder, error) &&
        !fs::exists(folder / video.file, error)) {
      return folder / video.file;
    }
  }
}

std::vector<std::string> shape_extensions() {
  return {".dat", ".csv", ".txt", ".png", ".svg", ".dxf", ".stl"};
}

/// The file's own, as far as that is fit for a body and for a dotted path.
std::string name_for(const Workbench& bench, const fs::path& file) {
  constexpr std::size_t longest = 64;
  std::string name = file.stem().string();
  std::ranges::replace_if(name, [](char c) { return c == '.' || c == '\\' || c == ' '; }, '_');
  if (name.size() > longest || !is_printable(name)) return bench.fresh_name("shape");
  return bench.is_taken(name) ? bench.fresh_name(name + '-', 2) : name;
}

Bounds overlap(Bounds a, Bounds b) {
  return {nearest_within(a, b.low), nearest_within(a, b.high)};
}

/// Large enough to be seen and resolved, and small enough to leave the stream a way around.
double size_for(const Workbench& bench) {
  const Grid& grid = bench.flow().grid;
  const Point box = fine_box(grid).size();
  const Point view = bench.camera.view().size();
  constexpr double fewest_cells = 16;
  const double room = std::min(box.x, box.y);
  const double seen = std::max(std::min(view.x, view.y) / 2, fewest_cells * grid.smallest_width());
  return round_step(std::min(room / 2, seen));
}

}  // namespace

fs::path unused_in_out(const std::string& stem, std::string_view extension) {
  return unused_name(fs::path("out") / stem, extension);
}

std::optional<FileRequest> request_for(Action action, Workbench& bench) {
  const fs::path scene = bench.status().file.value_or(bench.scene().stem + ".yaml");
  const std::string stem = scene.parent_path() / scene.stem();
  const Framing view = framing_within(bench, {3840, 2160});
  const auto request = [&](const char* title, std::vector<std::string> extensions,
                           const fs::path& suggestion, auto save) {
    return FileRequest{title, true, std::move(extensions), suggestion,
                       [run = &bench.run(), save](const fs::path& file) mutable {
                         save.file = file;
                         run->send(save);
                       }};
  };
  switch (action) {
    case Action::save_as:
      return request("Save the scene as it stands", {".yaml", ".yml"}, scene, command::SaveScene{});
    case Action::save_recording:
      return request("Save a replay of all that has happened", {".yaml", ".yml"},
                     stem + "-replay.yaml", command::SaveRecording{.picture = view.picture});
    case Action::save_checkpoint:
      return request("Save a checkpoint, to go on from later", {".h5"}, stem + "-checkpoint.h5",
                     command::SaveCheckpoint{.picture = view.picture});
    case Action::save_picture:
      return request("Save a picture in 4K", {".png"}, stem + ".png",
                     command::SavePicture{.framing = view});
    case Action::save_fields:
      return request("Save the fields for NumPy", {".npz"}, stem + ".npz", command::SaveFields{});
    default:
      return std::nullopt;
  }
}

void toggle_recording(Workbench& bench, RecordingFormat format) {
  if (bench.status().frames_recorded) {
    bench.run().send(command::StopRecordingFrames{});
    return;
  }
  const Point canvas = bench.camera.canvas().size() * ImGui::GetIO().DisplayFramebufferScale.x;
  const Framing view =
      framing_within(bench, {std::max(canvas.x, 1280.0), std::max(canvas.y, 720.0)});
  if (format == RecordingFormat::png) {
    bench.run().send(
        command::RecordFrames{unused_in_out(bench.scene().stem + "-frames", ""), view});
  } else {
    bench.run().send(command::RecordVideo{unused_video(bench.scene().stem, name_of(format)), view});
  }
}

fs::path save_screenshot(const Image& image, const std::string& stem) {
  fs::path file = unused_in_out(stem, ".png");
  make_folders(file.parent_path());
  write_whole(file, encode_png(image));
  return file;
}

bool is_shape_file(const fs::path& file) {
  return std::ranges::count(shape_extensions(), lower_case(file.extension().string())) > 0;
}

void add_shape_files(Workbench& bench, std::span<const fs::path> files,
                     std::optional<Point> on_screen) {
  const Bounds domain = bench.flow().grid.bounds();
  const Bounds seen = overlap(domain, bench.camera.view());
  Point at = on_screen ? bench.camera.to_scene(*on_screen) : seen.center();
  if (nearest_within(seen, at) != at) at = seen.center();
  const double size = size_for(bench);
  const std::uint64_t gesture = bench.begin_gesture();
  for (const fs::path& file : files) {
    const std::string name = name_for(bench, file);
    bench.add(name, AddFile{name, file, at, size}, gesture);
    at = nearest_within(domain, at + Point{1.25 * size, 0});
  }
}

FileRequest request_for_shape(Workbench& bench) {
  const fs::path folder = bench.status().file.value_or("").parent_path();
  return {"Add a body from a file", false, shape_extensions(), folder.empty() ? "." : folder,
          [&bench](const fs::path& file) { add_shape_files(bench, {&file, 1}, std::nullopt); }};
}

}  // namespace eddyline
