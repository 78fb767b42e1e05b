#include "viewer/canvas/flow_view.hpp"

#include <glad/glad.h>

#include <cmath>
#include <vector>

#include "geometry/bounds.hpp"
#include "viewer/canvas/body_shapes.hpp"
#include "viewer/canvas/grid_scales.hpp"
#include "viewer/canvas/legend.hpp"
#include "viewer/canvas/marks.hpp"
#include "viewer/widgets/widgets.hpp"

namespace eddyline {
namespace {

/// In points.
constexpr double grip_reach = 8;
constexpr Point fit_margin{14, 14};

bool is_brush(Action tool) {
  return tool == Action::stir_tool || tool == Action::dye_tool || tool == Action::heat_tool;
}

/// Every place that the mouse reported in this frame, so that a slow frame cuts no corners.
std::vector<Point> mouse_path(const PanelContext& context) {
  std::vector<Point> path;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type != ImGuiInputEventType_MousePos) continue;
    const ImVec2 at{event.MousePos.PosX, event.MousePos.PosY};
    if (ImGui::IsMousePosValid(&at)) path.push_back(context.in_scene(at));
  }
  if (path.empty() && ImGui::IsMousePosValid()) path.push_back(context.mouse());
  return path;
}

}  // namespace

void FlowView::show(PanelContext& context, ImRect place) {
  Workbench& bench = context.bench;
  bench.camera.frame({{place.Min.x, place.Min.y}, {place.Max.x, place.Max.y}},
                     fit_margin * context.ui.scale(), shown_domain(bench.flow().grid));
  const auto content = [&] {
    ImGui::InvisibleButton("flow", ImMax(place.GetSize(), {1, 1}),
                           ImGuiButtonFlags_MouseButtonMask_);
    const bool hovered = ImGui::IsItemHovered();
    navigate(context);
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) press(context, context.mouse());
    follow(context);

    const auto cursor = hovered ? std::optional(context.mouse()) : std::nullopt;
    const double density = ImGui::GetIO().DisplayFramebufferScale.x;
    bench.screen().exchange(bench.run(), bench.camera.framing(bench.themed_picture(), density),
                            cursor);
    draw_marks(context, hovered);
    draw_legend(context, place, cursor);
  };
  pane(context.ui, "canvas", place, 0, {0, 0}, content,
       ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar |
           ImGuiWindowFlags_NoScrollWithMouse);
}

void FlowView::draw_flow(PanelContext& context) {
  const ImGuiIO& io = ImGui::GetIO();
  const float density = io.DisplayFramebufferScale.x;
  const auto pixels = [&](double units) { return static_cast<int>(std::lround(units * density)); };
  const Bounds canvas = context.bench.camera.canvas();
  glViewport(pixels(canvas.low.x), pixels(io.DisplaySize.y - canvas.high.y),
             pixels(canvas.size().x), pixels(canvas.size().y));
  const auto level = [&](unsigned shift) {
    return static_cast<std::uint8_t>(context.ui.theme().canvas >> shift);
  };
  context.bench.screen().draw(
      {context.bench.camera.view(),
       shown_domain(context.bench.flow().grid),
       {level(IM_COL32_R_SHIFT), level(IM_COL32_G_SHIFT), level(IM_COL32_B_SHIFT)},
       context.ui.scale() * density});
}

std::optional<FlowView::Target> FlowView::target_at(const PanelContext& context, Point at) {
  const Workbench& bench = context.bench;
  if (bench.tool != Action::stir_tool) return std::nullopt;
  const auto is_near = [&](Point place) { return length(place - at) <= context.reach(grip_reach); };
  if (const Body* body = bench.selected_body()) {
    for (const Handle& handle : handles_of(context, bench.placed(*body))) {
      if (is_near(handle.at)) return Target{bench.selection, handle};
    }
  }
  for (const Probe& probe : bench.flow().probes) {
    if (is_near(probe.at)) return Target{{Selection::Kind::probe, probe.name}};
  }
  const std::vector<Body>& bodies = bench.flow().bodies;
  const auto body = body_at(bench.solids(), at, context.reach(grip_reach / 2));
  return body ? std::optional(Target{{Selection::Kind::body, bodies[*body].name}}) : std::nullopt;
}

