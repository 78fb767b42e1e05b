#include "scene/edit/scene_editor.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "scene/edit/difference.hpp"
#include "scene/edit/edit_events.hpp"
#include "scene/edit/recording.hpp"
#include "scene/file_names.hpp"
#include "scene/read/events.hpp"
#include "scene/stream.hpp"
#include "scene/yaml/layout.hpp"
#include "scene/yaml/node.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

std::shared_ptr<const SceneStage> share(SceneStage stage) {
  return std::make_shared<const SceneStage>(std::move(stage));
}

/// The item as a replay will find it.
Node read_back(const Node& item) {
  return std::move(read_yaml(item_lines(item, 0), {nullptr, 1, 1}).children.front());
}

std::shared_ptr<const SceneStage> folded(const Node& item, SceneStage stage) {
  fold_event(item, stage);
  return share(std::move(stage));
}

std::shared_ptr<const SceneStage> folded_if_possible(
    const Node& item, const std::shared_ptr<const SceneStage>& stage) {
  try {
    return folded(item, *stage);
  } catch (const LocatedError&) {
    return stage;
  }
}

/// The same item for a later time.
Node delayed(Node item, double time, const SceneStage& stage) {
  SceneReading reading{.parameters = stage.starting_parameters};
  for (const char* key : {"t", "until"}) {
    const Node* given = item.entry(key);
    if (given != nullptr && Value(*given, key, reading).number() < time) {
      item.put(number_node(key, time));
    }
  }
  return item;
}

/// An edit has no place in a file.
template <class Work>
auto without_location(const Work& work) {
  try {
    return work();
  } catch (const LocatedError& error) {
    throw InputError(error.message());
  }
}

}  // namespace

struct SceneEditor::Pending {
  Node item;
  Event event;
  StagePointer live;  // after it
};

SceneEditor::SceneEditor(Scene scene) {
  scene.setup.events = {};  // they are read again as they fall due, after any edits
  opened_ = std::make_shared<const Scene>(std::move(scene));
  saved_ = now_.edited = share(start_stage(*opened_->document, opened_->library));
  begin(saved_);
}

void SceneEditor::begin(StagePointer start) {
  const Node* events = opened_->document->entry("events");
  cues_ = std::make_shared<const std::vector<Cue>>(events ? read_cues(*events, *start)
                                                          : std::vector<Cue>{});
  start_ = now_.live = std::move(start);
  cues_played_ = interactions_ = 0;
  changed_by_own_events_ = false;
  last_problem_.clear();
  open_gesture_ = no_gesture;
  recording_ = {};
  publish();
}

void SceneEditor::publish() {
  is_edited_ = !same_scene(now_.edited->document, saved_->document);
  const SceneStage& live = *now_.live;
  if (current_ && current_->document.get() == &live.document) return;
  Scene scene{.setup = *live.setup,
              .stem = opened_->stem,
              .yaml = document_lines(live.document),
              .document = {now_.live, &live.document}};
  for (const Warning& warning : live.warnings) scene.warnings.push_back(warning.text());
  if (now_.live == start_ && steps_.empty()) scene.warnings = opened_->warnings;
  current_ = std::make_shared<const Scene>(std::move(scene));
}

SceneEditor::Pending SceneEditor::prepare(const Node& item) const {
  if (!changes_stage(item)) return {item, read_passing_event(item, *now_.live), now_.live};
  SceneStage stage = *now_.live;
  Event event = fold_event(item, stage);
  return {item, std::move(event), share(std::move(stage))};
}

void SceneEditor::commit(Pending pending, const Apply& apply) {
  apply(pending.event);
  recording_.add(pending.event.time, std::move(pending.item));
  now_.live = std::move(pending.live);
}

