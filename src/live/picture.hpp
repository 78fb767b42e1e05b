// What a window asks a live run to paint, and what it gets back.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "flow/step_report.hpp"
#include "render/image.hpp"
#include "scene/scene.hpp"

namespace eddyline {

/// A picture and its size in pixels, which stands in for its `width`.
struct Framing {
  PictureSetup picture;
  Extent size;

  bool operator==(const Framing&) const = default;
};

/// A scene that is read again may have lost a scalar that was being shown.
inline PictureSetup within_scalars(PictureSetup picture, const FlowSetup& flow) {
  const auto is_lost = [&](Quantity quantity) {
    return quantity >= quantity_of_scalar(flow.scalars.size());
  };
  if (is_lost(picture.quantity)) picture.quantity = Quantity::vorticity;
  std::optional<ContourSetup>& contours = picture.overlays.contours;
  if (contours && contours->quantity && is_lost(*contours->quantity)) contours->quantity.reset();
  return picture;
}

struct PictureOrder {
  Framing framing;
  std::optional<Point> cursor;
  /// A CUDA surface to paint into, from its first row and column on. It is at least as large as the
  /// framing. With none, the picture comes to the host.
  std::optional<std::uint64_t> surface;

  bool operator==(const PictureOrder&) const = default;
};

struct Picture {
  Framing framing;
  Image image;  ///< Empty if it was painted into a surface.
  double time = 0;
  ValueRange range;
  std::optional<PointSample> under_cursor;  ///< None inside a body or outside the domain.
  std::shared_ptr<const Scene> scene;       ///< The one that it shows.
  /// False if only the cursor has moved. The pixels are then those of the picture before, and the
  /// order's surface is untouched.
  bool repainted = true;
  double seconds = 0;  ///< What painting it took.
};

}  // namespace eddyline
