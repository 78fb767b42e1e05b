// Pressure and friction on walls, from polynomials fitted to the fluid within a few cells.
//
// With n along the normal and t along the wall, the pressure is a parabola in n and t. Each
// component of the velocity is fitted where its unknowns sit, at distances δ from the wall:
//
//     u = k·δ + b·(δ² − E) + c·δ³ + (e·t + f·t² + g·t·δ)·δ,    ∂u/∂n = k
//
// The wall term of face_kernels.hpp is exact for k·δ, but shifts a parabola by E, which is the mean
// of f² over the faces through which the wall acts. Without E, k would be of first order.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "flow/flow_setup.hpp"
#include "flow/least_squares.hpp"
#include "flow/state.hpp"
#include "flow/wall_site.hpp"
#include "geometry/face_kernels.hpp"
#include "geometry/mesh.hpp"

namespace eddyline {

/// The fluid that a site sees: the wet corners in front of it that no wall parts from the nearest.
/// Its indices run on past a periodic side.
template <class Real>
class WallPatch {
 public:
  static constexpr double radius = 3.5;  ///< In cells.

  EDDY_KERNEL WallPatch(const AnyMesh<Real>& mesh, const WallSite& site)
      : mesh_(&mesh),
        site_(site),
        size_{mesh.width(Axis::x, site.cell), mesh.width(Axis::y, site.cell)},
        depth_(length({site.normal.x * size_.x, site.normal.y * size_.y})),
        breadth_(length({site.normal.y * size_.x, site.normal.x * size_.y})),
        first_(site.cell - Index{reach, reach}) {
    flood();
  }

  /// How many cells away the fluid begins.
  [[nodiscard]] EDDY_KERNEL double gap() const { return gap_; }
  /// The size of a cell along the normal.
  [[nodiscard]] EDDY_KERNEL double depth() const { return depth_; }

  /// Calls visit(index) for each cell of the patch, and so each face.
  template <class Visit>
  EDDY_KERNEL void for_each(const Visit& visit) const {
    for (int j = 0; j < side - 1; ++j) {
      for (int i = 0; i < side - 1; ++i) visit(first_ + Index{i, j});
    }
  }

  [[nodiscard]] EDDY_KERNEL bool sees(Index corner) const {
    return (seen_[corner.j - first_.j] & bit(corner.i - first_.i)) != 0;
  }

  /// Where the fields hold an index.
  [[nodiscard]] EDDY_KERNEL Index stored(Index at) const {
    return {mesh_->periodic.x ? wrapped(at.i, mesh_->cells.nx) : at.i,
            mesh_->periodic.y ? wrapped(at.j, mesh_->cells.ny) : at.j};
  }

  /// Whether an index is that of a cell of the domain, along an axis.
  [[nodiscard]] EDDY_KERNEL bool holds(Axis axis, Index cell) const {
    return mesh_->periodic[axis] || (cell[axis] >= 0 && cell[axis] < mesh_->cells[axis]);
  }

  /// n and t, in cells.
  [[nodiscard]] EDDY_KERNEL double ahead(Point at) const {
    return dot(site_.normal, at - site_.at) / depth_;
  }
  [[nodiscard]] EDDY_KERNEL double aside(Point at) const {
    return cross(site_.normal, at - site_.at) / breadth_;
  }

  /// It falls smoothly to 0, so that the fit changes smoothly from site to site.
  [[nodiscard]] EDDY_KERNEL double weight(Point at) const {
    return square(greater(1 - cells_squared(at) / square(radius), 0.0));
  }

 private:
  static constexpr int reach = 4;
  static constexpr int side = 2 * reach + 2;
  using Rows = std::array<unsigned, side>;  // a bit for each corner

  EDDY_KERNEL static unsigned bit(int column) { return 1U << static_cast<unsigned>(column); }

  [[nodiscard]] EDDY_KERNEL double cells_squared(Point at) const {
    return square((at.x - site_.at.x) / size_.x) + square((at.y - site_.at.y) / size_.y);
  }

