// A stand-in for the solver whose every value is a known function of time.
#pragma once

#include <cmath>
#include <functional>
#include <stdexcept>

#include "simulation/simulation.hpp"

namespace eddyline {

/// Every probe and every point of a line reads u = t and v = its number. Every wall has p = t, a
/// friction of 1 along x, and y⁺ = 40. All fields are 0.
class ScriptedSimulation final : public Simulation {
 public:
  /// Amends each step's report, or throws.
  using Script = std::function<void(StepReport&)>;

  ScriptedSimulation(const Setup& setup, double longest_step, Script script)
      : setup_(std::make_shared<Setup>(setup)),
        extent_(setup.flow.grid.extent()),
        longest_step_(longest_step),
        script_(std::move(script)),
        areas_{1, std::vector<double>(setup.flow.bodies.size())},
        zeros_(extent_.count()) {
    report_.bodies.resize(setup.flow.bodies.size());
    report_.probes.resize(setup.flow.probes.size());
    report_.boundaries.resize(setup.flow.boundaries.size());
    fill(report_.probes);
    for (const Line& line : setup.lines) samples_.resize(samples_.size() + line.points);
  }

  void launch(double target) override {
    const double steps = std::ceil((target - report_.time) / longest_step_ - 1e-9);
    report_.dt = (target - report_.time) / steps;
    report_.time = steps == 1 ? target : report_.time + report_.dt;
    ++report_.step;
    fill(report_.probes);
  }

  const StepReport& finish() override {
    script_(report_);
    return report_;
  }

  /// A change must keep the numbers of bodies, probes and boundaries.
  void apply(const Event& event) override {
    if (const auto* change = std::get_if<Change>(&event.action)) setup_ = change->setup;
  }
  void set_tracers(const std::optional<TracerSetup>& /*tracers*/) override {}
  SimulationState copy_state() override { return {}; }
  void restore_state(const SimulationState& /*state*/) override {
    throw std::logic_error("a script only goes forward");
  }
  StateValues read_values() override { return {}; }
  StateRows state_rows() override { return {}; }
  void copy_rows(const RowCopy& /*copy*/) override {}
  void synchronize() override {}
  void probe_only_at_targets(bool /*only*/) override {}
  void leap_to(const StateValues& values, double /*span*/) override { write_values(values); }
  void relax(const RelaxationPace& /*pace*/) override {}
  void write_values(const StateValues& /*values*/) override {
    throw std::logic_error("a script has no fields");
  }
  void save(const Archive& /*to*/) override {}
  std::optional<PointSample> sample_at(Point /*at*/) override {
    return PointSample{{report_.time}, {}};
  }

  const std::shared_ptr<const Setup>& setup() const override { return setup_; }
  const std::vector<Body>& bodies() const override { return setup_->flow.bodies; }
  const StepReport& report() const override { return report_; }
  double step_limit() const override { return longest_step_; }
  const Areas& areas() const override { return areas_; }
  std::string device_name() const override { return "script"; }

  LineSamples sample_lines() override {
    ++line_samplings_;
    fill(samples_);
    return {samples_, {}};
  }

  std::span<const WallSample> sample_walls(const WallSites& sites) override {
    ++wall_samplings_;
    walls_.assign(sites->size(), {report_.time, {1, 0}, 40});
    return walls_;
  }

  Snapshot snapshot() override { throw std::logic_error("a script has no picture"); }

  HostSnapshot download(const FieldVariables& /*variables*/) override {
    const auto zeros = std::as_bytes(std::span(zeros_));
    return {.time = report_.time,
            .extent = extent_,
            .fields = {zeros, zeros, zeros, zeros, zeros},
            .grid = setup_->flow.grid};
  }

  int line_samplings() const { return line_samplings_; }
  int wall_samplings() const { return wall_samplings_; }

 private:
  void fill(std::vector<Sample>& samples) const {
    for (double number = 0; Sample& sample : samples) sample = {report_.time, number++};
  }

  std::shared_ptr<const Setup> setup_;
  Extent extent_;
  double longest_step_;
  Script script_;
  Areas areas_;
  std::vector<float> zeros_;
  StepReport report_;
  std::vector<Sample> samples_;
  std::vector<WallSample> walls_;
  int line_samplings_ = 0;
  int wall_samplings_ = 0;
};

}  // namespace eddyline
