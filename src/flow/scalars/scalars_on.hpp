// The Scalars of one back end and precision.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "flow/diagnostics/sampler.hpp"
#include "flow/scalars/reactions.hpp"
#include "flow/scalars/scalar_group.hpp"
#include "flow/transfer/brush.hpp"
#include "flow/transfer/initial.hpp"
#include "flow/transfer/remap_kernels.hpp"

namespace eddyline {

/// Bilinear over the wet cells of another flow. Where that had none near, it is the level. A scalar
/// that bodies conduct goes from their old cells to their new ones likewise.
template <class Real>
struct InterpolateScalar {
  OldFlow<Real> old;
  PerAxis<const OldPlace*> places;
  FieldView<const Real> from;
  double shift;  ///< The old level less the new.
  FieldView<Real> to;
  AnyMesh<Real> mesh;
  bool is_conducted;

  EDDY_KERNEL void operator()(Index at) const {
    const Bracket x = places.x[at.i].center;
    const Bracket y = places.y[at.j].center;
    const auto wet = [&](Index cell) { return is_wet(old.mesh, old.inner(cell)); };
    const auto value = [&](Index cell) { return from(old.inner(cell)) + shift; };
    const auto dry = [&](Index cell) { return !wet(cell); };
    if (is_conducted && !is_wet(mesh, at) && bilinear(x, y, dry, [](Index) { return 1.0; }) > 0) {
      to(at) = static_cast<Real>(bilinear(x, y, dry, value));
      return;
    }
    const bool is_known = bilinear(x, y, wet, [](Index) { return 1.0; }) > 0;
    to(at) = static_cast<Real>(
        is_known ? bilinear(x, y, wet, value)
                 : nearest_value(old.mesh, {x.first, y.first}, from, wet).value_or(-shift) + shift);
  }
};

template <class Real>
struct TakeSavedScalar {
  FieldView<const double> saved;
  double level;
  FieldView<Real> values;

  EDDY_KERNEL void operator()(Index at) const { values(at) = static_cast<Real>(saved(at) - level); }
};

template <class Real>
struct PaintScalar {
  Metric<Real> metric;
  Brush brush;
  double value;
  FieldView<Real> values;

  EDDY_KERNEL void operator()(Index at) const {
    const double weight = brush.weight_at(shortest(metric, metric.center_point(at) - brush.at));
    values(at) += static_cast<Real>(brush.strength * weight * (value - values(at)));
  }
};

template <class Real>
struct SampleScalar : SiteReader<Real> {
  FieldView<const Real> values;
  double level;
  const Site* sites;
  int stride;
  double* samples;
  SolidValues solids;

  EDDY_KERNEL void operator()(Index at) const {
    const Reading& first = sites[at.i].readings[0];
    double sum = 0;
    if (first.weight == 0 && sites[at.i].readings[1].weight == 0) {  // inside a body
      sum =
          solids.at(this->between_centers(Axis::x, first, this->mesh.periodic.x),
                    this->between_centers(Axis::y, first, this->mesh.periodic.y), this->mesh.cells);
    }
    for (const Reading& reading : sites[at.i].readings) {
      if (reading.weight != 0) sum += reading.weight * this->in_cells(reading, values, level);
    }
    samples[static_cast<std::ptrdiff_t>(at.i) * stride] = sum;
  }
};

template <class Backend, class Real>
class ScalarsOn final : public Scalars<Backend, Real> {
 public:
  explicit ScalarsOn(const ScalarHost<Backend, Real>& host) : host_(host) {
    check_scalars(*host.setup);
    if (std::ranges::any_of(host.setup->scalars, &Scalar::reacts)) reactions_.emplace(host);
    const Box box = host.state->scalars.front().box();
    for (int n = 0; n < count() && !scalar(n).is_eddy_viscosity; ++n) {
      const int place = n % most_in_lockstep;
      if (place == 0) groups_.emplace_back(backend(), grid());
      if (place == n) scratch_.push_back({Values(backend(), box), Values(backend(), box)});
      groups_.back().add(transports_.emplace_back(host, n, scratch_[place]));
    }
  }

  void set_initial() override {
    ProgramsOn<Backend> code(backend());
    const std::shared_ptr<const SavedFlow>& from = host_.setup->initial.from.flow;
    for (int n = 0; n < count(); ++n) {
      const Program initial = code.add(scalar(n).initial);
      backend().for_each(grid().cells(),
                         EvaluateInitialScalar<Real>{mesh(), initial, level(n), values(n)});
      if (is_carried(n)) transports_[n].start_walls(initial);
      const Field<double, Backend> saved =
          uploaded(backend(), from ? scalar_on(*from, scalar(n).name, grid()) : SavedValues{});
      backend().for_each(saved.box(), TakeSavedScalar<Real>{saved.view(), level(n), values(n)});
      backend().synchronize();
    }
  }

