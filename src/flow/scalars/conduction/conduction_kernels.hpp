// The kernels of conduction in solids. A solid cell of capacity C keeps an account of the heat that
// it has been given and does not yet show:
//
//     balance += dt·R((s + s′)/2) − C·(s′ − s) − Q
//
// R is its gain by conduction and from sources, and Q is what the fluid has in fact taken from it.
// So heat is conserved, and the steady state is exact, however the new value s′ is found.
//
// Values are in double precision and have no level. A metal in air has two thousand times its
// capacity, and would lose a step's change in the rounding of a float.
#pragma once

#include <cmath>

#include "flow/scalars/conduction/solid_mesh.hpp"
#include "flow/scalars/implicit_diffusion.hpp"
#include "flow/scalars/place_sums.hpp"
#include "grid/bilinear.hpp"

namespace eddyline {

/// The rows of a field, with a column for each solid cell or each contact.
struct SolidState {
  static constexpr int rows = 4;

  FieldView<double> field;

  [[nodiscard]] EDDY_KERNEL double& value(int cell) const { return field(cell, 0); }
  [[nodiscard]] EDDY_KERNEL double& balance(int cell) const { return field(cell, 1); }
  /// What its donor held after the last step, to tell when something else has set that.
  [[nodiscard]] EDDY_KERNEL double& seen(int cell) const { return field(cell, 2); }
  /// What has left the solid in unit time, as a mean over the last few steps.
  [[nodiscard]] EDDY_KERNEL double& outflow(int contact) const { return field(contact, 3); }
};

/// Finds solid cells by their places on the grid.
struct SolidValues {
  Box box;
  FieldView<const int> numbers;
  SolidState state;

  [[nodiscard]] EDDY_KERNEL int number_at(Index cell) const {
    return box.contains(cell) ? numbers(cell) : -1;
  }

  /// It is 0 far from any.
  [[nodiscard]] EDDY_KERNEL double at(Bracket x, Bracket y, Extent cells) const {
    const auto number = [&](Index cell) {
      return number_at({wrapped(cell.i, cells.nx), wrapped(cell.j, cells.ny)});
    };
    return bilinear(
        x, y, [&](Index cell) { return number(cell) >= 0; },
        [&](Index cell) { return number(cell) >= 0 ? state.value(number(cell)) : 0; });
  }
};

/// What conduction reads and writes of its scalar in the fluid.
template <class Real>
struct FluidSide {
  const Condition* on_sides;
  const Condition* on_bodies;
  FieldView<Real> values;  ///< Dry cells hold the solid's.
  WallTerms<FieldView<Real>> terms;
  FieldView<Real> pull;
  FieldView<const Real> gained;
};

/// Of one body.
struct SolidSource {
  Program of_unit_volume;
  Program in_all;
  double inverse_volume = 0;

  EDDY_KERNEL double operator()(Point at, double time) const {
    return of_unit_volume(at.x, at.y, time) + in_all(0, 0, time) * inverse_volume;
  }
};

template <class Real>
struct MeasureWettedCells {
  AnyMesh<Real> mesh;
  Owners<Real> owners;
  const Condition* on_bodies;
  const Index* cells;
  WettedCell* measured;

  EDDY_KERNEL void operator()(Index at) const {
    const Index cell = cells[at.i];
    WettedCell wet{.is_wet = is_wet(mesh, cell)};
    if (wet.is_wet && mesh.window.contains(cell)) {
      const CutCell cut(mesh, cell);
      wet = {true,
             on_bodies[owners.of_cell(cell) + 1].conducts,
             cut.wall_area(mesh, cell),
             cut.wall_length,
             mesh.center_point(cell) + cut.wall_middle,
             cut.normal,
             cut.standoff,
             cut.shift};
      for (int n = 0; n < CellFace::count; ++n) {
        const auto [axis, outward, face, next] = CellFace(cell, n);
        wet.conductances[n] = lesser(mesh.aperture(axis, face), Real{1}) *
                              face_area(mesh, axis, face) * mesh.inverse_gap(axis, face);
      }
    }
    measured[at.i] = wet;
  }
};

template <class Real>
struct SolidKernel {
  Metric<Real> metric;
  const SolidCell* cells;
  const SolidRim* rims;
  const SolidContact* contacts;
  const WallLink* links;
  SolidValues solids;
  FluidSide<Real> fluid;
  double level;
  double diffusivity;

