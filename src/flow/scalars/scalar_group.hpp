// A few scalars that step together. On a GPU they share each launch, and each wait for the host.
#pragma once

#include <algorithm>
#include <map>
#include <type_traits>
#include <vector>

#include "flow/scalars/scalar_transport.hpp"

namespace eddyline {

template <class Backend, class Real>
class ScalarGroup {
 public:
  using Transport = ScalarTransport<Backend, Real>;
  using Reports = std::vector<ScalarReport>;

  explicit ScalarGroup(Backend& backend) : backend_(&backend) {}

  /// Each needs scratch fields of its own.
  void add(Transport& member) { members_.push_back(&member); }

  void reset_budget(double time, const Footprints<Backend>& footprints, Reports& reports) {
    for (Transport* one : members_) one->adopt_state(time);
    launch([&](Transport& one) { return one.posting(time); });
    fill_ghosts();
    survey(footprints, false);
    for (Transport* one : members_) one->open_budget(footprints, reports[one->number()]);
    restore(time, reports);
  }

  void begin_step(double time, double dt) {
    for (Transport* one : members_) one->begin_step(time, dt);
    launch([](Transport& one) { return one.clearing_gains(); });
    launch([](Transport& one) { return one.clearing_intake(); });
  }

  void advance(double span, double cfl_rate) {
    constexpr std::size_t most_graphs = 16;
    // A graph takes longer to make than to run, and so many steps are no steady habit.
    constexpr int most_recorded_steps = 32;
    std::vector<ScalarPlan> plans;
    int steps = 0;
    for (Transport* one : members_) {
      one->plan_span(span, cfl_rate);
      plans.push_back(one->plan());
      steps = std::max(steps, one->euler_steps());
    }
    launch([](Transport& one) { return one.posting(one.middle()); });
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
      one->close_budget(walls_cross_cells, footprints, reports[one->number()]);
    restore(time, reports);
  }

 private:
  void survey(const Footprints<Backend>& footprints, bool ends_step) {
    launch([](Transport& one) { return one.survey(); });
    launch([](Transport& one) { return one.side_sums(); });
    launch([&](Transport& one) { return one.wall_sums(footprints); });
    for (Transport* one : members_) one->survey_more(ends_step);
    backend_->synchronize();
  }

  template <class JobOf>
  void launch(const JobOf& job_of) {
    launch(job_of, [](const Transport& /*one*/) { return true; });
  }

  template <class JobOf, class Test>
  void launch(const JobOf& job_of, const Test& takes_part) {
    std::vector<std::invoke_result_t<JobOf, Transport&>> jobs;
    for (Transport* one : members_) {
      if (takes_part(*one)) jobs.push_back(job_of(*one));
    }
    backend_->in_lockstep(jobs);
  }

  void queue_euler_steps(int steps) {
    for (int n = 0; n < steps; ++n) {
      const auto goes_on = [&](const Transport& one) { return n < one.euler_steps(); };
      launch([&](Transport& one) { return one.ghosts_before(n); }, goes_on);
      launch([&](Transport& one) { return one.wall_layer(n); },
             [&](const Transport& one) { return goes_on(one) && one.has_wall_layer(); });
      launch([&](Transport& one) { return one.euler_step(n); },
             [&](const Transport& one) { return goes_on(one) && !one.creeps(); });
      if constexpr (std::is_same_v<Real, float>) {
        launch([&](Transport& one) { return one.creeping_step(n); },
               [&](const Transport& one) { return goes_on(one) && one.creeps(); });
      }
    }
    fill_ghosts();
  }

  void restore(double time, Reports& reports) {
    launch([&](Transport& one) { return one.restoration(time, reports[one.number()]); });
    launch([&](Transport& one) { return one.posting(time); });
    fill_ghosts();
    backend_->synchronize();
    for (const Transport* one : members_) one->report_extent(reports[one->number()]);
  }

  Backend* backend_;
  std::vector<Transport*> members_;
  std::map<std::vector<ScalarPlan>, typename Backend::Graph> graphs_;
};

}  // namespace eddyline
