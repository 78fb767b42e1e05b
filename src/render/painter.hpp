// Paints a picture's layers, from the bottom: the field or a plain ground, streaks, dye, contours,
// the grid, other ink, zones, bodies, and captions.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "render/canvas.hpp"
#include "render/layers/arrows.hpp"
#include "render/layers/contour_lines.hpp"
#include "render/layers/coverage.hpp"
#include "render/layers/dye_layer.hpp"
#include "render/layers/field_layer.hpp"
#include "render/layers/grid_lines.hpp"
#include "render/layers/lic.hpp"
#include "render/layers/sprite_layer.hpp"
#include "render/layers/streamlines.hpp"
#include "render/layers/trails.hpp"
#include "render/sampling/derived_fields.hpp"
#include "setup/setup.hpp"

namespace eddyline {

/// All layers but the captions. It redoes only what has changed since the last picture.
template <class Backend, class Real>
class FlowPainter {
 public:
  using Flow = SnapshotOn<Backend, Real>;

  /// A snapshot that holds a quantity, until the next call.
  Flow with(Quantity quantity, const Flow& snapshot) { return derived_.with(quantity, snapshot); }

  /// Queues the kernels that fill the pixels which show the domain, and if it `clears` the rest.
  void paint(const Flow& snapshot, const Subject& subject, bool clears, FieldView<Pixel> pixels) {
    Backend& backend = *snapshot.backend;
    const Palette& palette = subject.palette;
    const Overlays& overlays = subject.overlays;
    aim(snapshot, subject.viewport, subject.quantity);

    const Box domain = resampling_.pixels();
    if (const Box all = box_of(viewport_.size); clears && domain != all) {
      backend.for_each(all, FillPixels{pixel_of(palette.background), pixels});
    }
    if (domain.empty()) return;
    const Flow shown = with(subject.quantity, snapshot);
    if (has_values(subject.quantity)) {
      field_.paint(backend, values_.row_sums(shown, subject.quantity, subject.range, resampling_),
                   palette, resampling_, pixels);
    } else {
      backend.for_each(domain, FillPixels{pixel_of(palette.ground), pixels});
    }
    if (overlays.lic) lic_.paint(snapshot, subject, values_, domain, streak_ink(subject), pixels);
    if (subject.quantity == Quantity::dye || overlays.dye) {
      dye_.paint(backend, snapshot.markers.dye, grid_, viewport_, palette, pixels);
    }
    if (overlays.contours) {
      const Quantity quantity = subject.contours.quantity;
      contours_.draw(quantity == subject.quantity ? shown : with(quantity, snapshot), subject,
                     values_, resampling_, pen_of(subject, overlays.contours->color), pixels);
    }
    if (overlays.grid) {
      grid_lines_.draw(backend, *overlays.grid, grid_, viewport_, domain,
                       pen_of(subject, overlays.grid->color), pixels);
    }
    draw_lines(snapshot, subject, pixels);
    zones_.paint(backend, palette.body, pixels, zone_opacity);
    conductors_.paint(backend, palette.body, pixels);
    bodies_.paint(backend, palette.body, pixels);
  }

 private:
  void aim(const Flow& snapshot, const Viewport& viewport, Quantity quantity) {
    const auto* conductors = conductors_of(quantity, snapshot);
    const auto conducted = conductors != nullptr ? std::optional(quantity) : std::nullopt;
    if (revision_ == snapshot.revision && viewport == viewport_ && conducted == conducted_) return;
    // Should this throw, the next picture does it all again.
    const bool was_aimed = std::exchange(revision_, std::nullopt).has_value();
    if (!was_aimed || viewport != viewport_ || *snapshot.grid != grid_) {
      viewport_ = viewport;
      grid_ = *snapshot.grid;
      resampling_.aim(*snapshot.backend, grid_, viewport);
      lic_.forget_aim();
      dye_.forget_aim();
      grid_lines_.forget_aim();
      streamlines_.forget_aim();
    }
    std::vector<Body> filled;
    std::vector<Body> outlined;
    for (const Body& body : *snapshot.bodies)
      (conductors != nullptr && conductors->contains(body.name) ? outlined : filled)
          .push_back(body);
    bodies_.aim(*snapshot.backend, Solids(filled, grid_), viewport, resampling_.pixels());
    conductors_.aim(*snapshot.backend, Solids(outlined, grid_), viewport, resampling_.pixels(),
                    true);
    conducted_ = conducted;
    zones_.aim(*snapshot.backend,
               Solids(snapshot.setup ? regions_of(snapshot.setup->flow.zones) : std::vector<Body>{},
                      grid_),
               viewport, resampling_.pixels());
    revision_ = snapshot.revision;
  }