  [[nodiscard]] EDDY_KERNEL const SolidState& state() const { return solids.state; }
  [[nodiscard]] EDDY_KERNEL const SolidRim& rim_of(int cell) const { return rims[cells[cell].rim]; }

  [[nodiscard]] EDDY_KERNEL const Condition& condition_of(const SolidContact& contact) const {
    return (contact.kind == SolidContact::Kind::side ? fluid.on_sides
                                                     : fluid.on_bodies)[contact.number];
  }

  /// To a value that is given.
  [[nodiscard]] EDDY_KERNEL double conductance_of(const SolidContact& contact) const {
    if (contact.kind == SolidContact::Kind::fluid || !condition_of(contact).fixed) return 0;
    return contact.area / (contact.resistance + condition_of(contact).film(diffusivity));
  }

  /// The conductances of a cell to all that a solve holds still.
  [[nodiscard]] EDDY_KERNEL double sink_of(const SolidRim& rim) const {
    double sink = rim.far_link;
    for (int n = rim.first_contact; n < rim.end_contact; ++n) sink += conductance_of(contacts[n]);
    return sink;
  }

  /// Through a contact that is not the fluid's.
  [[nodiscard]] EDDY_KERNEL double inflow(const SolidContact& contact, double value,
                                          double time) const {
    const Condition& condition = condition_of(contact);
    const double given = condition.given(contact.at.x, contact.at.y, time);
    return condition.fixed ? diffusivity * conductance_of(contact) * (given - value)
                           : contact.area * given;
  }

  /// What the fluid has taken through a contact in the part of the step that has lasted for `span`.
  [[nodiscard]] EDDY_KERNEL double taken(const SolidContact& contact, double span) const {
    const Index cell = links[contact.number].cell;
    return (fluid.gained(cell) - span * fluid.terms.supply(cell)) * cell_volume(metric, cell);
  }

  template <class Value>
  [[nodiscard]] EDDY_KERNEL double conducted(int cell, const Value& value) const {
    double sum = 0;
    for (int face = 0; face < CellFace::count; ++face)
      sum += cells[cell].conductances[face] * (value(cells[cell].neighbors[face]) - value(cell));
    return diffusivity * sum;
  }

  [[nodiscard]] EDDY_KERNEL double donated(int cell) const {
    return level + fluid.values(cells[cell].cell + rim_of(cell).to_donor);
  }

  EDDY_KERNEL void write_value(int cell) const {
    if (!rim_of(cell).is_wet)
      fluid.values(cells[cell].cell) = static_cast<Real>(state().value(cell) - level);
  }
};

/// The initial value of a cut cell's fluid is taken in that fluid, since it may jump at the wall.
template <class Real>
struct StartWallFluid : SolidKernel<Real> {
  Program initial;

