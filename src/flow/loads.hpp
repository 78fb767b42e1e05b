// The force on a body is the momentum that its walls took from the faces in a step, over dt.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "flow/flow_setup.hpp"
#include "flow/state.hpp"
#include "flow/step_report.hpp"
#include "geometry/cut_cells.hpp"

namespace eddyline {

/// A piece of a body's footprint.
struct BodyPiece {
  int body = 0;
  Point pivot;
  Point middle;  ///< On a periodic axis, the body lies within half a period of this.
  Point period;  ///< Or 0.
};

enum class BodySum : std::uint8_t { impulse_x, impulse_y, angular_impulse, area, count };
using BodyTally = Tally<double, static_cast<int>(BodySum::count)>;

template <class Real>
struct SumOverBodies {
  CutMesh<Real> mesh;
  Owners<Real> owners;
  FaceView<const Real> impulse;
  const BodyPiece* pieces;
  BodyTally* sums;

  EDDY_KERNEL BodyTally operator()(Index at, int number) const {
    const BodyPiece& piece = pieces[number];
    const double x = taken(Axis::x, at, piece.body);
    const double y = taken(Axis::y, at, piece.body);
    const bool own_cell = box_of(mesh.cells).contains(at) && owners.of_cell(at) == piece.body;
    return {{x, y, y * arm(Axis::x, at, piece) - x * arm(Axis::y, at, piece),
             own_cell ? mesh.solid(at) * cell_area(mesh, at) : 0.0}};
  }

  EDDY_KERNEL void finish(const BodyTally& total, int number) const { sums[number] = total; }

  [[nodiscard]] EDDY_KERNEL double taken(Axis axis, Index face, int body) const {
    if (face[other(axis)] == mesh.cells[other(axis)] || owners.of_face(axis, face) != body)
      return 0;
    // Half of a boundary face's control volume is outside, and an open one is the boundary's to
    // set.
    double share = 1;
    if (face[axis] == 0 || face[axis] == mesh.cells[axis]) {
      share = mesh.periodic[axis] || mesh.aperture(axis, face) == 0 ? 0.5 : 0;
    }
    return share * impulse[axis](face) * face_area(mesh, axis, face);
  }

  /// From the pivot to the cell's centre, along one axis.
  [[nodiscard]] EDDY_KERNEL double arm(Axis axis, Index cell, const BodyPiece& piece) const {
    const double at = mesh.center_point(cell)[axis];
    const double period = piece.period[axis];
    const double shift = period > 0 ? period * std::round((at - piece.middle[axis]) / period) : 0;
    return at - piece.pivot[axis] - shift;
  }
};

template <class Backend, class Real>
class Loads {
 public:
  Loads(Backend& backend, const FlowSetup& setup, const Solids& solids,
        const CutCells<Backend, Real>& geometry)
      : backend_(&backend),
        setup_(&setup),
        geometry_(&geometry),
        impulse_(backend, geometry.window()) {
    const Grid& grid = setup.grid;
    std::vector<Box> boxes;
    int number = 0;
    for (const auto& footprint : footprints(grid, solids, static_cast<int>(setup.bodies.size()))) {
      const Body& body = setup.bodies[number];
      BodyPiece piece{number++, body.pivot, body.pivot, {}};
      for (const Axis axis : {Axis::x, Axis::y}) {
        if (!grid[axis].periodic()) continue;
        piece.period[axis] = grid[axis].span();
        // A body that overlaps its own image has no ends, and is taken to lie around its pivot.
        const Bounds bounds = tight_bounds_of(body);
        if (bounds.size()[axis] <= piece.period[axis]) piece.middle[axis] = bounds.center()[axis];
      }
      boxes.insert(boxes.end(), footprint.begin(), footprint.end());
      host_pieces_.resize(boxes.size(), piece);
    }
    boxes_ = {backend, boxes};
    pieces_ = {backend, host_pieces_};
    sums_ = {backend, boxes.size()};
  }

  /// The predictor and the projection add to this.
  [[nodiscard]] FaceView<Real> impulse() { return impulse_.view(); }

  void measure() {
    backend_->reduce(boxes_, SumOverBodies<Real>{geometry_->forms().cut, geometry_->owners(),
                                                 impulse_.view(), pieces_.data(), sums_.data()});
  }

  /// The loads in the step last measured, which lasted `dt`.
  void read(double dt, std::vector<BodyLoad>& loads) const {
    loads.assign(setup_->bodies.size(), {});
    if (dt == 0) return;
    const double scale = setup_->fluid.density / dt;
    for (std::size_t n = 0; n < host_pieces_.size(); ++n) {
      BodyLoad& load = loads[host_pieces_[n].body];
      load.force =
          load.force + Point{sum(n, BodySum::impulse_x), sum(n, BodySum::impulse_y)} * scale;
      load.moment += sum(n, BodySum::angular_impulse) * scale;
    }
  }

  [[nodiscard]] std::vector<double> areas() const {
    std::vector<double> areas(setup_->bodies.size());
    for (std::size_t n = 0; n < host_pieces_.size(); ++n)
      areas[host_pieces_[n].body] += sum(n, BodySum::area);
    return areas;
  }

 private:
  [[nodiscard]] double sum(std::size_t piece, BodySum entry) const {
    return sums_[piece][static_cast<int>(entry)];
  }

  Backend* backend_;
  const FlowSetup* setup_;
  const CutCells<Backend, Real>* geometry_;
  FaceField<Real, Backend> impulse_;
  std::vector<BodyPiece> host_pieces_;
  Array<Box, Backend> boxes_;
  Array<BodyPiece, Backend> pieces_;
  Pinned<BodyTally, Backend> sums_;
};

}  // namespace eddyline
