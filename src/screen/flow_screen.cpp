#include "screen/flow_screen.hpp"

#include <algorithm>
#include <utility>

#include "compute/stopwatch.hpp"

namespace eddyline {
namespace {

std::unique_ptr<CudaShare> share(const Texture& texture, int device) {
  if constexpr (EDDYLINE_CUDA != 0) {
    return share_with_cuda(texture.name(), device);
  } else {
    throw ResourceError("this build has no CUDA back end");
  }
}

/// A size of the same shape that OpenGL can hold.
Extent within(Extent size, int longest_side) {
  const std::int64_t side = std::max(size.nx, size.ny);
  if (side <= longest_side) return size;
  const auto scaled = [&](std::int64_t pixels) {
    return std::max(static_cast<int>(pixels * longest_side / side), 1);
  };
  return {scaled(size.nx), scaled(size.ny)};
}

}  // namespace

bool FlowScreen::take(LiveRun& run, const LiveStatus& status) {
  std::optional<Picture> picture = run.take_picture();
  if (!picture) return false;
  if (picture->repainted) {
    if (!picture->image.pixels.empty()) {
      upload(picture->image);
    } else if (!turn_page()) {
      return false;
    }
    if (on_cpu() && status.activity == Activity::playing) {
      budget_.painted(picture->framing.size, picture->seconds, status.steps_per_second);
    }
  }
  shown_ = std::move(picture);
  return true;
}

void FlowScreen::upload(const Image& image) {
  const Stopwatch uploading;
  if (!front_ || !front_->texture.holds(image.size)) front_ = new_page(image.size);
  front_->texture.upload(image);
  costs_.upload_seconds += uploading.seconds();
}

bool FlowScreen::turn_page() {
  const Stopwatch unmapping;
  try {
    back_->share->unmap();
  } catch (const ResourceError& error) {
    fall_back(error);
    return false;
  }
  std::swap(front_, back_);
  costs_.unmap_seconds += unmapping.seconds();
  return true;
}

void FlowScreen::order(LiveRun& run, PictureOrder order) {
  if (transfer_.interop) {
    const Extent size = order.framing.size;
    const bool outgrown = !back_ || !back_->texture.holds(size);
    if (outgrown && !run.withdraw_order()) return;
    try {
      if (outgrown) {
        back_ = new_page(size);
        back_->share = share(back_->texture, placement_.device);
      }
      const Stopwatch mapping;
      order.surface = back_->share->map();
      costs_.map_seconds += mapping.seconds();
    } catch (const ResourceError& error) {
      fall_back(error);
    }
  }
  run.order_picture(order);
}

/// It also holds what earlier ones did, so that wide and tall pictures do not take turns.
std::unique_ptr<FlowScreen::Page> FlowScreen::new_page(Extent size) {
  largest_ = {std::max(largest_.nx, size.nx), std::max(largest_.ny, size.ny)};
  ++costs_.textures_made;
  return std::make_unique<Page>(largest_);
}

void FlowScreen::fall_back(const ResourceError& error) {
  transfer_ = {.interop = false, .reason = error.what()};
  back_.reset();
  if (front_) front_->share.reset();
}

FlowScreen::FlowScreen(Placement placement)
    : placement_(std::move(placement)),
      transfer_(on_cpu() ? Transfer{.reason = "CPU back end"} : Transfer{.interop = true}) {}

bool FlowScreen::exchange(LiveRun& run, const Framing& wanted, std::optional<Point> cursor) {
  const LiveStatus status = run.status();
  const bool taken = take(run, status);
  // A first call to CUDA from this thread would wait while the solver's wakes the driver.
  const bool too_early = transfer_.interop && status.activity == Activity::starting;
  if (too_early || wanted.size.nx < 1 || wanted.size.ny < 1) return taken;

  Extent size = within(wanted.size, longest_side_);
  if (status.activity == Activity::playing) size = budget_.afford(size);
  order(run, {.framing = {wanted.picture, size}, .cursor = cursor});
  return taken;
}

void FlowScreen::draw(const Backdrop& backdrop) const {
  std::optional<Compositor::Layer> layer;
  if (const std::optional<Picture>& picture = shown_) {
    layer = {&front_->texture, picture->framing.size,
             picture->framing.picture.region.value_or(picture->scene->setup.flow.grid.bounds())};
  }
  compositor_.draw(backdrop, layer);
}

}  // namespace eddyline