  EDDY_KERNEL void flood() {
    Rows wet{};
    Index nearest;
    double least = square(radius);
    for (int j = 0; j < side; ++j) {
      for (int i = 0; i < side; ++i) {
        const Index corner = first_ + Index{i, j};
        const auto inside = [&](Axis axis) {
          return holds(axis, corner) || corner[axis] == mesh_->cells[axis];
        };
        const Point at = mesh_->corner_point(corner);
        if (!inside(Axis::x) || !inside(Axis::y) || dot(site_.normal, at - site_.at) <= 0 ||
            mesh_->distance(stored(corner)) <= 0) {
          continue;
        }
        wet[j] |= bit(i);
        if (const double away = cells_squared(at); away < least) {
          least = away;
          nearest = {i, j};
        }
      }
    }
    gap_ = std::sqrt(least);
    if (gap_ < radius) seen_[nearest.j] = bit(nearest.i);
    for (bool spreading = true; spreading;) {
      spreading = false;
      for (int j = 0; j < side; ++j) {
        const unsigned row = wet[j] & (seen_[j] | seen_[j] << 1U | seen_[j] >> 1U |
                                       seen_[greater(j - 1, 0)] | seen_[lesser(j + 1, side - 1)]);
        spreading = spreading || row != seen_[j];
        seen_[j] = row;
      }
    }
  }

  const AnyMesh<Real>* mesh_;
  WallSite site_;
  Point size_;
  double depth_;
  double breadth_;
  Index first_;
  Rows seen_{};
  double gap_ = 0;
};

template <class Real>
struct SampleWalls {
  /// A wall that is farther from the grid's fluid lies in a crevice, where the fluid is at rest.
  static constexpr double widest_gap = 1.6;
  static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

  AnyMesh<Real> mesh;
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  double density;
  double viscosity;
  int count;
  const WallSite* sites;
  WallSample* samples;

  /// Sites are launched in rows of this many, which a CPU's threads can share. A row has one
  /// quantity, and the three run side by side.
  static constexpr int row = 32;
  static constexpr int quantities = 3;
  [[nodiscard]] Box box() const { return box_of({row, quantities * divide_up(count, row)}); }

  EDDY_KERNEL void operator()(Index at) const {
    const int site = at.j / quantities * row + at.i;
    if (site >= count) return;
    const WallPatch<Real> patch(mesh, sites[site]);
    if (at.j % quantities == 2) {
      samples[site].pressure = density * pressure_on(patch);
    } else {
      const Axis axis = at.j % quantities == 0 ? Axis::x : Axis::y;
      samples[site].friction[axis] = density * viscosity * slope_on(patch, axis);
    }
  }

  [[nodiscard]] EDDY_KERNEL double pressure_on(const WallPatch<Real>& patch) const {
    const double varying = patch.gap() <= widest_gap ? 1 : 0;
    LeastSquares<6> fit;
    patch.for_each([&](Index cell) {
      const bool seen = patch.sees(cell) || patch.sees(cell + Index{1, 0}) ||
                        patch.sees(cell + Index{0, 1}) || patch.sees(cell + Index{1, 1});
      if (!seen || !patch.holds(Axis::x, cell) || !patch.holds(Axis::y, cell)) return;
      const Point center = mesh.center_point(cell);
      const double weight = patch.weight(center);
      if (weight == 0) return;
      // The pressure of a sliver is the least certain.
      const Index at = patch.stored(cell);
      const double open = (mesh.aperture(Axis::x, at) + mesh.aperture(Axis::x, at + Index{1, 0}) +
                           mesh.aperture(Axis::y, at) + mesh.aperture(Axis::y, at + Index{0, 1})) /
                          4;
      const double n = varying * patch.ahead(center);
      const double t = varying * patch.aside(center);
      fit.add({1, t, n, t * t, n * t, n * n}, pressure(at), weight * square(square(open)));
    });
    return fit.empty() ? unknown : fit.first_coefficient();
  }

