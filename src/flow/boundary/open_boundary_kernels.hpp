// The pressure on open boundaries. outlet_layout.hpp and upstream_flow.hpp have the equations.
#pragma once

#include "compute/jobs.hpp"
#include "flow/boundary/boundary_kernels.hpp"
#include "flow/boundary/outlet_layout.hpp"
#include "flow/boundary/upstream_flow.hpp"

namespace eddyline {

/// The pressure along an opening that balances an acceleration, with a mean of 0. A team takes an
/// opening, and sums along it in chunks, side by side.
template <class Real>
struct IntegrateAlongOpenings {
  static constexpr int chunks = 64;

  struct Scratch {
    double rise = 0;  ///< Of the pressure, over a chunk.
    double width = 0;
    double weighted_rise = 0;  ///< This and the next are summed with the faces' widths.
    double weighted_share = 0;
  };

  const Box* openings;
  const ProfileStep* steps;
  FaceView<const Real> acceleration;
  double* rises;
  FieldView<double> profile;

  static Teams teams(int count, int steps) {
    constexpr int threads = 512;
    return {count, threads, steps / count, chunks + 1};
  }

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, Scratch* sums, int opening) const {
    const int first = openings[opening].begin.i;
    const int count = openings[opening].extent().nx;
    const int length = divide_up(count, chunks);
    team.for_each(count, [&](int n) { rises[first + n] = rise_to(steps[first + n]); });
    team.for_each(chunks, [&](int chunk) {
      Scratch own;
      for (int n = first + chunk * length; n < first + lesser((chunk + 1) * length, count); ++n) {
        const double width = steps[n].width;
        own.weighted_share += width * steps[n].share;
        rises[n] = own.rise += rises[n];
        own.width += width;
        own.weighted_rise += width * own.rise;
      }
      sums[chunk] = own;
    });
    team.for_each(1, [&](int /*only*/) { join(sums); });
    team.for_each(count, [&](int n) {
      // A loop must close, so each step takes back its share of the whole rise.
      const Scratch all = sums[chunks];
      const double mean = (all.weighted_rise - all.rise * all.weighted_share) / all.width;
      const ProfileStep& step = steps[first + n];
      profile(step.face) = rises[first + n] + sums[n / length].rise - mean - all.rise * step.share;
    });
  }

  [[nodiscard]] EDDY_KERNEL double rise_to(const ProfileStep& step) const {
    double rise = 0;
    for (const ProfileStep::Stride& stride : step.strides) {
      if (stride.length != 0) rise += stride.length * acceleration[stride.axis](stride.face);
    }
    return rise;
  }

  /// Each chunk's rise becomes that up to its start, and the totals follow the last.
  EDDY_KERNEL static void join(Scratch* sums) {
    Scratch all;
    for (int n = 0; n < chunks; ++n) {
      const Scratch own = sums[n];
      sums[n].rise = all.rise;
      all = {all.rise + own.rise, all.width + own.width,
             all.weighted_rise + own.weighted_rise + all.rise * own.width,
             all.weighted_share + own.weighted_share};
    }
    sums[chunks] = all;
  }
};

/// Takes them within a stage, where they act on average.
template <class Real>
struct EvaluatePressures : BoundaryKernel<Real> {
  const BoundaryPrograms* programs;
  const Stage<Real>* stage;
  double density;
  FieldView<const OpenFace> open_faces;
  FieldView<const double> profile;
  const UpstreamSpeed* upstream;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryFace face = this->faces(at);
    if (!is_open(face.type)) return;
    const BoundaryPlace place(at, this->mesh.cells);
    const Point middle = this->mesh.face_point(place.normal, place.face(0));
    const double given = programs[face.boundary].pressure(middle.x, middle.y, stage->pressure_time);
    const OpenFace& own = open_faces(at);
    BoundaryValues<Real>& here = this->values(at);
    here.pressure = static_cast<Real>(given / density - stage->datum.level +
                                      own.head(stage->datum) + profile(at));
    if (own.inlet < 0) return;
    const UpstreamSpeed speed = upstream[own.inlet];
    here.upstream_at_start = static_cast<Real>(speed.at(stage->end_time - stage->stage_dt));
    here.upstream_at_end = static_cast<Real>(speed.at(stage->end_time));
  }
};

template <class Real>
struct MeasureInlets : BoundaryKernel<Real> {
  const Index* inlets;
  FieldView<const OpenFace> open_faces;
  const Stage<Real>* stage;
  FaceView<const Real> velocity;
  InletFace* measured;

  EDDY_KERNEL void operator()(Index number) const {
    const Index at = inlets[number.i];
    const BoundaryPlace place(at, this->mesh.cells);
    const Index face = place.face(0);
    InletFace inlet{this->wet_length(place), place.inward * double{velocity[place.normal](face)}};
    if (inlet.length > 0) {
      const double wall = place.inward * double{this->mesh.wall_velocity(place.normal, face)};
      const double friction =
          stage->precise.viscosity * friction_rate<Real>(this->mesh, place.normal, face);
      inlet.own = friction + stage->precise.linear_damping;
      inlet.tendency = friction * wall - inlet.own * inlet.velocity;
      inlet.before = link(at, -1, inlet);
      inlet.after = link(at, 1, inlet);
      if (inlet.after > 0) inlet.next = open_faces(this->beside(at, 1)).inlet;
    }
    measured[number.i] = inlet;
  }

  /// Adds what viscosity exchanges with a neighbour. Returns the link, if that is of the same duct.
  EDDY_KERNEL double link(Index at, int way, InletFace& inlet) const {
    const BoundaryPlace place(at, this->mesh.cells);
    const Index face = place.face(0);
    const Index next = face + unit(place.tangent) * way;
    const Index corner = way > 0 ? next : face;
    if (is_thin_wall(this->mesh, place.normal, corner)) return 0;
    const Index neighbor = this->beside(at, way);
    const bool is_wet = this->mesh.aperture(place.normal, next) > 0;
    const bool is_joined = is_wet && this->faces(neighbor).boundary == this->faces(at).boundary;
    double hold = 1;
    if (neighbor == at) {
      // The side ends here, and the neighbour is a ghost of the next one.
      const int side = 2 * static_cast<int>(place.tangent) + (way > 0 ? 1 : 0);
      const Ghost ghost = this->ghost_at({face[place.normal], side}, velocity);
      const bool in_body = this->mesh.distance(corner) <= 0;
      if (ghost != Ghost::no_slip && !in_body) return 0;
      hold = in_body ? 1 : 2;
    } else if (is_wet && !is_joined && is_open(this->faces(neighbor).type)) {
      return 0;
    }
    const double rate =
        stage->precise.viscosity * viscosity_of(this->mesh).at_corner(corner) *
        this->mesh.inverse_gap(place.tangent, corner) *
        sides_of_face(this->mesh, place.normal, face, place.tangent).area_over_volume(way);
    inlet.tendency += rate * (place.inward * double{velocity[place.normal](next)} - inlet.velocity);
    inlet.own += hold * rate;
    return is_joined && neighbor != at ? rate : 0;
  }
};

}  // namespace eddyline
