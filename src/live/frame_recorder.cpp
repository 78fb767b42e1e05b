#include "live/frame_recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "live/order_painter.hpp"
#include "output/file.hpp"
#include "output/png.hpp"

namespace eddyline {

FrameRecorder::FrameRecorder(const std::filesystem::path& folder, Framing framing, double interval,
                             int threads)
    : files_{folder, ".png"}, framing_(std::move(framing)), interval_(interval), queue_(threads) {
  make_folders(folder);
  std::error_code error;
  if (!std::filesystem::is_empty(folder, error)) {
    throw InputError(
        fmt::format("'{}' is not empty; frames need a new or empty folder", folder.string()));
  }
}

double FrameRecorder::interval_for(double pace, double dt) {
  constexpr double frames_per_second = 30;
  return dt * std::max(std::round(pace / frames_per_second / dt), 1.0);
}

void FrameRecorder::follow(Simulation& simulation) {
  const StepReport& report = simulation.report();
  if (!renderer_) {
    renderer_ = renderer_for(*simulation.setup(), framing_);
    next_ = report.time;
  }
  const double reach = report.time + report.dt / 2;
  if (reach < next_) return;
  next_ += interval_ * (std::floor((reach - next_) / interval_) + 1);

  const Image image = renderer_->render(simulation.snapshot());
  queue_.push(image.pixels.size_bytes(),
              [image, path = files_.at(count_)] { write_whole(path, encode_png(image)); });
  ++count_;
}

}  // namespace eddyline
