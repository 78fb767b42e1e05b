// Turns snapshots into pictures, on the back end that holds them.
#pragma once

#include <memory>

#include "render/image.hpp"
#include "simulation/setup.hpp"
#include "simulation/snapshot.hpp"

namespace eddyline {

/// Draws one sequence of frames of one simulation.
class Renderer {
 public:
  /// Throws InputError if the picture would be too large.
  Renderer(const Setup& setup, const PictureSetup& picture);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// The size of every picture, in pixels.
  [[nodiscard]] Extent size() const;

  /// Waits for the back end. An automatic range depends on the earlier snapshots too, so they must
  /// come in the order of their times.
  Image render(const Snapshot& snapshot);

  /// The values at the two ends of the colour map in the last picture.
  [[nodiscard]] ValueRange range() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace eddyline
