#include "viewer/exports.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "output/file.hpp"
#include "output/layout.hpp"
#include "output/png.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// The part of the domain in view, as large as fits the frame, in the even sizes that video needs.
Framing framing_within(const Workbench& bench, Point frame) {
  Framing framing = bench.camera.framing(bench.themed_picture(), 1);
  Bounds& region = *framing.picture.region;
  const Bounds domain = bench.flow().grid.bounds();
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

}  // namespace

fs::path unused_in_out(const std::string& stem, std::string_view extension) {
  return unused_name(fs::path("out") / stem, extension);
}

std::optional<FileRequest> request_for(Action action, Workbench& bench) {
  const fs::path scene = bench.status().file.value_or(bench.scene().stem + ".yaml");
  const fs::path stem = scene.parent_path() / scene.stem();
  const auto beside_scene = [&](const char* ending) { return fs::path(stem) += ending; };
  const Framing view = framing_within(bench, {3840, 2160});
  LiveRun* run = &bench.run();
  switch (action) {
    case Action::save_as:
      return FileRequest{
          "Save the scene as it stands", true, {".yaml", ".yml"}, scene, [=](const fs::path& file) {
            run->save_scene(file);
          }};
    case Action::save_recording:
      return FileRequest{"Save a replay of all that has happened",
                         true,
                         {".yaml", ".yml"},
                         beside_scene("-replay.yaml"),
                         [=](const fs::path& file) { run->save_recording(file, view.picture); }};
    case Action::save_checkpoint:
      return FileRequest{"Save a checkpoint, to go on from later",
                         true,
                         {".h5"},
                         beside_scene("-checkpoint.h5"),
                         [=](const fs::path& file) { run->save_checkpoint(file, view.picture); }};
    case Action::save_picture:
      return FileRequest{
          "Save a picture in 4K", true, {".png"}, beside_scene(".png"), [=](const fs::path& file) {
            run->save_picture(file, view);
          }};
    case Action::save_fields:
      return FileRequest{"Save the fields for NumPy",
                         true,
                         {".npz"},
                         beside_scene(".npz"),
                         [=](const fs::path& file) { run->save_fields(file); }};
    default:
      return std::nullopt;
  }
}

void toggle_recording(Workbench& bench, RecordingFormat format) {
  if (bench.status().frames_recorded) {
    bench.run().stop_recording_frames();
    return;
  }
  const Point canvas = bench.camera.canvas().size() * ImGui::GetIO().DisplayFramebufferScale.x;
  const Framing view =
      framing_within(bench, {std::max(canvas.x, 1280.0), std::max(canvas.y, 720.0)});
  if (format == RecordingFormat::png) {
    bench.run().record_frames(unused_in_out(bench.scene().stem + "-frames", ""), view);
  } else {
    bench.run().record_video(unused_video(bench.scene().stem, name_of(format)), view);
  }
}

fs::path save_screenshot(const Image& image, const std::string& stem) {
  fs::path file = unused_in_out(stem, ".png");
  make_folders(file.parent_path());
  write_whole(file, encode_png(image));
  return file;
}

}  // namespace eddyline
