// What a renderer keeps on a back end, behind an interface that needs no CUDA compiler.
#pragma once

#include <memory>
#include <span>

#include "render/palette.hpp"
#include "render/survey.hpp"
#include "render/viewport.hpp"
#include "simulation/snapshot.hpp"

namespace eddyline {

/// What a sequence of pictures shows.
struct Subject {
  Quantity quantity = Quantity::vorticity;
  Viewport viewport;
  Palette palette;
};

/// It takes snapshots of the simulation that it was made for. Both calls wait for the back end.
class Canvas {
 public:
  Canvas() = default;
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  Canvas(Canvas&&) = delete;
  Canvas& operator=(Canvas&&) = delete;
  virtual ~Canvas() = default;

  /// The readings hold until the next survey.
  virtual std::span<const Reading> survey(const Snapshot& snapshot) = 0;
  virtual Image paint(const Snapshot& snapshot, ValueRange range) = 0;
};

/// Defined in canvas_on.hpp, and compiled for each back end that is built.
template <class Backend, class Real>
std::unique_ptr<Canvas> make_canvas(const SnapshotOn<Backend, Real>& first, const Subject& subject);

}  // namespace eddyline
