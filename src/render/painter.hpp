// Paints a picture's layers, from the bottom: the field or a plain ground, dye, ink, and bodies.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "render/arrows.hpp"
#include "render/canvas.hpp"
#include "render/coverage.hpp"
#include "render/dye_layer.hpp"
#include "render/field_layer.hpp"
#include "render/streamlines.hpp"
#include "render/trails.hpp"

namespace eddyline {

/// It redoes only what has changed since the last picture.
template <class Backend>
class Painter {
 public:
  /// Queues the kernels that fill `pixels`, which has the viewport's size.
  template <class Real>
  void paint(const SnapshotOn<Backend, Real>& snapshot, const Subject& subject, ValueRange range,
             FieldView<Pixel> pixels) {
    Backend& backend = *snapshot.backend;
    const Palette& palette = subject.palette;
    aim(snapshot, subject.viewport);

    const Box domain = resampling_.pixels();
    if (const Box all = box_of(viewport_.size); domain != all) {
      backend.for_each(all, FillPixels{pixel_of(palette.background), pixels});
    }
    if (domain.empty()) return;
    if (subject.quantity == Quantity::dye) {
      backend.for_each(domain, FillPixels{pixel_of(palette.ground), pixels});
    } else {
      field_.paint(snapshot, subject.quantity, palette, range, resampling_, pixels);
    }
    if (subject.quantity == Quantity::dye || subject.overlays.dye) {
      dye_.paint(backend, snapshot.markers.dye, grid_, viewport_, palette.light, pixels);
    }
    draw_lines(snapshot, subject, pixels);
    bodies_.paint(backend, palette.body, pixels);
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
    bodies_.aim(*snapshot.backend, Solids(*snapshot.bodies, grid_), viewport, resampling_.pixels());
    revision_ = snapshot.revision;
  }

  template <class Real>
  void draw_lines(const SnapshotOn<Backend, Real>& snapshot, const Subject& subject,
                  FieldView<Pixel> pixels) {
    Backend& backend = *snapshot.backend;
    const Overlays& overlays = subject.overlays;
    const MarkerViews<Real>& markers = snapshot.markers;
    if (!overlays.streamlines && !overlays.tracers && !overlays.arrows) return;

    const InkSheet<MarkOn<Backend>> sheet{resampling_.pixels(),
                                          marks_.over(backend, box_of(viewport_.size))};
    if (overlays.streamlines) {
      streamlines_.draw(backend, *overlays.streamlines, markers, grid_, viewport_, sheet);
    }
    if (overlays.tracers) {
      draw_trails(backend, *overlays.tracers, markers.tracers, markers.speed, grid_, viewport_,
                  sheet);
    }
    if (overlays.arrows) draw_arrows(backend, *overlays.arrows, markers, grid_, viewport_, sheet);
    backend.for_each(sheet.box,
                     LayInk<MarkOn<Backend>>{sheet.marks, turning_luma(subject), pixels});
  }

  /// Ink keeps to one shade except at the far end of the colour map. The cores of vortices are too
  /// small to need the other, which would only blot them.
  static float turning_luma(const Subject& subject) {
    if (subject.quantity == Quantity::vorticity) return subject.palette.light ? 0 : 300;
    return subject.palette.light ? 55 : 212;
  }

  std::optional<std::uint64_t> revision_;
  Viewport viewport_;
  Grid grid_;
  StoredResampling<Backend> resampling_;
  FieldPainter<Backend> field_;
  BodyPainter<Backend> bodies_;
  DyePainter<Backend> dye_;
  StreamlinePainter<Backend> streamlines_;
  Scratch<MarkOn<Backend>, Backend> marks_;  // all zeros between pictures
};

}  // namespace eddyline
