// A few scalars that step together. On a GPU they share each launch, and each wait for the host.
#pragma once

#include <algorithm>
#include <map>
#include <type_traits>
#include <utility>
#include <vector>

#include "flow/scalars/scalar_transport.hpp"

namespace eddyline {

template <class Backend, class Real>
class ScalarGroup {
 public:
  using Transport = ScalarTransport<Backend, Real>;
  using Reports = std::vector<ScalarReport>;

  ScalarGroup(Backend& backend, const Grid& grid)
      : backend_(&backend), has_halos_(grid.x.periodic() || grid.y.periodic()) {}

  /// Each needs scratch fields of its own.
  void add(Transport& member) { members_.push_back(&member); }

  void reset_budget(double time, const Footprints<Backend>& footprints, Reports& reports) {
    for (Transport* one : members_) one->adopt_state(time);
    launch([&](Transport& one) { return one.posting(time); });
    survey(footprints, false);
    for (Transport* one : members_) one->accounts().open_budget(footprints, reports[one->number()]);
    restore(time, reports);
  }

  void begin_step(double time, double dt) {
    for (Transport* one : members_) one->begin_step(time, dt);
    is_step_new_ = true;
  }

  /// It leaves the ghosts stale.
  void advance(double span, double turnover) {
    constexpr std::size_t most_graphs = 16;
    // A graph takes longer to make than to run, and so many steps are no steady habit.
    constexpr int most_recorded_steps = 32;
    std::vector<ScalarPlan> plans;
    int steps = 0;
    for (Transport* one : members_) {
      one->plan_span(span, turnover);
      plans.push_back(one->plan());
      steps = std::max(steps, one->euler_steps());
    }
    const auto clears = [is_new = std::exchange(is_step_new_, false)](const Transport& /*one*/) {
      return is_new;
    };
    backend_->in_lockstep(
        jobs([](Transport& one) { return one.accounts().clearing_gains(); }, clears),
        jobs([](Transport& one) { return one.accounts().clearing_intake(); }, clears),
        jobs([](Transport& one) { return one.posting(one.middle()); }));
    for (Transport* one : members_) one->diffuse();
    if (steps > most_recorded_steps) return queue_euler_steps(steps);
    if (!graphs_.contains(plans)) {
      if (graphs_.size() == most_graphs) graphs_.clear();
      graphs_.emplace(plans, backend_->record([this, steps] { queue_euler_steps(steps); }));
    }
    graphs_.at(plans)();
  }

  void fill_ghosts() {
    launch([](Transport& one) { return one.ghosts(); });
  }

  void end_step(double time, bool walls_cross_cells, const Footprints<Backend>& footprints,
                Reports& reports) {
    survey(footprints, true);
    for (Transport* one : members_)
      one->accounts().close_budget(walls_cross_cells, footprints, reports[one->number()]);
    restore(time, reports);
  }

 private:
  void survey(const Footprints<Backend>& footprints, bool ends_step) {
    fill_ghosts();
    backend_->in_lockstep(
        jobs([](Transport& one) { return one.accounts().survey(); }),
        jobs([](Transport& one) { return one.accounts().side_sums(); }),
        jobs([&](Transport& one) { return one.accounts().wall_sums(footprints); }));
    for (Transport* one : members_) one->accounts().survey_more(ends_step);
    backend_->synchronize();
  }

  /// Of the members that pass the test, if there is one.
  template <class JobOf, class... Test>
  auto jobs(const JobOf& job_of, const Test&... takes_part) {
    std::vector<std::invoke_result_t<JobOf, Transport&>> all;
    for (Transport* one : members_) {
      if ((takes_part(*one) && ...)) all.push_back(job_of(*one));
    }
    return all;
  }

  void launch(const auto&... how) { backend_->in_lockstep(jobs(how...)); }

  void queue_euler_steps(int steps) {
    for (int n = 0; n < steps; ++n) {
      const auto goes_on = [&](const Transport& one) { return n < one.euler_steps(); };
      auto ghosts = jobs([&](Transport& one) { return one.ghosts_before(n); }, goes_on);
      if (has_halos_) backend_->in_lockstep(std::exchange(ghosts, {}));  // the layer reads those
      backend_->in_lockstep(
          ghosts, jobs([&](Transport& one) { return one.wall_layer(n); },
                       [&](const Transport& one) { return goes_on(one) && one.has_wall_layer(); }));
      launch([&](Transport& one) { return one.euler_step(n); },
             [&](const Transport& one) { return goes_on(one) && !one.creeps(); });
      if constexpr (std::is_same_v<Real, float>) {
        launch([&](Transport& one) { return one.creeping_step(n); },
               [&](const Transport& one) { return goes_on(one) && one.creeps(); });
      }
    }
  }

  void restore(double time, Reports& reports) {
    backend_->in_lockstep(jobs([&](Transport& one) {
                            return one.accounts().restoration(time, reports[one.number()]);
                          }),
                          jobs([&](Transport& one) { return one.posting(time); }));
    backend_->synchronize();
    fill_ghosts();  // for which the host need not wait
    for (Transport* one : members_) one->accounts().report_extent(reports[one->number()]);
  }

  Backend* backend_;
  bool has_halos_;
  bool is_step_new_ = false;
  std::vector<Transport*> members_;
  std::map<std::vector<ScalarPlan>, typename Backend::Graph> graphs_;
};

}  // namespace eddyline
