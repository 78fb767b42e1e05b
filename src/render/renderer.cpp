#include "render/renderer.hpp"

#include <optional>
#include <type_traits>
#include <variant>

#include "compute/errors.hpp"
#include "render/auto_range.hpp"
#include "render/canvas.hpp"

namespace eddyline {
namespace {

template <class Backend, class Real>
std::unique_ptr<Canvas> canvas_for(const SnapshotOn<Backend, Real>& first, const Subject& subject) {
  if constexpr (std::is_same_v<Backend, Cuda> && EDDYLINE_CUDA == 0) {
    throw ResourceError("this build has no CUDA back end");
  } else {
    return make_canvas(first, subject);
  }
}

}  // namespace

struct Renderer::State {
  Subject subject;
  std::optional<AutoRange> auto_range;
  ValueRange range;
  std::unique_ptr<Canvas> canvas;  // made once the first snapshot has told the back end
};

Renderer::Renderer(const Setup& setup, const PictureSetup& picture)
    : state_(std::make_unique<State>()) {
  state_->subject = {picture.quantity, viewport_of(picture, setup.flow.grid),
                     palette_of(picture.colormap, picture.quantity)};
  if (picture.range) {
    state_->range = *picture.range;
  } else {
    state_->auto_range.emplace(setup, picture.quantity);
  }
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Extent Renderer::size() const {
  return state_->subject.viewport.size;
}

Image Renderer::render(const Snapshot& snapshot) {
  State& state = *state_;
  if (!state.canvas) {
    state.canvas =
        std::visit([&](const auto& first) { return canvas_for(first, state.subject); }, snapshot);
  }
  if (state.auto_range) {
    const double time = std::visit([](const auto& flow) { return flow.time; }, snapshot);
    state.range = state.auto_range->next(time, state.canvas->survey(snapshot));
  }
  return state.canvas->paint(snapshot, state.range);
}

ValueRange Renderer::range() const {
  return state_->range;
}

}  // namespace eddyline
