// Pressure and friction on walls, from polynomials fitted to the fluid within a few cells.
//
// With n along the normal and t along the wall, the pressure is a parabola in n and t. Each
// component of the velocity, less the body's, is fitted where its unknowns sit, at distances δ from
// the wall:
//
//     u = k·δ + b·(δ² − E) + c·δ³ + (e·t + f·t² + g·t·δ)·δ,    ∂u/∂n = k
//
// The wall term of wall_friction.hpp is exact for k·δ, but shifts a parabola by E, which is the
// mean of f² over the faces through which the wall acts. Without E, k would be of first order.
#pragma once

#include <array>
#include <limits>
#include <span>

#include "compute/jobs.hpp"
#include "flow/diagnostics/least_squares.hpp"
#include "flow/diagnostics/wall_patch.hpp"
#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/turbulence/turbulence.hpp"
#include "geometry/cut/cut_face.hpp"
#include "geometry/moving/movers_view.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

template <class Real>
struct SampleWalls {
  /// A wall that is farther from the grid's fluid lies in a crevice, where the fluid is at rest.
  static constexpr double widest_gap = 1.6;
  static constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

  AnyMesh<Real> mesh;
  MoversView movers;
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  double density;
  double viscosity;
  bool has_surfaces;
  const WallSite* sites;
  WallSample* samples;

  using Patch = WallPatch<Real>;

  /// What a cell or a face gives to a fit.
  struct Datum {
    double weight = 0;
    double ahead = 0;  ///< n or δ
    double aside = 0;  ///< t
    double value = 0;
    double wall_share = 0;    ///< Of a face in the mean that E is,
    double wall_squares = 0;  ///< and that times its own f².
  };
  using Data = std::array<Datum, Patch::cell_count>;

  /// A team takes a site.
  struct Scratch {
    typename Patch::Sight sight;
    Data of_pressure;
    PerAxis<Data> of_velocity;
  };