  void remap(const FlowSetup& setup, const AnyMesh<Real>& old_mesh,
             const FlowFields<Backend, Real>& state) override {
    const Array<OldPlace, Backend> x(backend(), places_among(setup.grid.x, grid().x));
    const Array<OldPlace, Backend> y(backend(), places_among(setup.grid.y, grid().y));
    for (int n = 0; n < count(); ++n) {
      backend().for_each(grid().cells(),
                         InterpolateScalar<Real>{{old_mesh},
                                                 {x.data(), y.data()},
                                                 state.scalars.at(n).view(),
                                                 state.levels.at(n) - level(n),
                                                 values(n),
                                                 mesh(),
                                                 !setup.scalars.at(n).conductors.empty()});
    }
    backend().synchronize();
  }

  void uncover() override {
    for (auto& transport : transports_) transport.uncover();
  }

  void paint(const ScalarBrush& brush) override {
    const Brush shape = resolved({brush.at, brush.radius, {}, 1}, grid());
    backend().for_each(reach_of(shape, grid()).within(grid().cells()),
                       PaintScalar<Real>{host_.geometry->metric(), shape,
                                         brush.value - level(brush.scalar), values(brush.scalar)});
  }

  void relax(const RelaxationPace& pace) override {
    for (auto& transport : transports_) transport.relax(pace);
  }

  void reset_budget(double time, const Footprints<Backend>& footprints,
                    std::vector<ScalarReport>& reports) override {
    reports.resize(count());
    for (Group& group : groups_) group.reset_budget(time, footprints, reports);
  }

  void resume(double time) override {
    for (auto& transport : transports_) transport.prepare(time);
  }

  bool follow_levels(double time, const std::vector<ScalarReport>& reports) override {
    bool any = false;
    for (auto& one : transports_) any = one.follow_level(time, reports[one.number()]) || any;
    return any;
  }

  void begin_step(double time, double dt, double turnover) override {
    dt_ = dt;
    for (Group& group : groups_) group.begin_step(time, dt);
    if (reactions_) reactions_->begin_step(time, dt, turnover, *host_.reports);
    advance_half(0, turnover);
    if (flow_feels_scalars(*host_.setup)) {
      for (Group& group : groups_) group.fill_ghosts();
    }
    for (auto& transport : transports_) transport.step_conductors();
  }

  void end_step(double time, double turnover, const Array<Box, Backend>* swept,
                const Footprints<Backend>& footprints,
                std::vector<ScalarReport>& reports) override {
    for (auto& transport : transports_) {
      if (swept != nullptr) transport.follow_walls(*swept);
    }
    advance_half(1, turnover);
    if (reactions_) {
      reactions_->end_step(
          [&](int n, double amount) { transports_[n].accounts().note_reactions(amount); });
    }
    for (Group& group : groups_) group.end_step(time, swept != nullptr, footprints, reports);
  }

  void sample(const Site* sites, int site_count, double* samples) const override {
    for (int n = 0; n < count() && site_count > 0; ++n) {
      double* const first = samples + n;
      const SolidValues solids = is_carried(n) ? transports_[n].solids() : SolidValues{};
      backend().for_each(
          row_of(site_count),
          SampleScalar<Real>{{mesh()}, values(n), level(n), sites, count(), first, solids});
    }
  }

  void show_conductors(int scalar, double level, FieldView<Real> shown) const override {
    if (is_carried(scalar)) transports_[scalar].show_conductors(level, shown);
  }

 private:
  using Group = ScalarGroup<Backend, Real>;
  using Values = Field<Real, Backend>;

  void advance_half(int half, double turnover) {
    const auto transport = [&](double span) {
      for (Group& group : groups_) group.advance(span, turnover);
    };
    reactions_ ? reactions_->alternate_with(transport, half) : transport(dt_ / 2);
  }

  [[nodiscard]] Backend& backend() const { return *host_.backend; }
  [[nodiscard]] const Grid& grid() const { return host_.setup->grid; }
  [[nodiscard]] AnyMesh<Real> mesh() const { return host_.geometry->mesh(); }
  [[nodiscard]] int count() const { return static_cast<int>(host_.setup->scalars.size()); }
  [[nodiscard]] bool is_carried(int n) const { return n < std::ssize(transports_); }
  [[nodiscard]] const Scalar& scalar(int n) const { return host_.setup->scalars[n]; }
  [[nodiscard]] double level(int n) const { return host_.state->levels[n]; }
  [[nodiscard]] FieldView<Real> values(int n) const { return host_.state->scalars[n].view(); }

  ScalarHost<Backend, Real> host_;
  std::vector<std::array<Values, 2>> scratch_;  // for each place in a group
  std::deque<ScalarTransport<Backend, Real>> transports_;
  std::deque<Group> groups_;
  std::optional<Reactions<Backend, Real>> reactions_;
  double dt_ = 0;  // of the step in hand
};

template <class Backend, class Real>
std::unique_ptr<Scalars<Backend, Real>> make_scalars(const ScalarHost<Backend, Real>& host) {
  return std::make_unique<ScalarsOn<Backend, Real>>(host);
}

}  // namespace eddyline
