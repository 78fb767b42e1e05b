// The force on a body is the momentum that its walls took from the faces in a step, over dt.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include <algorithm>
#include <array>
#include "compute/jobs.hpp"
#include "compute/posted.hpp"
#include "flow/bodies/moving_bodies.hpp"
#include "flow/diagnostics/wall_pressure.hpp"
#include "flow/fields.hpp"
#include "flow/scalars/scalars.hpp"
#include "flow/step_report.hpp"
#include "geometry/cut/cut_cells.hpp"

namespace eddyline {

/// A piece of a body's footprint.
template <class Real>
struct BodyPiece {
  int body = 0;
  WidePoint<Real> pivot;
  WidePoint<Real> middle;  ///< On a periodic axis, the body lies within half a period of this.
  WidePoint<Real> period;  ///< Or 0.
};

enum class BodySum : std::uint8_t {
  impulse_x,
  impulse_y,
  angular_impulse,
  area,
  first_x,
  first_y,
  polar,
  count
};
using BodySums = Accumulator<double, static_cast<int>(BodySum::count)>;

template <class Real>
struct SumOverBodies {
  CutMesh<Real> mesh;
  Owners<Real> owners;
  FaceView<const Real> impulse;
  const BodyPiece<Real>* pieces;
  BodySums* sums;
  /// The step's. They are null if its pressure has been moved to the walls already.
  const Stage<Real>* stages = nullptr;
  FieldView<const Real> pressure;

  EDDY_KERNEL Accumulator<Real, BodySums::size> operator()(Index at, int number) const {
    const BodyPiece<Real>& piece = pieces[number];
    const Real x = taken(Axis::x, at, piece.body);
    const Real y = taken(Axis::y, at, piece.body);
    const bool own_cell = box_of(mesh.cells).contains(at) && owners.of_cell(at) == piece.body;
    const Real area = own_cell ? mesh.solid(at) * cell_volume(mesh, at) : 0;
    const PerAxis<Real> to{arm(Axis::x, at, piece), arm(Axis::y, at, piece)};
    return {{x, y, y * to.x - x * to.y, area, area * to.x, area * to.y,
             area * (square(to.x) + square(to.y))}};
  }

  EDDY_KERNEL void finish(const BodySums& total, int number) const { sums[number] = total; }

  [[nodiscard]] EDDY_KERNEL Real taken(Axis axis, Index face, int body) const {
    if (face[other(axis)] == mesh.cells[other(axis)] || owners.of_face(axis, face) != body)
      return 0;
    // Half of a boundary face's control volume is outside, and an open one is the boundary's to
    // set.
    Real share = 1;
    if (face[axis] == 0 || face[axis] == mesh.cells[axis]) {
      share = mesh.periodic[axis] || mesh.aperture(axis, face) == 0 ? Real{0.5} : 0;
    }
    Real all = impulse[axis](face);
    if (stages != nullptr) {
      all += (stages[0].stage_dt + stages[1].stage_dt + stages[2].stage_dt) *
             moved_pressure(mesh, pressure, axis, face);
    }
    return share * all * control_volume(mesh, axis, face);
  }

  /// From the pivot to the cell's centre, along one axis.
  [[nodiscard]] EDDY_KERNEL Real arm(Axis axis, Index cell, const BodyPiece<Real>& piece) const {
    const Wide<Real> at = mesh.center(axis, cell);
    const Wide<Real> period = piece.period[axis];
    const Real laps = period > 0 ? std::round(narrow(at - piece.middle[axis]) / narrow(period)) : 0;
    return narrow(at - piece.pivot[axis] - period * laps);
  }
};

template <class Backend, class Real>
class Loads {
 public:
  /// `solids` has the bodies that keep their place.
  Loads(Backend& backend, const FlowSetup& setup, const Solids& solids,
        const CutCells<Backend, Real>& geometry, FaceView<const Real> impulse)
      : backend_(&backend),
        setup_(&setup),
        geometry_(&geometry),
        may_have_joints_(may_have_joints(setup)),
        impulse_(impulse),
        boxes_(backend),
        pieces_(backend),
        bodies_(backend) {
    int number = 0;
    for (const auto& footprint :
         footprints(setup.grid, solids, static_cast<int>(setup.bodies.size()))) {
      const Body& body = setup.bodies[number];
      const bool wraps = setup.grid.x.periodic() || setup.grid.y.periodic();
      add(number++, body.pivot, wraps ? tight_bounds_of(body) : Bounds{}, footprint);
    }
    still_pieces_ = host_boxes_.size();
    write();
    post();
  }