  EDDY_KERNEL void operator()(Index at) const {
    const WallLink& link = this->links[at.i];
    const double value = initial(link.center.x, link.center.y, 0) - this->level;
    if (std::isfinite(value)) this->fluid.values(link.cell) = static_cast<Real>(value);
  }
};

template <class Real>
struct AdoptSolidValues : SolidKernel<Real> {
  EDDY_KERNEL void operator()(Index at) const {
    this->state().value(at.i) += this->donated(at.i) - this->state().seen(at.i);
  }
};

template <class Real>
struct WriteSolidValues : SolidKernel<Real> {
  EDDY_KERNEL void operator()(Index at) const { this->write_value(at.i); }
};

template <class Real>
struct WriteWallTerms : SolidKernel<Real> {
  EDDY_KERNEL void operator()(Index at) const {
    const WallLink& link = this->links[at.i];
    const double volume = cell_volume(this->metric, link.cell);
    const WallTerms<FieldView<Real>>& terms = this->fluid.terms;
    double supply = 0;
    for (int face = 0; face < CellFace::count; ++face)
      supply += link.received[face] * this->state().outflow(link.sources[face]);
    if (link.contact >= 0) {
      supply -= link.passed * this->state().outflow(link.contact);
      terms.hold(link.cell) = static_cast<Real>(link.conductance / volume);
      terms.value(link.cell) = static_cast<Real>(this->state().value(link.solid) - this->level);
      this->fluid.pull(link.cell) = static_cast<Real>(link.pull);
    }
    terms.supply(link.cell) = static_cast<Real>(supply / volume);
  }
};

/// The share of a step for which the solve takes conduction implicitly. The account takes half, and
/// the rest damps: a mode that is far quicker than the step falls by 0.58 in each.
inline constexpr double solid_implicit_share = 0.75;

/// Writes the matrix that gives a step's change, over a box of the grid. The fluid's cells are in
/// it only to foretell how much more they will take as the solid's values rise. It must
/// not foretell too little, and so a cut cell's two values are one unknown.
template <class Real>
struct LinkSolids : SolidKernel<Real> {
  /// The fluid's capacity counts by the same margin as its conduction, which acts for half a step.
  static constexpr double fluid_margin = 2 * solid_implicit_share;

  LinkScalar<Real> in_fluid;  ///< It has the fields to write.
  Box box;

  EDDY_KERNEL void operator()(Index local) const {
    const Index at = local + box.begin;
    in_fluid.mask.marked(at) ? link(in_fluid.meshes.cut, at) : link(in_fluid.meshes.open, at);
  }

  template <class Mesh>
  EDDY_KERNEL void link(const Mesh& mesh, Index at) const {
    const Index local = at - box.begin;
    if (at.j < box.end.j) in_fluid.conductances.x(local) = conductance(mesh, Axis::x, at);
    if (at.i < box.end.i) in_fluid.conductances.y(local) = conductance(mesh, Axis::y, at);
    if (!box.contains(at)) return;
    const double volume = cell_volume(mesh, at);
    double mass = fluid_margin * volume * mesh.capacity(at);
    double sink = 0;
    if (const int number = this->solids.number_at(at); number >= 0) {
      sink = this->sink_of(this->rim_of(number));
      mass += this->cells[number].volume * this->cells[number].stepped_capacity;
    } else {
      sink = volume * mesh.walls(at).hold;
      for (int face = 0; face < CellFace::count; ++face) {
        const int next = number_at(CellFace(at, face).neighbor);
        if (next >= 0 && this->rim_of(next).bridges[opposite_face(face)] > 0) sink = 0;
      }
    }
    in_fluid.sinks(local) = static_cast<Real>(sink);
    in_fluid.masses(local) = static_cast<Real>(mass);
  }

  [[nodiscard]] EDDY_KERNEL int number_at(Index cell) const {
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (this->metric.periodic[axis]) cell[axis] = wrapped(cell[axis], this->metric.cells[axis]);
    }
    return this->solids.number_at(cell);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real conductance(const Mesh& mesh, Axis axis, Index face) const {
    double of_solid = 0;
    for (int before = 0; before < 2; ++before) {
      const int number = number_at(face - unit(axis) * before);
      if (number < 0) continue;
      const int side = 2 * static_cast<int>(axis) + before;
      of_solid = greater(
          of_solid, this->cells[number].conductances[side] + this->rim_of(number).bridges[side]);
    }
    return static_cast<Real>(in_fluid.conductance(mesh, axis, face) + of_solid);
  }
};

/// What a step keeps of each solid cell until its end.
struct SolidStep {
  double time;  ///< Of its middle.
  double dt;
  double* supplied;  ///< In unit time, by sources and by what the neighbours pass on.
  double* before;
  double* expected;  ///< The balance at its end, if no value were to change.
};

/// Writes the right side, once the fluid has taken half of the step.
template <class Real>
struct StartSolidStep : SolidKernel<Real> {
  SolidStep step;
  const SolidSource* sources;
  Index origin;
  FieldView<Real> right_side;
  Real* inertia;
  double alpha;