  void draw_lines(const Flow& snapshot, const Subject& subject, FieldView<Pixel> pixels) {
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
    backend.for_each(sheet.box, LayInk<MarkOn<Backend>>{sheet.marks, pen_of(subject), pixels});
  }

  static Pen pen_of(const Subject& subject, std::optional<Color> color = {}) {
    if (!color) color = subject.ink;
    if (color) {
      const Pixel ink = pixel_of(opaque(*color));
      return {ink, ink, ink};
    }
    return {pixel_of(light_ink), pixel_of(dark_ink), pixel_of(subject.palette.text),
            turning_luma(subject)};
  }

  /// Ink keeps to one shade except at the far end of the colour map. The cores of vortices are too
  /// small to need the other, which would only blot them, and streaks would speckle a line with
  /// both.
  static float turning_luma(const Subject& subject) {
    if (subject.quantity == Quantity::vorticity || subject.overlays.lic) {
      return subject.palette.light ? 0 : 300;
    }
    return subject.palette.light ? 55 : 212;
  }

  static Pixel streak_ink(const Subject& subject) {
    const Pen pen = pen_of(subject);
    if (subject.palette.transparent) return pen.on_clear;
    return subject.palette.light ? pen.on_light : pen.on_dark;
  }

  std::optional<std::uint64_t> revision_;
  std::optional<Quantity> conducted_;  // that for which conductors are only outlined
  Viewport viewport_;
  Grid grid_;
  StoredResampling<Backend> resampling_;
  DerivedFields<Backend, Real> derived_;
  PixelValues<Backend> values_;
  FieldPainter<Backend> field_;
  LicPainter<Backend> lic_;
  DyePainter<Backend> dye_;
  GridPainter<Backend> grid_lines_;
  ContourPainter<Backend> contours_;
  StreamlinePainter<Backend> streamlines_;
  Scratch<MarkOn<Backend>, Backend> marks_;  // all zeros between pictures
  BodyPainter<Backend> bodies_;
  BodyPainter<Backend> conductors_;
  BodyPainter<Backend> zones_;
};

template <class Backend, class Real>
class Painter {
 public:
  using Flow = SnapshotOn<Backend, Real>;

  /// Queues the kernels that fill `pixels`, which has the page's size.
  void paint(const Flow& snapshot, const Subject& subject, FieldView<Pixel> pixels) {
    Backend& backend = *snapshot.backend;
    const Sheet& page = subject.page;
    for (const Box band : {box_of({page.size.nx, page.flow_begin}),
                           Box{{0, page.flow_end}, {page.size.nx, page.size.ny}}}) {
      if (!band.empty()) backend.for_each(band, FillPixels{pixel_of(subject.palette.page), pixels});
    }
    const auto pitch = static_cast<std::ptrdiff_t>(pixels.pitch_bytes() / sizeof(Pixel));
    flow_.paint(snapshot, subject, true, {&pixels(0, page.flow_begin), pitch});
    if (const Bounds region = subject.viewport.region;
        snapshot.grid->axisymmetric && region.low.y < 0) {
      // What lies below the axis is a view of the flow above it, painted from the last row up.
      Subject image = subject;
      image.viewport.region = {{region.low.x, -region.high.y}, {region.high.x, -region.low.y}};
      mirror_image_.paint(snapshot, image, false, {&pixels(0, page.flow_end - 1), -pitch});
    }
    captions_.paint(backend, subject.captions, page.size, pixels);
  }

  /// As in FlowPainter.
  Flow with(Quantity quantity, const Flow& snapshot) { return flow_.with(quantity, snapshot); }

 private:
  FlowPainter<Backend, Real> flow_;
  FlowPainter<Backend, Real> mirror_image_;
  SpritePainter<Backend> captions_;
};

}  // namespace eddyline