void SceneEditor::play_item(const Cue& cue, const Apply& apply, Played& played) {
  Node item = opened_->document->entry("events")->children[cue.item];
  const auto report = [&](const Location& location, const std::string& message) {
    // A drag is hundreds of events, and they all fail alike.
    if (std::exchange(last_problem_, message) == message) return;
    played.problems.push_back(location.describe(message));
  };
  try {
    // A replay must not sort it before an edit that has come first.
    if (cue.time < recording_.last_time()) item = delayed(item, recording_.last_time(), *start_);
    Pending pending = prepare(item);
    if (std::holds_alternative<Stop>(pending.event.action)) {
      played.stopped = true;
      return;
    }
    commit(std::move(pending), apply);
  } catch (const LocatedError& error) {
    report(error.location(), error.message());
    return;
  } catch (const InputError& error) {
    report(item.location, error.what());
    return;
  } catch (const ResourceError& error) {
    report(item.location, error.what());
    return;
  }
  if (!changes_stage(item)) return;
  changed_by_own_events_ = true;
  if (open_gesture_ != no_gesture) {  // undoing the gesture is to leave this event's work alone
    Step& step = steps_.back();
    step.before.live = folded_if_possible(item, step.before.live);
    step.after.live = now_.live;
  }
}

SceneEditor::Played SceneEditor::play(double time, const Apply& apply) {
  Played played;
  const StagePointer before = now_.live;
  for (; has_more(time); ++cues_played_) play_item((*cues_)[cues_played_], apply, played);
  if (now_.live != before) publish();
  return played;
}

bool SceneEditor::has_more(double until) const {
  return cues_played_ < cues_->size() && (*cues_)[cues_played_].time <= until;
}

void SceneEditor::skip(std::size_t events) {
  Played played;
  for (; cues_played_ < std::min(events, cues_->size()); ++cues_played_) {
    play_item((*cues_)[cues_played_], [](const Event&) {}, played);
  }
  publish();
}

void SceneEditor::extend(double time, const Apply& apply) {
  const double end = 2 * std::max(time, now_.live->setup->flow.time.end);
  const Node item = event_item(time, map_node("set", {number_node("time.end", end)}));
  commit(without_location([&] { return prepare(read_back(item)); }), apply);
  publish();
}

Node SceneEditor::document_to_start_from(const Version& version) const {
  const SceneStage& measure = changed_by_own_events_ ? *version.edited : *version.live;
  return with_reference(*version.edited, measure.setup->reference, std::nullopt);
}

SceneEditor::StagePointer SceneEditor::edited_after(const Pending& pending) const {
  // An edit of what only an event has brought about has no meaning at the start.
  StagePointer edited = changed_by_own_events_ ? folded_if_possible(pending.item, now_.edited)
                                               : folded(pending.item, *now_.edited);
  if (std::holds_alternative<Drag>(pending.event.action)) return edited;
  try {
    start_stage(document_to_start_from({pending.live, edited}), opened_->library);
  } catch (const LocatedError& error) {
    throw InputError("the scene could not start again after this: " + error.message());
  }
  return edited;
}

void SceneEditor::remember_step(const Version& before, std::uint64_t gesture) {
  if (gesture == no_gesture || gesture != open_gesture_) {
    steps_.resize(steps_done_++);
    steps_.push_back({before});
  }
  steps_.back().after = now_;
  open_gesture_ = gesture;
}

void SceneEditor::edit(const Edit& edit, double time, std::uint64_t gesture, const Apply& apply) {
  const auto item = without_location([&] { return event_item(time, edit, *now_.live); });
  if (!item) return;
  Pending pending = without_location([&] { return prepare(read_back(*item)); });
  if (pending.live == now_.live) {
    commit(std::move(pending), apply);
    ++interactions_;
    return;
  }
  if (same_scene(pending.live->document, now_.live->document)) return;
  StagePointer edited = without_location([&] { return edited_after(pending); });
  const Version before = now_;
  commit(std::move(pending), apply);
  ++interactions_;
  now_.edited = std::move(edited);
  remember_step(before, gesture);
  publish();
}

std::optional<SceneEditor::Pending> SceneEditor::prepare_move(const Version& from,
                                                              const Version& to,
                                                              double time) const {
  const SceneStage& live = *now_.live;
  Node wanted = merged(live.document, from.live->document, to.live->document);
  if (!changed_by_own_events_) {
    // The defaults may have moved on since, or be those of another file.
    const Node scaled = with_reference(*to.live, to.live->setup->reference, live.defaults);
    wanted.erase("reference");
    if (const Node* reference = scaled.entry("reference")) wanted.put(*reference);
  }
  Node set = assignments_between(live.document, wanted);
  if (set.children.empty()) return std::nullopt;
  return prepare(read_back(event_item(time, std::move(set))));
}

