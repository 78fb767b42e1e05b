#include "viewer/canvas/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "geometry/solid/outlines.hpp"
#include "viewer/canvas/gesture.hpp"
#include "viewer/canvas/grid_scales.hpp"
#include "viewer/panels/loads.hpp"
#include "viewer/widgets/widgets.hpp"

namespace eddyline {
namespace {

/// Under every line, so that it shows on light and dark flows alike.
constexpr ImU32 shade = IM_COL32(0, 0, 0, 110);
constexpr ImU32 white = IM_COL32_WHITE;

/// Leaves out what is off the screen or finer than it, since an outline may have a million points.
void draw_loop(const PanelContext& context, std::span<const Point> points, ImU32 color,
               float points_wide) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  std::vector<ImVec2> loop;
  ImRect box(context.on_screen(points.front()), context.on_screen(points.front()));
  for (const Point at : points) {
    const ImVec2 place = context.on_screen(at);
    if (loop.empty() || ImLengthSqr(place - loop.back()) >= 1) loop.push_back(place);
    box.Add(place);
  }
  if (!box.Overlaps({list->GetClipRectMin(), list->GetClipRectMax()})) return;
  constexpr int most_in_one_line = 8000;  // ImGui numbers a line's vertices with 16 bits
  const bool is_short = std::ssize(loop) <= most_in_one_line;
  if (!is_short) loop.push_back(loop.front());
  const int count = static_cast<int>(loop.size());
  const auto stroke = [&](ImU32 ink, float width) {
    for (int first = 0; first + 1 < count; first += most_in_one_line - 1) {
      list->AddPolyline(&loop[first], std::min(count - first, most_in_one_line), ink,
                        is_short ? ImDrawFlags_Closed : ImDrawFlags_None,
                        width * context.ui.scale());
    }
  };
  stroke(shade, points_wide + 2);
  stroke(color, points_wide);
}

/// Only its corners, so as not to hide the flow.
void draw_fine_box(const PanelContext& context) {
  const Bounds box = fine_box(context.bench.flow().grid);
  const ImVec2 middle = context.on_screen(box.center());
  for (const double x : {box.low.x, box.high.x}) {
    for (const double y : {box.low.y, box.high.y}) {
      const ImVec2 corner = ImFloor(context.on_screen({x, y}));
      const ImVec2 arm =
          ImClamp((middle - corner) / 2, context.ui.px(-10, -10), context.ui.px(10, 10));
      const std::array points{corner + ImVec2{arm.x, 0}, corner, corner + ImVec2{0, arm.y}};
      ImGui::GetWindowDrawList()->AddPolyline(points.data(), points.size(),
                                              context.ui.theme().dim_text, ImDrawFlags_None,
                                              context.ui.scale());
    }
  }
}

void draw_knob(const Ui& ui, ImVec2 at, float radius, ImU32 rim, ImU32 fill) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCircleFilled(at, (radius + 1) * ui.scale(), shade);
  list->AddCircleFilled(at, radius * ui.scale(), rim);
  list->AddCircleFilled(at, (radius - 1.6f) * ui.scale(), fill);
}

}  // namespace

void draw_domain(const PanelContext& context) {
  const Bounds domain = shown_domain(context.bench.flow().grid);
  const ImVec2 half{0.5f, 0.5f};
  const ImVec2 low = ImFloor(context.on_screen({domain.low.x, domain.high.y}) + half);
  const ImVec2 high = ImFloor(context.on_screen({domain.high.x, domain.low.y}) + half);
  const ImVec2 width = context.ui.px(1, 1);
  ImGui::GetWindowDrawList()->AddRect(low - width, high + width, context.ui.theme().hovered, 0, 0,
                                      width.x);
  if (!context.bench.flow().grid.uniform()) draw_fine_box(context);
}

void draw_outline(const PanelContext& context, const Body& body, ImU32 color) {
  // Curves come out round at any spacing, and straight edges need no more points.
  const double spacing = length(bounds_of(body).size());
  for (const Loop& loop : loops_of(body, spacing)) draw_loop(context, loop, color, 2);
}

void draw_selection(const PanelContext& context, const Body& body) {
  const ImU32 accent = context.ui.theme().accent;
  const std::array<Point, 4> frame = frame_of(context, body);
  draw_outline(context, body, accent);
  draw_loop(context, frame, faded(accent, 0.8f), 1);
  for (const Handle& handle : handles_of(context, body)) {
    const ImVec2 at = context.on_screen(handle.at);
    if (handle.kind == Handle::Kind::turn) {
      const ImVec2 foot = context.on_screen((frame[2] + frame[3]) * 0.5);
      ImGui::GetWindowDrawList()->AddLine(foot, at, accent, context.ui.scale());
      draw_knob(context.ui, at, 5.5f, white, accent);
    } else {
      draw_knob(context.ui, at, 4.5f, accent, white);
    }
  }
}

void draw_body_label(const PanelContext& context, const Body& body) {
  const Traces& traces = *context.bench.status().traces;
  std::string text = context.ui.fitted(Type::small, body.name, context.ui.px(160));
  if (const BodyTraces* loads = traces_of(traces, body.name)) {
    text += fmt::format("  ·  {} {}", drag_symbol(traces), load_text(traces, *loads, loads->drag));
  }
  double lowest = std::ranges::min(frame_of(context, body), {}, &Point::y).y;
  for (const Handle& handle : handles_of(context, body)) lowest = std::min(lowest, handle.at.y);
  const ImVec2 at = context.on_screen({bounds_of(body).center().x, lowest});
  tag(context.ui, at + context.ui.px(0, 10), {0.5f, 0}, text, context.ui.theme().text);
}

void draw_probe(const PanelContext& context, const Probe& probe, ImU32 color, bool labelled) {
  const ImVec2 at = context.on_screen(probe.at);
  draw_knob(context.ui, at, labelled ? 6 : 4.5f, white, color);
  if (labelled) {
    tag(context.ui, at + context.ui.px(11, 0), {0, 0.5f},
        context.ui.fitted(Type::small, probe.name, context.ui.px(160)), context.ui.theme().text);
  }
}

void draw_brush(const PanelContext& context) {
  const float scale = context.ui.scale();
  const float radius = static_cast<float>(context.settings.brush_radius) * scale;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCircle(ImGui::GetMousePos(), radius, faded(shade, 0.5f), 0, 3 * scale);
  list->AddCircle(ImGui::GetMousePos(), radius, faded(white, 0.45f), 0, scale);
}

}  // namespace eddyline
