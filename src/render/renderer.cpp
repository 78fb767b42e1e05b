#include "render/renderer.hpp"

#include <optional>
#include <stdexcept>
#include <type_traits>
#include <variant>

#include "compute/errors.hpp"
#include "render/auto_range.hpp"
#include "render/canvas.hpp"
#include "simulation/focus.hpp"

namespace eddyline {
namespace {

template <class Backend, class Real>
std::unique_ptr<Canvas> canvas_for(const SnapshotOn<Backend, Real>& /*first*/) {
  if constexpr (std::is_same_v<Backend, Cuda> && EDDYLINE_CUDA == 0) {
    throw ResourceError("this build has no CUDA back end");
  } else {
    return make_canvas<Backend, Real>();
  }
}

/// What is the same in a snapshot on any back end.
struct Moment {
  double time = 0;
  std::uint64_t revision = 0;
  const Grid* grid = nullptr;
  const Setup* setup = nullptr;
};

Moment moment_of(const Snapshot& snapshot) {
  return std::visit(
      [](const auto& flow) { return Moment{flow.time, flow.revision, flow.grid, flow.setup}; },
      snapshot);
}

}  // namespace

struct Renderer::State {
  /// Brings all up to date for a picture of this snapshot.
  void prepare(const Snapshot& snapshot) {
    if (!canvas) canvas = std::visit([](const auto& first) { return canvas_for(first); }, snapshot);
    const Moment now = moment_of(snapshot);
    if (live && !picture.region) subject.viewport.region = now.grid->bounds();
    if (picture.range) {
      range = *picture.range;
    } else if (picture.quantity == Quantity::dye) {
      range = {0, 1};
    } else if (!live || !auto_range || now.time != surveyed.time ||
               now.revision != surveyed.revision) {
      survey(snapshot, now);
    }
  }

  void survey(const Snapshot& snapshot, const Moment& now) {
    const bool quick = live && auto_range;
    if (!auto_range) auto_range.emplace(first_setup, picture.quantity);
    if (now.setup != nullptr) auto_range->follow(*now.setup);
    if (live) auto_range->shorten_memory();
    Bounds region = subject.viewport.region;
    if (quick || (live && !now.grid->uniform())) {
      region = now.setup != nullptr ? focus_of(*now.setup) : now.grid->bounds();
    }
    range = auto_range->next(now.time, canvas->survey(snapshot, picture.quantity, region,
                                                      quick ? quick_survey : full_survey));
    surveyed = now;
  }

  Setup first_setup;
  PictureSetup picture;
  Subject subject;
  bool live = false;
  std::optional<AutoRange> auto_range;
  Moment surveyed;
  ValueRange range;
  std::unique_ptr<Canvas> canvas;  // made once the first snapshot has told the back end
};

Renderer::Renderer(const Setup& setup, const PictureSetup& picture, const Schedule& /*schedule*/)
    : state_(std::make_unique<State>()) {
  state_->first_setup = {.flow = setup.flow, .reference = setup.reference};
  state_->picture = picture;
  state_->subject = {picture.quantity, viewport_of(picture, setup.flow.grid),
                     palette_of(picture.colormap, picture.quantity), picture.overlays};
  state_->range = picture.range.value_or(ValueRange{});
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::aim(const PictureSetup& picture, Extent size) {
  State& state = *state_;
  state.subject.viewport =
      viewport_of(picture.region.value_or(state.subject.viewport.region), size);
  if (picture.quantity != state.picture.quantity || picture.colormap != state.picture.colormap) {
    state.subject.palette = palette_of(picture.colormap, picture.quantity);
  }
  if (picture.quantity != state.picture.quantity || picture.range) state.auto_range.reset();
  state.subject.quantity = picture.quantity;
  state.subject.overlays = picture.overlays;
  state.picture = picture;
  state.live = true;
}

Extent Renderer::size() const {
  return state_->subject.viewport.size;
}

Image Renderer::render(const Snapshot& snapshot) {
  state_->prepare(snapshot);
  return state_->canvas->paint(snapshot, state_->subject, state_->range);
}

void Renderer::render_into(const Snapshot& snapshot, std::uint64_t cuda_surface) {
  const bool on_gpu = std::holds_alternative<SnapshotOn<Cuda, float>>(snapshot) ||
                      std::holds_alternative<SnapshotOn<Cuda, double>>(snapshot);
  if (!on_gpu || cuda_surface == 0) {
    throw std::invalid_argument("render_into needs a snapshot on a GPU, and a surface");
  }
  state_->prepare(snapshot);
  state_->canvas->paint_into(snapshot, state_->subject, state_->range, cuda_surface);
}

void Renderer::archive(const Archive& to) {
  State& state = *state_;
  if (to.restoring() && to.has("range")) {
    state.auto_range.emplace(state.first_setup, state.picture.quantity);
  }
  if (state.auto_range) to("range", *state.auto_range);
}

ValueRange Renderer::range() const {
  return state_->range;
}

}  // namespace eddyline