  [[nodiscard]] EDDY_KERNEL double slope_on(const WallPatch<Real>& patch, Axis axis) const {
    if (patch.gap() > widest_gap) return 0;
    const double shift = parabola_shift(patch, axis) / square(patch.depth());
    LeastSquares<6> fit;
    for_each_face(patch, axis, [&](Index at, const CutFace& face, Point place, double weight) {
      const double d = face.standoff / patch.depth();
      const double t = patch.aside(place);
      fit.add({d, d * d - shift, t * d, t * t * d, t * d * d, d * d * d}, velocity[axis](at),
              weight * square(face.aperture));
    });
    return fit.first_coefficient() / patch.depth();
  }

  /// E. The wall acts on an open face through λ, and through each neighbour that is closed.
  [[nodiscard]] EDDY_KERNEL double parabola_shift(const WallPatch<Real>& patch, Axis axis) const {
    double sum = 0;
    double total = 0;
    for_each_face(patch, axis, [&](Index at, const CutFace& face, Point /*place*/, double weight) {
      const auto add = [&](double rate, double middle) {
        sum += weight * face.standoff * rate * square(middle);
        total += weight * face.standoff * rate;
      };
      add(mesh.wall_rate(axis, at), face.middle);
      const Axis across = other(axis);
      for (int end = 0; end < 2; ++end) {
        const CutFace next = cut(axis, at + unit(axis) * (2 * end - 1));
        if (next.aperture == 0) add(square(mesh.inverse_gap(axis, at)), next.middle);
        if (mesh.distance(at + unit(across) * end) > 0) continue;
        const CutFace beyond = cut(axis, at + unit(across) * (2 * end - 1));
        add(square(mesh.inverse_width(across, at)),
            beyond.aperture > 0 ? face.middle - face.rise : beyond.middle);
      }
    });
    return total > 0 ? sum / total : 0;
  }

  [[nodiscard]] EDDY_KERNEL CutFace cut(Axis axis, Index face) const {
    return {mesh.distance(face), mesh.distance(face + unit(other(axis)))};
  }

  /// Calls visit(index, cut, the middle of its wet part, weight) for each open face that is seen.
  template <class Visit>
  EDDY_KERNEL void for_each_face(const WallPatch<Real>& patch, Axis axis,
                                 const Visit& visit) const {
    const Axis across = other(axis);
    patch.for_each([&](Index index) {
      const Index end = index + unit(across);
      if (!(patch.sees(index) || patch.sees(end)) || !patch.holds(across, index)) return;
      const Index at = patch.stored(index);
      const CutFace face = cut(axis, at);
      const double share = mesh.distance(at) > 0 ? face.aperture / 2 : 1 - face.aperture / 2;
      const Point place = mesh.corner_point(index) * (1 - share) + mesh.corner_point(end) * share;
      const double weight = patch.weight(place);
      if (weight > 0 && face.aperture > 0) visit(at, face, place, weight);
    });
  }
};

/// It serves any flow of its back end.
template <class Backend, class Real>
class WallSampler {
 public:
  explicit WallSampler(Backend& backend) : backend_(&backend) {}

  /// Waits for the back end. The samples hold until the next call.
  std::span<const WallSample> measure(const WallSites& sites, const AnyMesh<Real>& mesh,
                                      const FlowState<Backend, Real>& state, const Fluid& fluid) {
    if (sites->empty()) return {};
    if (sites != listed_) {
      listed_.reset();
      sites_ = {*backend_, *sites};
      samples_ = {*backend_, sites->size()};
      listed_ = sites;
    }
    const SampleWalls<Real> sample{mesh,          state.velocity.view(), state.pressure.view(),
                                   fluid.density, fluid.viscosity,       sites_.size(),
                                   sites_.data(), samples_.data()};
    backend_->for_each(sample.box(), sample);
    backend_->synchronize();
    return samples_.span();
  }

 private:
  Backend* backend_;
  WallSites listed_;
  Array<WallSite, Backend> sites_;
  Pinned<WallSample, Backend> samples_;
};

}  // namespace eddyline