  [[nodiscard]] Footprints<Backend> pieces() const {
    return {&boxes_.list(), bodies_.list().data(), host_bodies_};
  }

  /// Lays footprints under the bodies that move through the grid, which must then be posted.
  /// Returns whether steps have to be recorded again.
  bool follow(const MovingBodies& moving) {
    host_boxes_.resize(still_pieces_);
    host_pieces_.resize(still_pieces_);
    for (int mover = 0; mover < moving.movers().count(); ++mover) {
      const Mover& one = moving.movers().list()[mover];
      const Bounds swept = moving.swept()[mover];
      if (one.moves_through_grid)
        add(one.body, moving.middle_pivot(mover), swept, boxes_under(swept, setup_->grid));
    }
    return write();
  }

  void post() { backend_->at_once(boxes_.posting(), pieces_.posting(), bodies_.posting()); }

  [[nodiscard]] Reductions<Backend, SumOverBodies<Real>> measurement(
      const Stage<Real>* stages = nullptr, FieldView<const Real> pressure = {}) {
    return {&boxes_.list(),
            {geometry_->forms().cut, geometry_->owners(), impulse_, pieces_.list().data(),
             sums_.data(), may_have_joints_ ? stages : nullptr, pressure}};
  }

  /// What the walls took in the step last measured, which lasted `dt`.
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

  [[nodiscard]] std::vector<AreaMoments> moments() const {
    std::vector<AreaMoments> all(setup_->bodies.size());
    for (std::size_t n = 0; n < host_pieces_.size(); ++n) {
      auto& [area, first, polar] = all[host_pieces_[n].body];
      area += sum(n, BodySum::area);
      first = first + Point{sum(n, BodySum::first_x), sum(n, BodySum::first_y)};
      polar += sum(n, BodySum::polar);
    }
    return all;
  }

 private:
  /// If not, moving the pressure to the walls changes no sum.
  static bool may_have_joints(const FlowSetup& setup) {
    if (setup.bodies.size() != 1 || setup.bodies[0].inverted) return true;
    const Bounds bounds = bounds_of(setup.bodies[0]);
    return std::ranges::any_of(std::array<Axis, 2>{Axis::x, Axis::y}, [&](Axis axis) {
      const GridAxis& line = setup.grid[axis];
      return !line.periodic() && (line.cell_at(bounds.low[axis]) < 2 ||
                                  line.cell_at(bounds.high[axis]) >= line.cells() - 2);
    });
  }

  void add(int body, Point pivot, Bounds bounds, const std::vector<Box>& boxes) {
    BodyPiece<Real> piece{body, widened<Real>(pivot), widened<Real>(pivot), {}};
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (!setup_->grid[axis].periodic()) continue;
      const double period = setup_->grid[axis].span();
      piece.period[axis] = Wide<Real>(period);
      // A body that overlaps its own image has no ends, and is taken to lie around its pivot.
      if (bounds.size()[axis] <= period) piece.middle[axis] = Wide<Real>(bounds.center()[axis]);
    }
    host_boxes_.insert(host_boxes_.end(), boxes.begin(), boxes.end());
    host_pieces_.resize(host_boxes_.size(), piece);
  }

  bool write() {
    host_bodies_.clear();
    for (const BodyPiece<Real>& piece : host_pieces_) host_bodies_.push_back(piece.body);
    boxes_.write(host_boxes_);
    bodies_.write(host_bodies_);
    if (!pieces_.write(host_pieces_)) return false;
    sums_ = {*backend_, static_cast<std::size_t>(pieces_.list().size())};
    return true;
  }

  [[nodiscard]] double sum(std::size_t piece, BodySum entry) const {
    return sums_[piece][static_cast<int>(entry)];
  }

  Backend* backend_;
  const FlowSetup* setup_;
  const CutCells<Backend, Real>* geometry_;
  bool may_have_joints_;
  FaceView<const Real> impulse_;
  std::size_t still_pieces_ = 0;  // they come first
  std::vector<Box> host_boxes_;
  std::vector<BodyPiece<Real>> host_pieces_;
  std::vector<int> host_bodies_;
  Posted<Box, Backend> boxes_;
  Posted<BodyPiece<Real>, Backend> pieces_;
  Posted<int, Backend> bodies_;
  Pinned<BodySums, Backend> sums_;
};

}  // namespace eddyline
