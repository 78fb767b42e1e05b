// A scene that is being played: its edits, their undoing, and the record of all that happened.
//
// Each edit is written as an event and read back before it acts, so the simulation gets exactly
// what a replay of the recording will give it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scene/edit.hpp"
#include "scene/scene.hpp"

namespace eddyline {

/// Edits in a row that share a gesture other than this are undone as one.
inline constexpr std::uint64_t no_gesture = 0;

/// A member that throws leaves the editor as it was. A copy is cheap, and is a point to go back to.
class SceneEditor {
 public:
  /// Hands an event to the simulation. If it throws, the event has not happened.
  using Apply = std::function<void(const Event&)>;

  struct Played {
    bool stopped = false;               ///< A `stop` was among them.
    std::vector<std::string> problems;  ///< Events that edits have made impossible are left out.
  };

  explicit SceneEditor(Scene scene);
  /// The same, for a scene whose text a save should keep as far as it can.
  SceneEditor(Scene scene, std::string source_text);

  /// The scene as it stands, with no events. At first it is the one to make the Simulation from.
  [[nodiscard]] const std::shared_ptr<const Scene>& current() const;

  /// Applies the scene's own events that are due at `time`, which is that of the simulation.
  Played play(double time, const Apply& apply);
  /// Moves `time.end` further off. That is recorded, but is no edit: it is neither undone nor
  /// saved.
  void extend(double time, const Apply& apply);

  /// Throws InputError, with a message for the person who made the edit.
  void edit(const Edit& edit, double time, std::uint64_t gesture, const Apply& apply);
  void undo(double time, const Apply& apply);
  void redo(double time, const Apply& apply);
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;

  /// Takes a new version of the scene's file, as one edit. Returns false, and applies nothing, if
  /// it differs in what no event can change; the flow must then start again from `current()`.
  bool reload(const Scene& scene, std::string source_text, double time, const Apply& apply);
  /// For a flow that starts again at t = 0: keeps the edits and their undoing, empties the
  /// recording, and winds the scene's own events back.
  void restart();

  /// Whether the scene differs from the one last opened, reloaded or marked as saved.
  [[nodiscard]] bool is_edited() const;
  void mark_saved();
  /// How many interactions the recording holds, not counting the scene's own events.
  [[nodiscard]] std::size_t interactions() const;

  /// The scene with its edits, to run from t = 0. What was not edited keeps its text and comments.
  [[nodiscard]] std::string scene_text() const;
  /// The scene as it started, every event up to `time`, and a stop there. Its frames show
  /// `picture`.
  [[nodiscard]] std::string recording_text(double time, const PictureSetup& picture) const;
};

}  // namespace eddyline
