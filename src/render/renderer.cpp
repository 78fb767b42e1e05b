#include "render/renderer.hpp"

#include <numeric>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <variant>

#include "compute/errors.hpp"
#include "setup/derived/focus.hpp"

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

Quantity contoured(const PictureSetup& picture) {
  const Quantity own = has_values(picture.quantity) ? picture.quantity : Quantity::vorticity;
  return picture.overlays.contours ? picture.overlays.contours->quantity.value_or(own) : own;
}

/// In the middles of equal parts of the range. So an even count keeps clear of the middle of the
/// range, where calm fluid would draw its noise.
std::vector<double> levels_over(ValueRange range, int count) {
  std::vector<double> levels(count);
  for (int n = 0; n < count; ++n) {
    levels[n] = std::midpoint(range.low, range.high) +
                (range.high - range.low) * (2 * n + 1 - count) / (2 * count);
  }
  return levels;
}

double level_of(Quantity quantity, const Snapshot& snapshot) {
  const Levels& levels = levels_of(snapshot);
  if (const auto scalar = scalar_of(quantity)) return levels.of_scalar(*scalar);
  return quantity == Quantity::pressure ? levels.pressure : 0;
}

/// In the terms of the snapshot's own values, which lack their levels.
Subject less_levels(Subject subject, const Snapshot& snapshot) {
  const auto lowered = [](ValueRange range, double by) {
    return ValueRange{range.low - by, range.high - by};
  };
  subject.range = lowered(subject.range, level_of(subject.quantity, snapshot));
  const double level = level_of(subject.contours.quantity, snapshot);
  subject.contours.range = lowered(subject.contours.range, level);
  for (double& value : subject.contours.levels) value -= level;
  return subject;
}

/// The part of an axisymmetric domain that a region shows, in either half.
Bounds folded_to_radii(Bounds region) {
  return {{region.low.x, std::max({region.low.y, -region.high.y, 0.0})},
          {region.high.x, std::max(region.high.y, -region.low.y)}};
}

/// A window has no use for transparency.
Background in_window(const Background& background) {
  return background.transparent ? Background{} : background;
}

}  // namespace

/// Brings all up to date for a picture of this snapshot.
void Renderer::prepare(const Snapshot& snapshot) {
  if (!canvas_) canvas_ = std::visit([](const auto& first) { return canvas_for(first); }, snapshot);
  const Moment now = moment_of(snapshot);
  if (live_ && !picture_.region)
    subject_.viewport.region = now.grid->with_both_halves(now.grid->bounds());
  if (picture_.range) {
    subject_.range = *picture_.range;
  } else if (has_values(picture_.quantity)) {
    subject_.range = follow(field_range_, picture_.quantity, snapshot);
  } else {
    subject_.range = {0, 1};
  }
  subject_.contours = picture_.overlays.contours ? contours_of(snapshot) : ContourLevels{};
  if (captions_) {
    const bool on_bar = subject_.contours.quantity == picture_.quantity;
    subject_.captions = captions_->at(now.time, subject_.range,
                                      on_bar ? subject_.contours.levels : std::vector<double>{});
  }
}

ContourLevels Renderer::contours_of(const Snapshot& snapshot) {
  const ContourSetup& setup = *picture_.overlays.contours;
  ContourLevels contours{contoured(picture_), setup.range.value_or(subject_.range), setup.levels};
  if (!setup.range && contours.quantity != picture_.quantity) {
    contours.range = follow(contour_range_, contours.quantity, snapshot);
  }
  if (contours.levels.empty()) contours.levels = levels_over(contours.range, setup.count);
  return contours;
}

ValueRange Renderer::follow(FollowedRange& range, Quantity quantity, const Snapshot& snapshot) {
  const Moment now = moment_of(snapshot);
  const bool quick = live_ && range.automatic;
  if (quick && now.time == range.time && now.revision == range.revision) return range.last;
  if (!range.automatic) range.automatic.emplace(first_setup_, quantity);
  if (now.setup != nullptr) range.automatic->follow(*now.setup);
  if (live_) range.automatic->shorten_memory();
  Bounds region = subject_.viewport.region;
  if (quick || (live_ && !now.grid->uniform())) {
    region = now.setup != nullptr ? focus_of(*now.setup) : now.grid->bounds();
  }
  if (now.grid->axisymmetric) region = folded_to_radii(region);
  range.last = range.automatic->next(
      now.time, canvas_->survey(snapshot, quantity, region, quick ? quick_survey : full_survey),
      level_of(quantity, snapshot));
  range.time = now.time;
  range.revision = now.revision;
  return range.last;
}

Renderer::Renderer(const Setup& setup, const PictureSetup& picture, const Schedule& schedule)
    : first_setup_{.flow = setup.flow, .reference = setup.reference}, picture_(picture) {
  subject_ = {.quantity = picture.quantity,
              .viewport = viewport_of(picture, setup.flow.grid),
              .palette = palette_of(picture.colormap, picture.quantity, picture.background),
              .overlays = picture.overlays,
              .ink = picture.ink,
              .range = picture.range.value_or(ValueRange{})};
  captions_.emplace(setup, picture, schedule, subject_.palette, subject_.viewport.size);
  subject_.page = captions_->page();
}

void Renderer::aim(const PictureSetup& picture, Extent size) {
  const PictureSetup& last = picture_;
  subject_.viewport = viewport_of(picture.region.value_or(subject_.viewport.region), size);
  if (!live_ || picture.quantity != last.quantity || picture.colormap != last.colormap ||
      picture.background != last.background) {
    subject_.palette =
        palette_of(picture.colormap, picture.quantity, in_window(picture.background));
  }
  if (picture.quantity != last.quantity || picture.range) field_range_ = {};
  if (contoured(picture) != contoured(last)) contour_range_ = {};
  subject_.quantity = picture.quantity;
  subject_.overlays = picture.overlays;
  subject_.ink = picture.ink;
  subject_.page = {size, 0, size.ny};
  subject_.captions.clear();
  captions_.reset();
  picture_ = picture;
  live_ = true;
}

Image Renderer::render(const Snapshot& snapshot) {
  prepare(snapshot);
  return canvas_->paint(snapshot, less_levels(subject_, snapshot));
}

void Renderer::render_into(const Snapshot& snapshot, std::uint64_t cuda_surface) {
  const bool on_gpu = std::holds_alternative<SnapshotOn<Cuda, float>>(snapshot) ||
                      std::holds_alternative<SnapshotOn<Cuda, double>>(snapshot);
  if (!on_gpu || cuda_surface == 0) {
    throw std::invalid_argument("render_into needs a snapshot on a GPU, and a surface");
  }
  prepare(snapshot);
  canvas_->paint_into(snapshot, less_levels(subject_, snapshot), cuda_surface);
}

void Renderer::archive(const Archive& to) {
  const auto keep = [&](std::string_view name, std::optional<AutoRange>& range, Quantity quantity) {
    if (to.restoring() && to.has(name)) range.emplace(first_setup_, quantity);
    if (range) to(name, *range);
  };
  keep("range", field_range_.automatic, picture_.quantity);
  // A resumed run may draw contours of another quantity.
  const Quantity quantity = contoured(picture_);
  Quantity saved = quantity;
  to("contour_field", saved);
  if (saved == quantity) keep("contour_range", contour_range_.automatic, quantity);
}

}  // namespace eddyline
