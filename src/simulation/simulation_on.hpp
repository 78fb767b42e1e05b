// The Simulation of one back end and precision.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "flow/flow.hpp"
#include "simulation/factory.hpp"
#include "simulation/snapshot_taker.hpp"
#include "simulation/steady_watch.hpp"

namespace eddyline {

template <class Backend, class Real>
class SimulationOn final : public Simulation {
 public:
  SimulationOn(Setup setup, const Placement& placement)
      : setup_(std::move(setup)),
        backend_(placement),
        flow_(backend_, setup_.flow),
        lines_(flow_.sampler(line_points())),
        areas_{flow_.fluid_area(), flow_.body_areas()},
        report_(flow_.report()) {
    if (const auto tolerance = setup_.flow.time.steady_tolerance) {
      steady_watch_.emplace(backend_, setup_, *tolerance, flow_.state());
    }
  }

  const StepReport& step(double target) override {
    report_ = flow_.step(target);
    report_.steady = steady_watch_ && steady_watch_->is_steady(report_);
    return report_;
  }

  void apply(const Event& /*event*/) override { throw std::logic_error("not built yet"); }
  void set_tracers(const std::optional<TracerSetup>& /*tracers*/) override {}
  void remember(int /*bookmark*/) override {}
  void rewind(int /*bookmark*/) override { throw std::logic_error("not built yet"); }
  std::optional<Sample> sample_at(Point /*at*/) override { return std::nullopt; }
  [[nodiscard]] const std::shared_ptr<const Setup>& setup() const override { return shared_; }
  [[nodiscard]] const std::vector<Body>& bodies() const override { return setup_.flow.bodies; }
  [[nodiscard]] const StepReport& report() const override { return report_; }
  [[nodiscard]] double step_limit() const override { return flow_.step_limit(); }
  [[nodiscard]] const Areas& areas() const override { return areas_; }
  [[nodiscard]] std::string device_name() const override { return backend_.name(); }

  std::span<const Sample> sample_lines() override {
    lines_.measure(flow_.state());
    backend_.synchronize();
    return lines_.samples();
  }

  Snapshot snapshot() override {
    auto taken = snapshots().take();
    taken.setup = &setup_;
    return taken;
  }
  HostSnapshot host_snapshot() override { return snapshots().download(); }

 private:
  [[nodiscard]] std::vector<Point> line_points() const {
    std::vector<Point> all;
    for (const Line& line : setup_.lines) {
      const std::vector<Point> points = points_of(line);
      all.insert(all.end(), points.begin(), points.end());
    }
    return all;
  }

  /// A run that takes none never pays for their memory.
  SnapshotTaker<Backend, Real>& snapshots() {
    return snapshots_ ? *snapshots_ : snapshots_.emplace(backend_, setup_.flow, flow_);
  }

  Setup setup_;
  std::shared_ptr<const Setup> shared_ = std::make_shared<Setup>(setup_);
  Backend backend_;
  Flow<Backend, Real> flow_;
  Sampler<Backend, Real> lines_;
  Areas areas_;
  StepReport report_;
  std::optional<SteadyWatch<Backend, Real>> steady_watch_;
  std::optional<SnapshotTaker<Backend, Real>> snapshots_;
};

template <class Backend, class Real>
std::unique_ptr<Simulation> make_simulation(const Setup& setup, const Placement& placement) {
  return std::make_unique<SimulationOn<Backend, Real>>(setup, placement);
}

}  // namespace eddyline
