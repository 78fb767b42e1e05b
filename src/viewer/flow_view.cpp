#include "viewer/flow_view.hpp"

#include <glad/glad.h>

#include <cmath>
#include <vector>

#include "viewer/body_shapes.hpp"
#include "viewer/legend.hpp"
#include "viewer/marks.hpp"
#include "viewer/widgets.hpp"

namespace eddyline {
namespace {

/// In points.
constexpr double grip_reach = 8;
constexpr Point fit_margin{14, 14};

bool is_brush(Action tool) {
  return tool == Action::stir_tool || tool == Action::dye_tool || tool == Action::heat_tool;
}

/// Every place that the mouse reported in this frame, so that a slow frame cuts no corners.
std::vector<Point> mouse_path(const Desk& desk) {
  std::vector<Point> path;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type != ImGuiInputEventType_MousePos) continue;
    const ImVec2 at{event.MousePos.PosX, event.MousePos.PosY};
    if (ImGui::IsMousePosValid(&at)) path.push_back(desk.in_scene(at));
  }
  if (path.empty() && ImGui::IsMousePosValid()) path.push_back(desk.mouse());
  return path;
}

bool contains(Bounds bounds, Point at) {
  return at.x >= bounds.low.x && at.x <= bounds.high.x && at.y >= bounds.low.y &&
         at.y <= bounds.high.y;
}

}  // namespace

void FlowView::show(Desk& desk, ImRect place) {
  Workbench& bench = desk.bench;
  bench.camera.frame({{place.Min.x, place.Min.y}, {place.Max.x, place.Max.y}},
                     fit_margin * desk.ui.scale(), bench.flow().grid.bounds());
  const auto content = [&] {
    ImGui::InvisibleButton("flow", ImMax(place.GetSize(), {1, 1}),
                           ImGuiButtonFlags_MouseButtonMask_);
    const bool hovered = ImGui::IsItemHovered();
    navigate(desk);
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press(desk, desk.mouse());
    follow(desk);

    const auto cursor = hovered ? std::optional(desk.mouse()) : std::nullopt;
    const double density = ImGui::GetIO().DisplayFramebufferScale.x;
    bench.screen().exchange(bench.run(), bench.camera.framing(bench.themed_picture(), density),
                            cursor);
    draw_marks(desk, hovered);
    draw_legend(desk, place, cursor);
  };
  pane(desk.ui, "canvas", place, 0, {0, 0}, content,
       ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
           ImGuiWindowFlags_NoScrollWithMouse);
}

void FlowView::draw_flow(Desk& desk) {
  const ImGuiIO& io = ImGui::GetIO();
  const float density = io.DisplayFramebufferScale.x;
  const auto pixels = [&](double units) { return static_cast<int>(std::lround(units * density)); };
  const Bounds canvas = desk.bench.camera.canvas();
  glViewport(pixels(canvas.low.x), pixels(io.DisplaySize.y - canvas.high.y),
             pixels(canvas.size().x), pixels(canvas.size().y));
  const auto level = [&](unsigned shift) {
    return static_cast<std::uint8_t>(desk.ui.theme().canvas >> shift);
  };
  desk.bench.screen().draw(
      {desk.bench.camera.view(),
       desk.bench.flow().grid.bounds(),
       {level(IM_COL32_R_SHIFT), level(IM_COL32_G_SHIFT), level(IM_COL32_B_SHIFT)},
       desk.ui.scale() * density});
}

std::optional<FlowView::Target> FlowView::target_at(const Desk& desk, Point at) {
  const Workbench& bench = desk.bench;
  if (bench.tool != Action::stir_tool) return std::nullopt;
  const auto is_near = [&](Point place) { return length(place - at) <= desk.reach(grip_reach); };
  if (const Body* body = bench.selected_body()) {
    for (const Handle& handle : handles_of(desk, bench.placed(*body))) {
      if (is_near(handle.at)) return Target{bench.selection, handle};
    }
  }
  for (const Probe& probe : bench.flow().probes) {
    if (is_near(probe.at)) return Target{{Selection::Kind::probe, probe.name}};
  }
  const std::vector<Body>& bodies = bench.flow().bodies;
  const auto body = body_at(bench.solids(), at, desk.reach(grip_reach / 2));
  return body ? std::optional(Target{{Selection::Kind::body, bodies[*body].name}}) : std::nullopt;
}

