// A drawing as librsvg renders it on white paper.
#pragma once

#include <cairo.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compute/box.hpp"
#include "grid/point.hpp"

namespace eddyline {

/// How far the weakest of red, green and blue falls short of 255. From this on it is under 95%.
inline constexpr int least_solid_darkness = 13;

/// Pixels over a part of the drawing's plane, with y down.
struct Lattice {
  Bounds frame;
  Extent size;

  /// With about so many square pixels.
  static Lattice over(Bounds frame, double pixels);

  [[nodiscard]] Point pixel() const { return {frame.size().x / size.nx, frame.size().y / size.ny}; }
  /// From a place that is counted in pixels.
  [[nodiscard]] Point point(Point place) const;
  /// The pixels that lie wholly or partly within bounds.
  [[nodiscard]] Box pixels_in(Bounds bounds) const;
  [[nodiscard]] Bounds bounds_of(Box pixels) const;
};

enum class Pass {
  trial,   ///< To learn what is drawn, from cairo_hooks().
  survey,  ///< Anti-aliased.
  sample,  ///< Each pixel has the colour at its centre.
};

/// Its members throw ShapeError.
class SvgCanvas {
 public:
  /// Gives all canvases the one font that is built in, and no other. Call it first.
  static void set_font();

  /// `document` is as SvgRequest says. A canvas without bitmaps keeps the shapes and not the
  /// pixels, so it may be of any size.
  SvgCanvas(const std::string& document, const Lattice& lattice, Pass pass, bool has_bitmaps);

  /// Bounds on all that the document draws, found by rendering it on the lattice. They may be wide.
  static Bounds ink_of(const std::string& document, const Lattice& lattice);

  /// Row after row, in a box of at most 32,767 pixels each way.
  [[nodiscard]] std::vector<std::uint8_t> darkness(Box pixels) const;

 private:
  std::shared_ptr<cairo_surface_t> surface_;
};

}  // namespace eddyline
