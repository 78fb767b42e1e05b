// A coarse picture of a drawing, which tells where a fine one is needed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/bounds.hpp"
#include "shapes/drawing/renderer/canvas.hpp"

namespace eddyline {

class Survey {
 public:
  /// What a part of the drawing holds. Two parts together hold the bitwise or.
  enum Content : std::uint8_t { paper = 1, solid = 2, mixed = 3 };

  /// The canvas is anti-aliased, so that what is thinner than a pixel leaves a trace.
  Survey(const SvgCanvas& canvas, const Lattice& lattice);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] Content content_of(Bounds bounds) const;
  /// Has bounds looked at closely, whatever the survey shows there.
  void doubt(Bounds bounds);

  struct Reach {
    std::optional<Bounds> bounds;
    bool leaves_solid = false;  ///< Elsewhere.
  };

  /// Takes for paper all that is not joined to something within the anchors, and tells of the rest.
  Reach keep_joined_to(const std::vector<Bounds>& anchors);

 private:
  [[nodiscard]] std::size_t offset(Index at) const {
    return static_cast<std::size_t>(at.j) * lattice_.size.nx + at.i;
  }

  Lattice lattice_;
  std::vector<std::uint8_t> darkness_;
  std::vector<Content> contents_;
};

}  // namespace eddyline