  EDDY_KERNEL void operator()(Index local) const {
    if (local == Index{}) *inertia = static_cast<Real>(alpha);
    const int number = this->solids.number_at(local + origin);
    right_side(local) = number < 0 ? 0 : static_cast<Real>(-alpha * expected(number));
  }

  [[nodiscard]] EDDY_KERNEL double expected(int cell) const {
    const SolidRim& rim = this->rim_of(cell);
    const double value = step.before[cell] = this->state().value(cell);
    double rate = step.supplied[cell] = supplied(cell);
    rate += this->conducted(cell, [&](int n) { return this->state().value(n); });
    double balance = this->state().balance(cell);
    for (int n = rim.first_contact; n < rim.end_contact; ++n) {
      const SolidContact& contact = this->contacts[n];
      if (contact.kind == SolidContact::Kind::fluid) {
        balance -= 2 * this->taken(contact, step.dt / 2);
      } else {
        rate += this->inflow(contact, value, step.time);
      }
    }
    return step.expected[cell] = balance + step.dt * rate;
  }

  [[nodiscard]] EDDY_KERNEL double supplied(int cell) const {
    const SolidCell& solid = this->cells[cell];
    const SolidRim& rim = this->rim_of(cell);
    const Point at = this->metric.center_point(solid.cell) + rim.to_centroid;
    double rate = solid.volume * (1 - rim.second_share) * sources[solid.body](at, step.time);
    if (solid.rim == 0) return rate;
    if (rim.second_share > 0)
      rate += solid.volume * rim.second_share * sources[rim.second_body](at, step.time);
    for (int face = 0; face < CellFace::count; ++face) {
      if (rim.passed[face] > 0) rate += rim.passed[face] * shifted_outflow(cell);
      if (rim.received[face] > 0)
        rate -= rim.received[face] * shifted_outflow(solid.neighbors[face]);
    }
    return rate;
  }

  [[nodiscard]] EDDY_KERNEL double shifted_outflow(int cell) const {
    const SolidRim& rim = this->rim_of(cell);
    double sum = 0;
    for (int n = rim.first_contact; n < rim.end_contact; ++n)
      sum += this->contacts[n].is_shifted ? this->state().outflow(n) : 0;
    return sum;
  }
};

template <class Real>
struct TakeSolidStep : SolidKernel<Real> {
  SolidStep step;
  Index origin;
  FieldView<const Real> solution;
  double alpha;

  EDDY_KERNEL void operator()(Index at) const {
    this->state().value(at.i) += this->rim_of(at.i).is_wet ? own_change(at.i) : change(at.i);
    this->write_value(at.i);
  }

  [[nodiscard]] EDDY_KERNEL double change(int cell) const {
    return solution(this->cells[cell].cell - origin);
  }

  /// The solve has a cut cell's fluid and solid change as one. This is what the solid does if the
  /// fluid changes so.
  [[nodiscard]] EDDY_KERNEL double own_change(int cell) const {
    const SolidCell& solid = this->cells[cell];
    const SolidRim& rim = this->rim_of(cell);
    const double alone = alpha * solid.volume * solid.stepped_capacity + this->sink_of(rim);
    double left = alpha * step.expected[cell] - alone * change(cell);
    double diagonal = alone + rim.own_link;
    for (int face = 0; face < CellFace::count; ++face) {
      left += solid.conductances[face] * (change(solid.neighbors[face]) - change(cell));
      diagonal += solid.conductances[face] + rim.bridges[face];
    }
    return change(cell) + left / diagonal;
  }
};

struct SolidSums {
  double total = 0;
  PlaceSums inside;
};

/// Of a contact that is not the fluid's.
struct ContactReport {
  double amount = 0;  ///< That has entered in the step.
  double value = 0;   ///< On the wall, less the level.
};

/// Closes the step's accounts, unless its dt is 0, and sums over each piece of the cells' list.
template <class Real>
struct SurveySolids : SolidKernel<Real> {
  SolidStep step;
  ContactReport* reports;
  SolidSums* sums;

