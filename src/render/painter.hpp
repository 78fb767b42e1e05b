// Paints a picture's layers, from the bottom: the field or a plain ground, dye, ink, and bodies.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "render/arrows.hpp"
#include "render/canvas.hpp"
#include "render/coverage.hpp"
#include "render/dye_layer.hpp"
#include "render/field_layer.hpp"
#include "render/streamlines.hpp"
#include "render/trails.hpp"

namespace eddyline {

/// Where a picture goes: to a CUDA surface if there is one, and else to memory.
struct Target {
  FieldView<Rgba> pixels;
  std::uint64_t surface = 0;

  EDDY_KERNEL void write(Index pixel, Rgba color) const {
#ifdef __CUDA_ARCH__
    if (surface != 0) {
      surf2Dwrite(make_uchar4(color.r, color.g, color.b, color.a), surface,
                  pixel.i * static_cast<int>(sizeof(Rgba)), pixel.j, cudaBoundaryModeZero);
      return;
    }
#endif
    pixels(pixel) = color;
  }
};

struct ShadePixels {
  PerAxis<const Footprint*> footprints;  ///< Of the flow's cells.
  FieldLayer field;                      ///< With no shades, the ground shows.
  DyeLayer dye;
  InkLayer ink;
  BodyLayer bodies;
  Rgba ground;
  Rgba body;
  Rgba background;
  Target target;

  EDDY_KERNEL void operator()(Index pixel) const { target.write(pixel, color_of(pixel)); }

 private:
  [[nodiscard]] EDDY_KERNEL Rgba color_of(Index pixel) const {
    const int mark = ink.take(pixel);
    if (footprints.y[pixel.j].count == 0 || footprints.x[pixel.i].count == 0) return background;
    Rgba fluid = ground;
    if (field.shades != nullptr && !field.shade(pixel, fluid)) return body;
    fluid = ink.over(mark, dye.over(pixel, fluid));

    const std::uint8_t coverage = bodies.at(pixel);
    if (coverage == 0) return fluid;
    const float share = static_cast<float>(coverage) / full_coverage;
    return {mixed(fluid.r, body.r, share), mixed(fluid.g, body.g, share),
            mixed(fluid.b, body.b, share)};
  }

  /// Mixes light, which is about the square of an sRGB level. Mixing levels makes edges look ropy.
  EDDY_KERNEL static std::uint8_t mixed(float from, float to, float share) {
    return static_cast<std::uint8_t>(
        std::rint(std::sqrt((1 - share) * square(from) + share * square(to))));
  }
};

/// It redoes only what has changed since the last picture.
template <class Backend>
class Painter {
 public:
  /// Queues the kernels that fill the target, which has the viewport's size.
  template <class Real>
  void paint(const SnapshotOn<Backend, Real>& snapshot, const Subject& subject, ValueRange range,
             const Target& target) {
    Backend& backend = *snapshot.backend;
    const Viewport& viewport = subject.viewport;
    const Palette& palette = subject.palette;
    aim(snapshot, viewport);

    ShadePixels shade{
        .footprints = {resampling_[Axis::x].footprints, resampling_[Axis::y].footprints},
        .bodies = bodies_,
        .ground = palette.ground,
        .body = palette.body,
        .background = palette.background,
        .target = target};
    if (subject.quantity != Quantity::dye) shade.field = paint_field(snapshot, subject, range);
    if (subject.quantity == Quantity::dye || subject.overlays.dye) {
      shade.dye = dye_.paint(backend, snapshot.markers.dye, grid_, viewport, palette.light);
    }
    shade.ink = draw_lines(snapshot, subject);
    backend.for_each(box_of(viewport.size), shade);
  }

 private:
  template <class Real>
  void aim(const SnapshotOn<Backend, Real>& snapshot, const Viewport& viewport) {
    if (revision_ == snapshot.revision && viewport == viewport_) return;
    // Should this throw, the next picture does it all again.
    const bool was_aimed = std::exchange(revision_, std::nullopt).has_value();
    if (!was_aimed || viewport != viewport_ || *snapshot.grid != grid_) {
      viewport_ = viewport;
      grid_ = *snapshot.grid;
      resampling_.aim(*snapshot.backend, grid_, viewport);
      dye_.forget_aim();
      streamlines_.forget_aim();
    }
    bodies_ = body_painter_.paint(*snapshot.backend, Solids(*snapshot.bodies, grid_), viewport);
    revision_ = snapshot.revision;
  }

  template <class Real>
  FieldLayer paint_field(const SnapshotOn<Backend, Real>& snapshot, const Subject& subject,
                         ValueRange range) {
    Backend& backend = *snapshot.backend;
    if (subject.palette.shades != shades_) {
      held_shades_ = stored_shades_.hold(backend, subject.palette.shades);
      shades_ = subject.palette.shades;
    }
    const FieldView<FluidSum> sums = sums_.over(backend, resampling_.row_sums());
    backend.for_each(resampling_.row_sums(),
                     ResampleRows<Real>{snapshot.fields, grid_.extent(), subject.quantity,
                                        static_cast<Real>(range.low),
                                        static_cast<Real>(1 / (range.high - range.low)),
                                        resampling_[Axis::x], sums});
    return {sums, resampling_[Axis::y], held_shades_};
  }

  template <class Real>
  InkLayer draw_lines(const SnapshotOn<Backend, Real>& snapshot, const Subject& subject) {
    Backend& backend = *snapshot.backend;
    const Overlays& overlays = subject.overlays;
    const MarkerViews<Real>& markers = snapshot.markers;
    const Box domain = viewport_.pixels_over(grid_.bounds());
    if (domain.empty() || !(overlays.streamlines || overlays.tracers || overlays.arrows)) return {};

    const InkSheet sheet{domain, marks_.over(backend, box_of(viewport_.size))};
    if (overlays.streamlines) {
      streamlines_.draw(backend, *overlays.streamlines, markers, grid_, viewport_, sheet);
    }
    if (overlays.tracers) {
      draw_trails(backend, *overlays.tracers, markers.tracers, markers.speed, grid_, viewport_,
                  sheet);
    }
    if (overlays.arrows) draw_arrows(backend, *overlays.arrows, markers, grid_, viewport_, sheet);
    return {sheet.marks, true, subject.palette.light};
  }

  std::optional<std::uint64_t> revision_;
  Viewport viewport_;
  Grid grid_;
  StoredResampling<Backend> resampling_;
  Scratch<FluidSum, Backend> sums_;
  std::vector<Rgba> shades_;
  Scratch<Rgba, Backend> stored_shades_;
  const Rgba* held_shades_ = nullptr;
  BodyPainter<Backend> body_painter_;
  BodyLayer bodies_;
  DyePainter<Backend> dye_;
  StreamlinePainter<Backend> streamlines_;
  Scratch<int, Backend> marks_;  // all zeros between pictures
};

}  // namespace eddyline
