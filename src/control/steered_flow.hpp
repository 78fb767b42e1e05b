// A scene that a program steps and steers. Left alone, it takes the very steps of a run.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "scene/scene.hpp"
#include "scene/tuning.hpp"
#include "simulation/simulation.hpp"
#include "simulation/timeline.hpp"

namespace eddyline {

/// How far to go in one call.
struct Stride {
  std::optional<double> duration;
  std::int64_t steps = 0;  ///< If there is no duration.
  /// With this, parameters approach their goals as exp(−t/τ), and at once if it is 0. Without, they
  /// reach them along a straight line by the end of the duration.
  std::optional<double> time_constant;
};

/// A scene with what is needed to steer it. Any number of flows may start from one.
struct SteerableScene {
  explicit SteerableScene(Scene read);

  Scene scene;
  Tuning tuning;
};

class SteeredFlow {
  /// All that carries over between strides, besides the simulation's own state.
  struct Progress {
    std::shared_ptr<const SteerableScene> start;
    Tuning tuning;
    Timeline timeline;
    std::size_t events_played = 0;
    std::vector<BodyLoad> mean_loads;
  };

 public:
  /// It stays in the back end's memory.
  struct Saved {
    std::shared_ptr<Simulation> source;  ///< Which must outlive the state.
    SimulationState state;
    Progress progress;
    Placement placement;
    Precision precision;
  };

  /// Throws InputError or ResourceError.
  SteeredFlow(const std::shared_ptr<const SteerableScene>& start, Placement placement);

  [[nodiscard]] const std::shared_ptr<Simulation>& simulation() const { return simulation_; }
  [[nodiscard]] const Parameters& parameters() const { return progress_.tuning.parameters(); }
  /// Over the last stride.
  [[nodiscard]] const std::vector<BodyLoad>& mean_loads() const { return progress_.mean_loads; }
  /// What has stopped it, if anything has. It then stands until it is restored.
  [[nodiscard]] const std::exception_ptr& fault() const { return fault_; }
  /// Whether a pressure solve has given up since this was last asked.
  bool take_unconverged() { return std::exchange(is_unconverged_, false); }

  /// They act from the next step. If this throws, nothing has changed.
  void set(const Parameters& values, bool is_signal = false);
  /// Call it when the state has been written to.
  void project();

  /// A stride is begin(), then launch() and finish() until launch() returns false, and end(). If a
  /// goal is refused, launch() throws and the flow can go on. What goes wrong in a step is its
  /// fault.
  void begin(const Stride& stride, Parameters goals);
  bool launch();
  void finish();
  void end();

  [[nodiscard]] Saved save() const;
  /// Throws InputError if that is from another device or precision.
  void restore(const Saved& saved);

 private:
  template <class Work>
  void locating(const Work& work) const;
  template <class Work>
  void stepping(const Work& work);
  void play_events();
  [[nodiscard]] double next_target();
  void approach_goals(double target);

  Placement placement_;
  Progress progress_;
  std::shared_ptr<Simulation> simulation_;
  std::exception_ptr fault_;
  bool is_unconverged_ = false;

  // Of the stride in hand.
  Stride stride_;
  double began_ = 0;
  double ends_ = 0;
  Parameters starts_;
  Parameters goals_;
  Parameters on_the_way_;
  double averaged_ = 0;  // the time that the mean loads span
};

}  // namespace eddyline
