// A scene run from a test, with its history kept.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "simulation/simulation.hpp"
#include "support/backends.hpp"

namespace eddyline {

using Overrides = std::vector<std::string>;

class Trial {
 public:
  Trial(Setup scene, const Placement& placement)
      : setup(std::move(scene)),
        simulation(Simulation::create(setup, placement)),
        history{simulation->report()} {}

  /// Stops early at a steady state, if the scene asks for that.
  Trial& run_to(double time) {
    while (last().time < time && !last().steady) history.push_back(simulation->step(time));
    return *this;
  }

  [[nodiscard]] const StepReport& last() const { return history.back(); }

  /// The largest value(report) in the history. One that is not a number wins.
  template <class Value>
  [[nodiscard]] double largest(const Value& value) const {
    double most = -HUGE_VAL;
    for (const StepReport& report : history) {
      const double one = std::invoke(value, report);
      if (!std::isnan(most) && !(one <= most)) most = one;
    }
    return most;
  }

  /// The largest value(centre, flow there) over the cells that hold no solid.
  template <class Value>
  [[nodiscard]] double largest_in_fluid(const Value& value) const {
    const HostSnapshot now = simulation->host_snapshot();
    const Grid& grid = setup.flow.grid;
    double most = -HUGE_VAL;
    for (Index at; at.j < grid.y.cells(); ++at.j) {
      for (at.i = 0; at.i < grid.x.cells(); ++at.i) {
        if (now.value(now.fields.solid, at) > 0) continue;
        const double one =
            value(Point{grid.x.center(at.i), grid.y.center(at.j)},
                  Sample{now.value(now.fields.u, at), now.value(now.fields.v, at),
                         now.value(now.fields.pressure, at), now.value(now.fields.vorticity, at)});
        if (!std::isnan(most) && !(one <= most)) most = one;
      }
    }
    return most;
  }

  /// A force as a coefficient.
  [[nodiscard]] double coefficient(double force) const {
    return 2 * force /
           (setup.flow.fluid.density * square(*setup.reference.velocity) * setup.reference.length);
  }

  Setup setup;
  std::unique_ptr<Simulation> simulation;
  std::vector<StepReport> history;
};

inline Setup setup_of(const std::string& yaml, const Overrides& overrides = {}) {
  return parse_scene(yaml, "test.yaml", overrides).setup;
}

inline Setup bundled(const std::string& name, const Overrides& overrides = {}) {
  return load_scene(name, overrides).setup;
}

class Physics : public OnEachBackend {
 protected:
  static Trial start(eddyline::Setup setup) { return {std::move(setup), placement()}; }

  static Trial run(eddyline::Setup setup) {
    Trial trial = start(std::move(setup));
    trial.run_to(trial.setup.flow.time.end);
    EXPECT_TRUE(std::ranges::all_of(trial.history, &StepReport::converged));
    return trial;
  }

  static Trial run(const std::string& yaml, const Overrides& overrides = {}) {
    return run(setup_of(yaml, overrides));
  }
};

inline double speed_of(Point /*at*/, const Sample& flow) {
  return std::hypot(flow.u, flow.v);
}

}  // namespace eddyline