void SceneEditor::move(const Version& from, const Version& to, double time, const Apply& apply) {
  if (auto pending = without_location([&] { return prepare_move(from, to, time); })) {
    commit(std::move(*pending), apply);
    ++interactions_;
  }
  now_.edited = to.edited;
  if (now_.edited->library != opened_->library) {  // from before its files were reloaded
    SceneStage edited = *now_.edited;
    edited.library = opened_->library;
    now_.edited = share(std::move(edited));
  }
  open_gesture_ = no_gesture;
  publish();
}

void SceneEditor::undo(double time, const Apply& apply) {
  if (!can_undo()) return;
  move(steps_[steps_done_ - 1].after, steps_[steps_done_ - 1].before, time, apply);
  --steps_done_;
}

void SceneEditor::redo(double time, const Apply& apply) {
  if (!can_redo()) return;
  move(steps_[steps_done_].before, steps_[steps_done_].after, time, apply);
  ++steps_done_;
}

bool SceneEditor::reload(const Scene& scene, double time, const Apply& apply) {
  const std::filesystem::path& folder = scene.library->folder();
  if (!library().is_current()) {
    *this = SceneEditor(scene);
    return false;
  }
  if (scene.source == scene_text(folder)) {  // our own save, on which overrides must not act again
    mark_saved();
    return true;
  }
  // After a save elsewhere, the names in the stages and the recording still start at our folder.
  Scene ours = scene;
  ours.library = opened_->library;
  ours.document =
      std::make_shared<const Node>(relocated(*scene.document, folder, library().folder()));
  SceneEditor fresh(ours);
  const StagePointer file = fresh.start_;
  std::optional<Pending> pending;
  bool carries_over = !differ_at_start(*opened_->document, *ours.document);
  try {
    if (carries_over) pending = prepare_move({now_.edited, now_.edited}, {file, file}, time);
  } catch (const LocatedError&) {
    carries_over = false;
  }
  if (!carries_over) {
    *this = std::move(fresh);
    return false;
  }
  const Version before = now_;
  if (pending) {
    commit(std::move(*pending), apply);
    ++interactions_;
  }
  opened_ = fresh.opened_;
  saved_ = now_.edited = file;
  if (now_.live != before.live) remember_step(before, no_gesture);
  publish();
  return true;
}

void SceneEditor::reload_files(std::shared_ptr<ShapeLibrary> library) {
  StagePointer start = share(start_stage(document_to_start_from(now_), library));
  Scene opened = *opened_;
  opened.library = std::move(library);
  opened.warnings.clear();
  for (const Warning& warning : start->warnings) opened.warnings.push_back(warning.text());
  opened_ = std::make_shared<const Scene>(std::move(opened));
  now_ = {start, start};
  restart();
}

void SceneEditor::restart() {
  StagePointer start = share(start_stage(document_to_start_from(now_), opened_->library));
  for (Step& step : steps_) {
    step.before.live = step.before.edited;
    step.after.live = step.after.edited;
  }
  begin(std::move(start));
}

void SceneEditor::mark_saved() {
  saved_ = now_.edited;
  is_edited_ = false;
}

std::string SceneEditor::scene_text(const std::filesystem::path& folder) const {
  return saved_text(*opened_, without_supplied(document_to_start_from(now_)),
                    folder.empty() ? library().folder() : folder);
}

std::string SceneEditor::recording_text(double time, const PictureSetup& picture,
                                        const std::filesystem::path& folder) const {
  return without_location([&] {
    return recording_.text(*start_, time, picture, folder.empty() ? library().folder() : folder);
  });
}

Scene SceneEditor::whole_story(const PictureSetup& picture) const {
  std::vector<Node> to_come;
  StagePointer stage = now_.live;
  for (const Cue& cue : std::span(*cues_).subspan(cues_played_)) {
    const Node& item = opened_->document->entry("events")->children[cue.item];
    // One that an edit has made impossible is left out, as play() would leave it.
    const StagePointer before = std::exchange(stage, folded_if_possible(item, stage));
    if (stage != before) to_come.push_back(item);
  }
  return without_location([&] {
    Scene scene = parse_scene(recording_.text_with(*start_, picture, to_come), opened_->stem, {},
                              opened_->library);
    scene.stem = opened_->stem;
    return scene;
  });
}

}  // namespace eddyline