void FlowView::navigate(Desk& desk) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool pans = io.MouseDown[ImGuiMouseButton_Right] || io.MouseDown[ImGuiMouseButton_Middle] ||
                    desk.bench.tool == Action::pan_tool;
  if (pans && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    desk.bench.camera.pan({io.MouseDelta.x, io.MouseDelta.y});
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    constexpr double notch = 1.2;
    desk.bench.camera.zoom(std::pow(notch, io.MouseWheel), {io.MousePos.x, io.MousePos.y});
  }
}

void FlowView::press(Desk& desk, Point at) {
  Workbench& bench = desk.bench;
  gesture_.reset();
  if (const std::optional<Target> target = target_at(desk, at)) {
    bench.selection = target->thing;
    const Body* body = bench.selected_body();
    gesture_ =
        body != nullptr ? begin_handling(desk, *body, target->handle, at) : begin_probe(desk);
  } else if (is_brush(bench.tool)) {
    bench.selection = {};
    gesture_ = begin_brush(desk, at);
  } else if (bench.tool == Action::freehand_tool) {
    gesture_ = begin_freehand(at);
  } else if (bench.tool == Action::probe_tool) {
    bench.selection = {Selection::Kind::probe, bench.fresh_name("probe")};
    gesture_ = begin_probe(desk);
  } else if (bench.tool != Action::pan_tool && contains(bench.flow().grid.bounds(), at)) {
    gesture_ = bench.tool == Action::airfoil_tool ? begin_airfoil(at) : begin_shape(desk, at);
  }
  held_ = gesture_ != nullptr;
}

void FlowView::follow(Desk& desk) {
  if (!held_) {
    if (desk.bench.is_settled()) gesture_.reset();
    return;
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    gesture_.reset();
    held_ = false;
    return;
  }
  if (const std::vector<Point> path = mouse_path(desk); !path.empty()) gesture_->follow(desk, path);
  held_ = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (!held_) gesture_->finish(desk);
}

void FlowView::draw_marks(const Desk& desk, bool hovered) const {
  const Workbench& bench = desk.bench;
  const Theme& theme = desk.ui.theme();
  const auto target = hovered && !held_ ? target_at(desk, desk.mouse()) : std::nullopt;
  const auto is_lit = [&](const Selection& thing) { return target && target->thing == thing; };

  draw_domain(desk);
  for (const Body& body : bench.flow().bodies) {
    if (!is_lit({Selection::Kind::body, body.name}) || &body == bench.selected_body()) continue;
    draw_outline(desk, bench.placed(body), theme.accent);
    draw_body_label(desk, bench.placed(body));
  }
  const Body* held_body = gesture_ ? gesture_->body() : nullptr;
  if (const Body* body = held_body != nullptr ? held_body : bench.selected_body()) {
    const Body shown = held_body != nullptr ? *body : bench.placed(*body);
    draw_selection(desk, shown);
    draw_body_label(desk, shown);
  }
  std::size_t index = 0;
  for (const Probe& probe : bench.flow().probes) {
    const bool selected = &probe == bench.selected_probe();
    const ImU32 color = theme.series_color(index++);
    if (selected && gesture_) continue;
    draw_probe(desk, probe, color, selected || is_lit({Selection::Kind::probe, probe.name}));
  }
  if (gesture_) gesture_->draw(desk);

  if (!hovered) return;
  if (target || held_body != nullptr) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  } else if (bench.tool == Action::pan_tool) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  } else if (is_brush(bench.tool) && bench.selected_probe() == nullptr) {
    draw_brush(desk);
  }
}

}  // namespace eddyline
