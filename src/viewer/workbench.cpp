#include "viewer/workbench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/moving/placement.hpp"
#include "scene/edit/scene_editor.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "viewer/canvas/grid_scales.hpp"
#include "viewer/panels/picture_names.hpp"

namespace eddyline {
namespace {

/// In seconds, at the natural pace.
constexpr double crossing_time = 5;

template <class Named>
const Named* find_named(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found != all.end() ? &*found : nullptr;
}

}  // namespace

Workbench::Workbench(LiveRun::Options options)
    : placement_(options.placement), screen_(placement_), run_(std::move(options)) {
  refresh();
}

void Workbench::refresh() {
  status_ = run_.status();
  if (!knows_pace_) find_pace();
  follow_scene_picture();
  picture = within_scalars(std::move(picture), flow());
  take_tool(tool);  // a reload may have left nothing to heat
  if (is_settled() && selected_body() == nullptr && selected_probe() == nullptr) selection = {};
}

void Workbench::find_pace() {
  const Point size = main_part(flow().grid).size();
  const double span = std::max(size.x, size.y);
  const double end = flow().time.end;
  constexpr double crossings_in_a_run = 6;  // for a fluid at rest, which tells nothing
  const double at_start =
      status_.max_speed > 0 ? status_.max_speed : crossings_in_a_run * span / end;
  typical_speed_ = setup().reference.velocity.value_or(at_start);
  natural_pace_ = span / typical_speed_ / crossing_time;
  // A scene that needs many crossings, as one that waits to be steady does, gets through them
  // faster.
  constexpr double patience = 60;
  usual_pace_ = std::clamp(end / patience, natural_pace_, crossing_time * natural_pace_);
  knows_pace_ = status_.activity != Activity::starting && status_.activity != Activity::failed;
  set_speed(speed_);
}

/// The picture is the scene's at first, and again whenever its file changes that.
void Workbench::follow_scene_picture() {
  const PictureSetup given = setup().frames.empty() ? PictureSetup{} : setup().frames[0].picture;
  if (scene_picture_ == given) return;
  if (!scene_picture_ || scene_picture_->region != given.region) {
    camera.fit(given.region.value_or(main_part(flow().grid)));
  }
  scene_picture_ = given;
  picture = given;
  if (!setup().frames.empty()) return;
  picture.overlays.dye = !setup().dye.sources.empty();
  if (!carried_scalars(flow()).empty()) picture.quantity = quantity_of_scalar(0);
}

void Workbench::set_speed(int speed) {
  speed_ = std::clamp(speed, slowest, fastest);
  run_.send(command::SetPace{speed_ == fastest ? std::nullopt
                                               : std::optional(std::ldexp(usual_pace_, speed_))});
}

const Body* Workbench::selected_body() const {
  if (selection.kind != Selection::Kind::body) return nullptr;
  return find_named(flow().bodies, selection.name);
}

const Probe* Workbench::selected_probe() const {
  if (selection.kind != Selection::Kind::probe) return nullptr;
  return find_named(flow().probes, selection.name);
}

bool Workbench::is_taken(const std::string& name) const {
  // What was just added is selected before the run has told of it.
  return name == selection.name || find_named(flow().bodies, name) != nullptr ||
         find_named(flow().probes, name) != nullptr;
}

std::string Workbench::fresh_name(std::string_view stem, int first) const {
  for (int number = first;; ++number) {
    std::string name = fmt::format("{}{}", stem, number);
    if (!is_taken(name)) return name;
  }
}

Coordinates Workbench::displacement_of(const Body& body) const {
  const auto found = status_.displacements.find(body.name);
  return found == status_.displacements.end() ? Coordinates{} : found->second;
}

Body Workbench::placed(const Body& body) const {
  return displaced(body, displacement_of(body));
}

const Solids& Workbench::solids() const {
  if (scene_of_solids_ != status_.scene || displacements_of_solids_ != status_.displacements) {
    std::vector<Body> bodies;
    for (const Body& body : flow().bodies) bodies.push_back(placed(body));
    solids_.emplace(bodies, flow().grid);
    displacements_of_solids_ = status_.displacements;
    scene_of_solids_ = status_.scene;
  }
  return *solids_;
}

void Workbench::add(std::string name, Edit edit, std::uint64_t gesture) {
  selection = {Selection::Kind::body, std::move(name)};
  tool = Action::stir_tool;
  run_.edit(std::move(edit), gesture);
}

/// On a wide, stretched grid it takes turns between the domain and its fine part.
void Workbench::fit_view() {
  const Bounds domain = shown_domain(flow().grid);
  camera.fit(camera.fitted() == domain ? main_part(flow().grid) : domain);
}

bool Workbench::shows_dye() const {
  return picture.quantity == Quantity::dye || picture.overlays.dye;
}

PictureSetup Workbench::themed_picture() const {
  PictureSetup themed = picture;
  themed.colormap = themed_colormap(picture.colormap, picture.quantity, light_theme);
  return themed;
}

void Workbench::show_field(Quantity quantity) {
  picture.quantity = quantity;
  picture.range.reset();
}

/// The heat brush needs a scalar.
void Workbench::take_tool(Action wanted) {
  tool =
      wanted == Action::heat_tool && carried_scalars(flow()).empty() ? Action::stir_tool : wanted;
}

void Workbench::remove_selection() {
  if (selection.kind == Selection::Kind::body) run_.edit(RemoveBody{selection.name}, no_gesture);
  if (selection.kind == Selection::Kind::probe) run_.edit(PlaceProbe{selection.name}, no_gesture);
  selection = {};
}

bool Workbench::perform(Action action) {
  constexpr double zoom_step = 1.3;
  switch (action) {
    case Action::play:
      set_playing(status_.activity != Activity::playing);
      return true;
    case Action::step:
      run_.send(command::Step{});
      return true;
    case Action::reset:
      run_.send(command::Reset{});
      return true;
    case Action::slower:
    case Action::faster:
      set_speed(speed_ + (action == Action::faster ? 1 : -1));
      return true;
    case Action::undo:
      run_.send(command::Undo{});
      return true;
    case Action::redo:
      run_.send(command::Redo{});
      return true;
    case Action::remove:
      remove_selection();
      return true;
    case Action::fit:
      fit_view();
      return true;
    case Action::zoom_in:
    case Action::zoom_out:
      camera.zoom(action == Action::zoom_in ? zoom_step : 1 / zoom_step, camera.canvas().center());
      return true;
    case Action::next_field:
      show_field(next_of(picture.quantity, quantity_names.size() + flow().scalars.size()));
      return true;
    case Action::next_colormap:
      picture.colormap = next_of(picture.colormap, colormap_names.size());
      return true;
    case Action::dye:
      picture.overlays.dye = !picture.overlays.dye;
      return true;
    case Action::tracers:
      flip(&Overlays::tracers);
      return true;
    case Action::streamlines:
      flip(&Overlays::streamlines);
      return true;
    case Action::arrows:
      flip(&Overlays::arrows);
      return true;
    default:
      if (action < Action::stir_tool || action > Action::pan_tool) return false;
      take_tool(action);
      return true;
  }
}

}  // namespace eddyline
