// A headless run of a scene, from its initial state to its summary.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/stopwatch.hpp"
#include "output/summary.hpp"
#include "run/checkpoint.hpp"
#include "run/recorders/measurements.hpp"
#include "scene/scene.hpp"
#include "simulation/event_player.hpp"

namespace eddyline {

class QuantityRecorder;
class SettlingWatch;

/// How a run's warning about `Findings::shortfall` begins. A saved summary has only its text.
inline constexpr std::string_view shortfall_warning = "the run is too short for reliable means";

/// Whoever watches a run. It is called on the solver's thread after every step, so it must be
/// quick.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  virtual void stepped(const StepReport& report) = 0;
  virtual void warned(const std::string& warning) = 0;
  [[nodiscard]] virtual bool wants_stop() const = 0;
};

class Run final : Recorder {
 public:
  /// Prepares all that needs no folder, so that a bad scene fails before any file is touched.
  /// `scene` and `simulation` must outlive the run. `since` times it for the summary.
  Run(const Scene& scene, Simulation& simulation, const Placement& placement, Stopwatch since = {});

  /// Goes on from the checkpoint from which the simulation was restored. It touches no file.
  void resume(const Checkpoint& checkpoint);

  /// Steps to the end, and fills a claimed folder. Call it once. If the flow diverges or anything
  /// fails, it saves what it can, with a summary that says so, and lets the exception go on.
  Summary execute(const std::filesystem::path& folder, RunObserver& observer);

  // The same in parts, for runs that take turns.
  void begin(const std::filesystem::path& folder, RunObserver& observer);
  /// Starts a step; or else ends the run, and returns false.
  bool launch();
  void finish();

 private:
  struct Listed {
    std::string name;  ///< Of its part of a checkpoint.
    std::unique_ptr<RunRecorder> recorder;
  };

  template <class Kind, class... Arguments>
  Kind& add(std::string name, Arguments&&... arguments);
  /// The run's own chores, after those of the recorders: polling, the observer and checkpoints.
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  template <class Work>
  void salvaging(const Work& work);
  void search_for_start();
  void archive(const Archive& to);
  void save_checkpoint();
  void conclude(Ending ending);
  void gather_findings(const std::optional<Averaging>& averaging);
  void warn_of_results(Ending ending);
  void salvage(RunStatus status, const std::string& message);
  void warn(const std::string& warning);
  void write_summary();

  const Scene* scene_;
  Simulation* simulation_;
  Placement placement_;
  Stopwatch since_;
  EventPlayer events_;
  std::vector<Listed> recorders_;
  Measurements* measurements_ = nullptr;  // one of those, as are the next
  QuantityRecorder* quantities_ = nullptr;
  SettlingWatch* settling_ = nullptr;
  std::optional<TimeLoop> loop_;
  RunFolder folder_;
  RunObserver* observer_ = nullptr;
  Summary summary_;
  double next_poll_ = 0;
  bool all_converged_ = true;
  bool resumed_ = false;
  double earlier_seconds_ = 0;  // on the wall clock, up to the checkpoint, as is the next
  double earlier_stepping_seconds_ = 0;
  std::optional<CheckpointWriter> checkpoints_;
};

}  // namespace eddyline