  EDDY_KERNEL Accumulator<double, 4, 2> operator()(Index at, int /*piece*/) const {
    const int cell = at.i;
    const SolidCell& solid = this->cells[cell];
    const double value = this->state().value(cell);
    if (step.dt > 0) close_account(cell);
    report_contacts(cell);
    this->state().seen(cell) = this->donated(cell);
    const WeightedSums inside = WeightedSums::of(value - this->level, solid.volume);
    const Peak peak = Peak::of(value - this->level);
    return {{solid.volume * solid.capacity * value + this->state().balance(cell), inside.weight,
             inside.sum, inside.squares, peak.above_zero, peak.nearness_to_zero}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 4, 2>& total, int piece) const {
    sums[piece] = {
        total[0],
        {.highest = Peak{total[4], total[5]}.value(), .by_volume = {total[1], total[2], total[3]}}};
  }

  EDDY_KERNEL void close_account(int cell) const {
    // What is passed on by the last step's outflow alone would excite the ringing of stiff modes.
    constexpr double newest_share = 0.3;
    const SolidCell& solid = this->cells[cell];
    const SolidRim& rim = this->rim_of(cell);
    const auto mean = [&](int n) { return (step.before[n] + this->state().value(n)) / 2; };
    double rate = step.supplied[cell] + this->conducted(cell, mean);
    for (int n = rim.first_contact; n < rim.end_contact; ++n) {
      const SolidContact& contact = this->contacts[n];
      const double outflow = contact.kind == SolidContact::Kind::fluid
                                 ? this->taken(contact, step.dt) / step.dt
                                 : -this->inflow(contact, mean(cell), step.time);
      this->state().outflow(n) += newest_share * (outflow - this->state().outflow(n));
      if (contact.kind != SolidContact::Kind::fluid) reports[n].amount = -step.dt * outflow;
      rate -= outflow;
    }
    this->state().balance(cell) +=
        step.dt * rate -
        solid.volume * solid.stepped_capacity * (this->state().value(cell) - step.before[cell]);
  }

  EDDY_KERNEL void report_contacts(int cell) const {
    const SolidRim& rim = this->rim_of(cell);
    const double value = this->state().value(cell);
    for (int n = rim.first_contact; n < rim.end_contact; ++n) {
      const SolidContact& contact = this->contacts[n];
      if (contact.kind == SolidContact::Kind::fluid) continue;
      const double slope =
          this->inflow(contact, value, step.time) / (contact.area * this->diffusivity);
      reports[n].value = value + slope * contact.resistance - this->level;
    }
  }
};

/// A cut cell shows the mean of its fluid and its solid.
template <class Real>
struct ShowSolids : SolidKernel<Real> {
  double shown_level;
  FieldView<Real> shown;

  EDDY_KERNEL void operator()(Index at) const {
    const Index cell = this->cells[at.i].cell;
    const SolidRim& rim = this->rim_of(at.i);
    double value = this->state().value(at.i);
    if (rim.is_wet) value += (1 - rim.fraction) * (this->level + this->fluid.values(cell) - value);
    constexpr Real next_to_nothing = 1e-30F;
    const auto rounded = static_cast<Real>(value - shown_level);
    shown(cell) = std::abs(rounded) < next_to_nothing ? next_to_nothing : rounded;
  }
};

}  // namespace eddyline