  static Teams teams(int sites) { return {sites, Patch::side * Patch::side, Patch::cell_count, 1}; }

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, Scratch* scratch, int site) const {
    const Patch patch(mesh, sites[site], team, scratch->sight);
    team.for_each(Patch::cell_count, [&](int n) {
      scratch->of_pressure[n] = datum_of_cell(patch, patch.cell(n));
      for (const Axis axis : {Axis::x, Axis::y})
        scratch->of_velocity[axis][n] = datum_of_face(patch, axis, patch.cell(n), sites[site].body);
    });
    team.for_each(3, [&](int fit) {
      if (fit == 2) {
        samples[site].pressure = density * pressure_from(scratch->of_pressure);
      } else {
        const Axis axis = fit == 0 ? Axis::x : Axis::y;
        const double own = viscosity_of(mesh).at_center(sites[site].cell);
        samples[site].friction[axis] = density * viscosity * own *
                                       (slope_from(scratch->of_velocity[axis]) / patch.depth() +
                                        strain_of_wall(axis, sites[site]));
      }
    });
  }

  /// The fit is of the velocity less the wall's, W. This is the rest of the stress, (∇W + ∇Wᵀ)·n,
  /// which a rigid motion does not have.
  [[nodiscard]] EDDY_KERNEL double strain_of_wall(Axis axis, const WallSite& site) const {
    if (!has_surfaces) return 0;
    const Index cell = site.cell;
    const auto across = [&](Axis component) {
      const Axis way = other(component);
      const auto mean = [&](Index at) {
        return double{mesh.wall_velocity(component, at)} +
               mesh.wall_velocity(component, at + unit(component));
      };
      return (mean(cell + unit(way)) - mean(cell - unit(way))) /
             (2.0 * (mesh.gap(way, cell) + mesh.gap(way, cell + unit(way))));
    };
    const double along =
        (mesh.wall_velocity(axis, cell + unit(axis)) - mesh.wall_velocity(axis, cell)) *
        mesh.inverse_width(axis, cell);
    return 2 * along * site.normal[axis] +
           (across(Axis::x) + across(Axis::y)) * site.normal[other(axis)];
  }

  [[nodiscard]] EDDY_KERNEL Datum datum_of_cell(const Patch& patch, Index cell) const {
    const bool seen = patch.sees(cell) || patch.sees(cell + Index{1, 0}) ||
                      patch.sees(cell + Index{0, 1}) || patch.sees(cell + Index{1, 1});
    if (!seen || !patch.holds(Axis::x, cell) || !patch.holds(Axis::y, cell)) return {};
    const Point center = mesh.center_point(cell);
    const double weight = patch.weight(center);
    if (weight == 0) return {};
    // The pressure of a sliver is the least certain.
    const Index at = patch.stored(cell);
    const double open = (mesh.aperture(Axis::x, at) + mesh.aperture(Axis::x, at + Index{1, 0}) +
                         mesh.aperture(Axis::y, at) + mesh.aperture(Axis::y, at + Index{0, 1})) /
                        4;
    const double varying = patch.gap() <= widest_gap ? 1 : 0;
    return {weight * square(square(open)), varying * patch.ahead(center),
            varying * patch.aside(center), pressure(at)};
  }

  /// The wall acts on an open face through λ, and through each neighbour that it hides.
  [[nodiscard]] EDDY_KERNEL Datum datum_of_face(const Patch& patch, Axis axis, Index index,
                                                int body) const {
    const Axis across = other(axis);
    const Index top = index + unit(across);
    if (patch.gap() > widest_gap || !(patch.sees(index) || patch.sees(top)) ||
        !patch.holds(across, index))
      return {};
    const Index at = patch.stored(index);
    const CutFace face(mesh, axis, at);
    const double open = lesser(face.aperture, 1.0);
    const double share = mesh.distance(at) > 0 ? open / 2 : 1 - open / 2;
    const Point place = mesh.corner_point(index) * (1 - share) + mesh.corner_point(top) * share;
    const double weight = patch.weight(place);
    if (weight == 0 || face.aperture == 0) return {};

    const double wall = has_surfaces ? mesh.wall_velocity(axis, at)
                                     : movers.velocity_of(body, mesh.face_point(axis, at))[axis];
    Datum datum{weight * square(open), face.standoff / patch.depth(), patch.aside(place),
                velocity[axis](at) - wall};
    const auto add = [&](double rate, double middle) {
      datum.wall_share += weight * face.standoff * rate;
      datum.wall_squares += weight * face.standoff * rate * square(middle / patch.depth());
    };
    const double gap = mesh.gap(axis, at);
    const double span = mesh.width(across, at);
    add(mesh.wall_rate(axis, at), face.middle());
    for (int end = 0; end < 2; ++end) {
      if (mesh.aperture(axis, at + unit(axis) * (2 * end - 1)) == 0)
        add(1 / square(gap), face.middle_behind(gap, span));
      if (mesh.distance(at + unit(across) * end) <= 0)
        add(1 / square(span), face.middle_beyond(end, span, span));
    }
    return datum;
  }

  [[nodiscard]] EDDY_KERNEL static double pressure_from(const Data& data) {
    LeastSquares<6> fit;
    for (const Datum& datum : data) {
      const double n = datum.ahead;
      const double t = datum.aside;
      if (datum.weight > 0) fit.add({1, t, n, t * t, n * t, n * n}, datum.value, datum.weight);
    }
    return fit.empty() ? unknown : fit.first_coefficient();
  }

  /// For each cell of depth.
  [[nodiscard]] EDDY_KERNEL static double slope_from(const Data& data) {
    double squares = 0;
    double total = 0;
    for (const Datum& datum : data) {
      squares += datum.wall_squares;
      total += datum.wall_share;
    }
    const double offset = total > 0 ? squares / total : 0;
    LeastSquares<6> fit;
    for (const Datum& datum : data) {
      const double d = datum.ahead;
      const double t = datum.aside;
      if (datum.weight > 0)
        fit.add({d, d * d - offset, t * d, t * t * d, t * d * d, d * d * d}, datum.value,
                datum.weight);
    }
    return fit.first_coefficient();
  }
};

/// It serves any flow of its back end.
template <class Backend, class Real>
class WallSampler {
 public:
  explicit WallSampler(Backend& backend) : backend_(&backend) {}

  /// Waits for the back end. The samples hold until the next call.
  std::span<const WallSample> measure(const WallSites& sites, const AnyMesh<Real>& mesh,
                                      const MoversView& movers,
                                      const FlowFields<Backend, Real>& state,
                                      const FlowSetup& setup,
                                      const Turbulence<Backend, Real>* turbulence) {
    if (sites->empty()) return {};
    const Fluid& fluid = setup.fluid;
    if (sites != listed_) {
      listed_.reset();
      sites_ = {*backend_, *sites};
      samples_ = {*backend_, sites->size()};
      listed_ = sites;
    }
    const SampleWalls<Real> sample{
        mesh,           movers,          state.velocity.view(),       state.pressure.view(),
        fluid.density,  fluid.viscosity, have_surfaces(setup.bodies), sites_.data(),
        samples_.data()};
    backend_->for_each_team(SampleWalls<Real>::teams(sites_.size()), sample);
    if (turbulence != nullptr)
      turbulence->sample_walls(sites_.data(), sites_.size(), samples_.data());
    backend_->synchronize();
    for (std::size_t n = 0; const WallSite& site : *sites)
      samples_[n++].pressure += fluid.density * state.datum.at(site.at);
    return samples_.span();
  }

 private:
  Backend* backend_;
  WallSites listed_;
  Array<WallSite, Backend> sites_;
  Pinned<WallSample, Backend> samples_;
};

}  // namespace eddyline