void FlowView::navigate(PanelContext& context) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool pans = io.MouseDown[ImGuiMouseButton_Right] || io.MouseDown[ImGuiMouseButton_Middle] ||
                    context.bench.tool == Action::pan_tool;
  if (pans && ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
    context.bench.camera.pan({io.MouseDelta.x, io.MouseDelta.y});
  }
  if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
    constexpr double notch = 1.2;
    context.bench.camera.zoom(std::pow(notch, io.MouseWheel), {io.MousePos.x, io.MousePos.y});
  }
}

void FlowView::press(PanelContext& context, Point at) {
  Workbench& bench = context.bench;
  gesture_.reset();
  if (const std::optional<Target> target = target_at(context, at)) {
    bench.selection = target->thing;
    const Body* body = bench.selected_body();
    gesture_ =
        body != nullptr ? begin_handling(context, *body, target->handle, at) : begin_probe(context);
  } else if (is_brush(bench.tool)) {
    bench.selection = {};
    gesture_ = begin_brush(context, at);
  } else if (bench.tool == Action::freehand_tool) {
    gesture_ = begin_freehand(at);
  } else if (bench.tool == Action::probe_tool) {
    bench.selection = {Selection::Kind::probe, bench.fresh_name("probe")};
    gesture_ = begin_probe(context);
  } else if (bench.tool != Action::pan_tool && meet(bench.flow().grid.bounds(), {at, at})) {
    gesture_ = bench.tool == Action::airfoil_tool ? begin_airfoil(at) : begin_shape(context, at);
  }
  held_ = gesture_ != nullptr;
}

void FlowView::follow(PanelContext& context) {
  if (!held_) {
    if (context.bench.is_settled()) gesture_.reset();
    return;
  }
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    gesture_.reset();
    held_ = false;
    return;
  }
  if (const std::vector<Point> path = mouse_path(context); !path.empty())
    gesture_->follow(context, path);
  held_ = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (!held_) gesture_->finish(context);
}

void FlowView::draw_marks(const PanelContext& context, bool hovered) const {
  const Workbench& bench = context.bench;
  const Theme& theme = context.ui.theme();
  const auto target = hovered && !held_ ? target_at(context, context.mouse()) : std::nullopt;
  const auto is_lit = [&](const Selection& thing) { return target && target->thing == thing; };

  draw_domain(context);
  for (const Body& body : bench.flow().bodies) {
    if (!is_lit({Selection::Kind::body, body.name}) || &body == bench.selected_body()) continue;
    draw_outline(context, bench.placed(body), theme.accent);
    draw_body_label(context, bench.placed(body));
  }
  const Body* held_body = gesture_ ? gesture_->body() : nullptr;
  if (const Body* body = held_body != nullptr ? held_body : bench.selected_body()) {
    const Body shown = held_body != nullptr ? *body : bench.placed(*body);
    draw_selection(context, shown);
    draw_body_label(context, shown);
  }
  std::size_t index = 0;
  for (const Probe& probe : bench.flow().probes) {
    const bool selected = &probe == bench.selected_probe();
    const ImU32 color = theme.series_color(index++);
    if (selected && gesture_) continue;
    draw_probe(context, probe, color, selected || is_lit({Selection::Kind::probe, probe.name}));
  }
  if (gesture_) gesture_->draw(context);

  if (!hovered) return;
  if (target || held_body != nullptr) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  } else if (bench.tool == Action::pan_tool) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  } else if (is_brush(bench.tool) && bench.selected_probe() == nullptr) {
    draw_brush(context);
  }
}

}  // namespace eddyline
