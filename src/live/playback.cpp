#include "live/playback.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "expression/spelling.hpp"
#include "output/layout.hpp"
#include "run/check/memory_budget.hpp"
#include "scene/bundled.hpp"

namespace eddyline {
namespace {

bool needs_other_memory(const Setup& before, const Setup& after) {
  return before.flow.grid.extent() != after.flow.grid.extent() ||
         before.dye.refinement != after.dye.refinement;
}

namespace fs = std::filesystem;

/// A run's own folder of checkpoints stands for the run.
fs::path place_to_search(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return real.filename() == checkpoints_folder && !checkpoints_in(real.parent_path()).empty()
             ? real.parent_path()
             : path;
}

}  // namespace

Playback::Playback(Opening opening, Placement placement)
    : placement_(std::move(placement)), now_{SceneEditor(opening.scene)} {
  if (!opening.checkpoint) return;
  now_.editor.skip(opening.checkpoint->events_played());
  now_.report.time = opening.checkpoint->time();
  saved_ = std::move(opening);
}

void Playback::discard_flow() {
  now_.loop.reset();
  bookmarks_.clear();
  simulation_.reset();
  ++version_;
}

SceneEditor::Played Playback::start() {
  discard_flow();
  const std::optional<Opening> saved = std::exchange(saved_, std::nullopt);
  if (!saved) {
    now_.editor.restart();
    now_.traces = {};
    now_.report = {};
  }
  require_memory(setup(), placement_);
  simulation_ = saved ? saved->checkpoint->restore(saved->scene, placement_)
                      : Simulation::create(setup(), placement_);
  now_.report = simulation_->report();
  now_.traces.mark_discontinuity(report().time);
  now_.loop = TimeLoop(*simulation_, *this, {&now_.traces}, schedules_of(setup()));
  saved ? now_.loop->resume() : now_.loop->start();
  return play_due_events();
}

ArchiveEntries Playback::checkpoint(const PictureSetup& picture) const {
  return capture_checkpoint(now_.editor.whole_story(picture), *simulation_,
                            now_.editor.events_recorded());
}

SceneEditor::Played Playback::step() {
  if (report().time >= setup().flow.time.end) now_.editor.extend(report().time, quietly());
  ++version_;
  now_.report = now_.loop.value().step();
  return play_due_events();
}

SceneEditor::Played Playback::play_due_events() {
  now_.loop.value().play_events();
  return std::exchange(played_, {});
}

bool Playback::play(Simulation& simulation) {
  const double time = simulation.report().time;
  if (!has_more(time)) return false;
  played_ = now_.editor.play(time, disturbing());
  return true;
}

void Playback::apply(const Event& event) {
  if (!simulation_) return;
  const auto* change = std::get_if<Change>(&event.action);
  if (change && needs_other_memory(*simulation_->setup(), *change->setup)) {
    require_memory(*change->setup, placement_);
  }
  simulation_->apply(event);
  ++version_;
}

SceneEditor::Apply Playback::quietly() {
  return [this](const Event& event) { apply(event); };
}

SceneEditor::Apply Playback::disturbing() {
  return [this](const Event& event) {
    apply(event);
    now_.traces.unsettle(event, report().time);
  };
}

void Playback::edit(const Edit& edit, std::uint64_t gesture) {
  now_.editor.edit(edit, report().time, gesture,
                   std::holds_alternative<PlaceProbe>(edit) ? quietly() : disturbing());
}

void Playback::undo() {
  now_.editor.undo(report().time, disturbing());
}

void Playback::redo() {
  now_.editor.redo(report().time, disturbing());
}

bool Playback::reload(const Scene& scene) {
  const bool carried_over = now_.editor.reload(scene, report().time, disturbing());
  now_.file_version = ++file_version_;
  return carried_over;
}

void Playback::mark_saved() {
  now_.editor.mark_saved();
  now_.file_version = ++file_version_;
}

bool Playback::is_edited() const {
  return now_.file_version != file_version_ || now_.editor.is_edited();
}

void Playback::remember() {
  if (bookmarks_.size() == 2) bookmarks_.pop_front();
  bookmarks_.push_back({now_, simulation_->copy_state()});
}

std::optional<double> Playback::way_back() const {
  if (bookmarks_.empty()) return std::nullopt;
  return bookmarks_.front().moment.report.time;
}

void Playback::go_back() {
  simulation_->restore_state(bookmarks_.front().flow);
  now_ = bookmarks_.front().moment;
  if (bookmarks_.size() == 2) bookmarks_.pop_back();
  ++version_;
}

bool names_a_checkpoint(const std::string& name) {
  if (std::error_code error; fs::is_directory(name, error)) {
    const auto& bundled = bundled_scenes();
    return std::ranges::find(bundled, name, &BundledScene::name) == bundled.end();
  }
  return lower_case(fs::path(name).extension().string()) == checkpoint_extension;
}

Opening::Opening(const std::string& name, const std::vector<std::string>& overrides) {
  if (!names_a_checkpoint(name)) {
    scene = load_scene(name, overrides);
    return;
  }
  std::vector<std::string> warnings;
  std::optional<FoundCheckpoint> found = find_checkpoint(
      place_to_search(name), [&](std::string warning) { warnings.push_back(std::move(warning)); });
  if (!found) {
    std::error_code error;
    if (!fs::is_directory(name, error)) throw InputError(name + ": no such checkpoint");
    throw InputError(
        fmt::format("{}: this folder holds no checkpoint; name a scene file, such as {}", name,
                    (fs::path(name) / layout::scene).string()));
  }
  if (!overrides.empty()) {
    throw InputError(
        "a checkpoint opens as it was saved, so --set and --precision do not go with it; change "
        "the flow in the window");
  }
  checkpoint = std::make_shared<const Checkpoint>(std::move(*found));
  scene = checkpoint->scene();
  scene.warnings.insert(scene.warnings.end(), warnings.begin(), warnings.end());
}

}  // namespace eddyline
