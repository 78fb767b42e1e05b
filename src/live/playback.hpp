// A scene being played and edited, step for step as a Run would play its recording.
//
// It knows nothing of threads or of the wall clock.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "live/traces/trace_recorder.hpp"
#include "run/checkpoint.hpp"
#include "scene/edit/scene_editor.hpp"
#include "scene/scene.hpp"
#include "simulation/time_loop.hpp"

namespace eddyline {

/// What a window opens: a scene to start from t = 0, or a checkpoint to go on from.
struct Opening {
  /// `name` is that of a scene file, a bundled scene, a checkpoint or a results folder, of which
  /// the newest whole checkpoint is taken. Throws InputError.
  Opening(const std::string& name, const std::vector<std::string>& overrides);

  Scene scene;                                   ///< Its warnings tell of damaged checkpoints too.
  std::shared_ptr<const Checkpoint> checkpoint;  ///< Null for a scene.
};

/// Whether Opening looks for a checkpoint there.
bool names_a_checkpoint(const std::string& name);

class Playback final : EventSource {
 public:
  Playback(Opening opening, Placement placement);
  // Its loop points into it.
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  /// Makes a flow at t = 0, with the edits so far, in place of any other. If a checkpoint was
  /// opened, the first flow is that one's.
  SceneEditor::Played start();
  /// Frees the flow. Until the next start, edits change only the scene.
  void discard_flow();
  /// Takes a step, and then plays the scene's own events that are due, so that they come before any
  /// edit at that time, as in a replay.
  SceneEditor::Played step();

  void edit(const Edit& edit, std::uint64_t gesture);
  void undo();
  void redo();
  /// Returns false if the flow must start again.
  bool reload(const Scene& scene);
  /// The flow must then start again.
  void reload_files(std::shared_ptr<ShapeLibrary> library) {
    now_.editor.reload_files(std::move(library));
  }
  void mark_saved();

  /// Its scene is the replay up to now, with the events that are still to come. There must be a
  /// flow.
  [[nodiscard]] ArchiveEntries checkpoint(const PictureSetup& picture) const;

  /// Takes the place of the older of two bookmarks.
  void remember();
  /// The time of the older bookmark, which is well before any trouble that has just shown.
  [[nodiscard]] std::optional<double> way_back() const;
  /// Goes there, and forgets all that came after.
  void go_back();

  /// Null if there is no flow.
  [[nodiscard]] Simulation* simulation() const { return simulation_.get(); }
  [[nodiscard]] const SceneEditor& editor() const { return now_.editor; }
  [[nodiscard]] const Setup& setup() const { return now_.editor.current()->setup; }
  /// Of the last step that went well.
  [[nodiscard]] const StepReport& report() const { return now_.report; }
  [[nodiscard]] Traces traces() const {
    return now_.traces.traces(setup(), editor().opened().setup);
  }
  /// Whether the scene differs from its file.
  [[nodiscard]] bool is_edited() const;
  /// It changes whenever a picture might.
  [[nodiscard]] std::uint64_t version() const { return version_; }

 private:
  /// All that belongs to an instant, but for the flow itself.
  struct Moment {
    SceneEditor editor;
    TraceRecorder traces;
    std::optional<TimeLoop> loop;  // while there is a flow
    StepReport report;
    int file_version = 0;  // the one that the editor compares with
  };

  struct Bookmark {
    Moment moment;
    SimulationState flow;
  };

  bool play(Simulation& simulation) override;
  [[nodiscard]] bool has_more(double until) const override { return now_.editor.has_more(until); }
  [[nodiscard]] bool stopped() const override { return played_.stopped; }

  SceneEditor::Played play_due_events();
  void apply(const Event& event);
  /// Also tells the traces.
  [[nodiscard]] SceneEditor::Apply disturbing();
  [[nodiscard]] SceneEditor::Apply quietly();

  Placement placement_;
  Moment now_;
  std::optional<Opening> saved_;  // a checkpoint, until the first start
  std::unique_ptr<Simulation> simulation_;
  std::deque<Bookmark> bookmarks_;  // the last two; go_back() leads to the older
  SceneEditor::Played played_;      // what came of the latest events
  int file_version_ = 0;
  std::uint64_t version_ = 0;
};

}  // namespace eddyline
