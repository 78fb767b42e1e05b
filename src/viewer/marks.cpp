#include "viewer/marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "geometry/outlines.hpp"
#include "viewer/gesture.hpp"
#include "viewer/grid_scales.hpp"
#include "viewer/loads.hpp"
#include "viewer/widgets.hpp"

namespace eddyline {
namespace {

/// Under every line, so that it shows on light and dark flows alike.
constexpr ImU32 shade = IM_COL32(0, 0, 0, 110);
constexpr ImU32 white = IM_COL32_WHITE;

/// Leaves out what is off the screen or finer than it, since an outline may have a million points.
void draw_loop(const Desk& desk, std::span<const Point> points, ImU32 color, float points_wide) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  std::vector<ImVec2> loop;
  ImRect box(desk.on_screen(points.front()), desk.on_screen(points.front()));
  for (const Point at : points) {
    const ImVec2 place = desk.on_screen(at);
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
                        is_short ? ImDrawFlags_Closed : ImDrawFlags_None, width * desk.ui.scale());
    }
  };
  stroke(shade, points_wide + 2);
  stroke(color, points_wide);
}

/// Only its corners, so as not to hide the flow.
void draw_fine_box(const Desk& desk) {
  const Bounds box = fine_box(desk.bench.flow().grid);
  const ImVec2 middle = desk.on_screen(box.center());
  for (const double x : {box.low.x, box.high.x}) {
    for (const double y : {box.low.y, box.high.y}) {
      const ImVec2 corner = ImFloor(desk.on_screen({x, y}));
      const ImVec2 arm = ImClamp((middle - corner) / 2, desk.ui.px(-10, -10), desk.ui.px(10, 10));
      const std::array points{corner + ImVec2{arm.x, 0}, corner, corner + ImVec2{0, arm.y}};
      ImGui::GetWindowDrawList()->AddPolyline(points.data(), points.size(),
                                              desk.ui.theme().dim_text, ImDrawFlags_None,
                                              desk.ui.scale());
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

void draw_domain(const Desk& desk) {
  const Bounds domain = desk.bench.flow().grid.bounds();
  const ImVec2 half{0.5f, 0.5f};
  const ImVec2 low = ImFloor(desk.on_screen({domain.low.x, domain.high.y}) + half);
  const ImVec2 high = ImFloor(desk.on_screen({domain.high.x, domain.low.y}) + half);
  const ImVec2 width = desk.ui.px(1, 1);
  ImGui::GetWindowDrawList()->AddRect(low - width, high + width, desk.ui.theme().hovered, 0, 0,
                                      width.x);
  if (!desk.bench.flow().grid.uniform()) draw_fine_box(desk);
}

void draw_outline(const Desk& desk, const Body& body, ImU32 color) {
  // Curves come out round at any spacing, and straight edges need no more points.
  const double spacing = length(bounds_of(body).size());
  for (const Loop& loop : loops_of(body, spacing)) draw_loop(desk, loop, color, 2);
}

void draw_selection(const Desk& desk, const Body& body) {
  const ImU32 accent = desk.ui.theme().accent;
  const std::array<Point, 4> frame = frame_of(desk, body);
  draw_outline(desk, body, accent);
  draw_loop(desk, frame, faded(accent, 0.8f), 1);
  for (const Handle& handle : handles_of(desk, body)) {
    const ImVec2 at = desk.on_screen(handle.at);
    if (handle.kind == Handle::Kind::turn) {
      const ImVec2 foot = desk.on_screen((frame[2] + frame[3]) * 0.5);
      ImGui::GetWindowDrawList()->AddLine(foot, at, accent, desk.ui.scale());
      draw_knob(desk.ui, at, 5.5f, white, accent);
    } else {
      draw_knob(desk.ui, at, 4.5f, accent, white);
    }
  }
}

void draw_body_label(const Desk& desk, const Body& body) {
  const Traces& traces = *desk.bench.status().traces;
  std::string text = desk.ui.fitted(Type::small, body.name, desk.ui.px(160));
  if (const BodyTraces* loads = traces_of(traces, body.name)) {
    text += fmt::format("  ·  {} {}", drag_symbol(traces), load_text(traces, *loads, loads->drag));
  }
  double lowest = std::ranges::min(frame_of(desk, body), {}, &Point::y).y;
  for (const Handle& handle : handles_of(desk, body)) lowest = std::min(lowest, handle.at.y);
  const ImVec2 at = desk.on_screen({bounds_of(body).center().x, lowest});
  tag(desk.ui, at + desk.ui.px(0, 10), {0.5f, 0}, text, desk.ui.theme().text);
}

void draw_probe(const Desk& desk, const Probe& probe, ImU32 color, bool labelled) {
  const ImVec2 at = desk.on_screen(probe.at);
  draw_knob(desk.ui, at, labelled ? 6 : 4.5f, white, color);
  if (labelled) {
    tag(desk.ui, at + desk.ui.px(11, 0), {0, 0.5f},
        desk.ui.fitted(Type::small, probe.name, desk.ui.px(160)), desk.ui.theme().text);
  }
}

void draw_brush(const Desk& desk) {
  const float scale = desk.ui.scale();
  const float radius = static_cast<float>(desk.settings.brush_radius) * scale;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddCircle(ImGui::GetMousePos(), radius, faded(shade, 0.5f), 0, 3 * scale);
  list->AddCircle(ImGui::GetMousePos(), radius, faded(white, 0.45f), 0, scale);
}

}  // namespace eddyline
