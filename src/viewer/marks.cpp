#include "viewer/marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "viewer/body_shapes.hpp"
#include "viewer/gesture.hpp"
#include "viewer/loads.hpp"
#include "viewer/widgets.hpp"

namespace eddyline {
namespace {

/// Under every line, so that it shows on light and dark flows alike.
constexpr ImU32 shade = IM_COL32(0, 0, 0, 110);
constexpr ImU32 white = IM_COL32_WHITE;

void draw_loop(const Desk& desk, const std::vector<Point>& points, ImU32 color, float points_wide) {
  std::vector<ImVec2> loop;
  loop.reserve(points.size());
  for (const Point at : points) loop.push_back(desk.on_screen(at));
  ImDrawList* list = ImGui::GetWindowDrawList();
  const int count = static_cast<int>(loop.size());
  const float scale = desk.ui.scale();
  list->AddPolyline(loop.data(), count, shade, ImDrawFlags_Closed, (points_wide + 2) * scale);
  list->AddPolyline(loop.data(), count, color, ImDrawFlags_Closed, points_wide * scale);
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
}

void draw_outline(const Desk& desk, const Body& body, ImU32 color) {
  draw_loop(desk, outline_of(body), color, 2);
}

void draw_selection(const Desk& desk, const Body& body) {
  const ImU32 accent = desk.ui.theme().accent;
  const std::vector<Handle> handles = handles_of(desk, body);
  draw_outline(desk, body, accent);
  draw_loop(desk, {handles[0].at, handles[1].at, handles[2].at, handles[3].at}, faded(accent, 0.8f),
            1);
  for (const Handle& handle : handles) {
    const ImVec2 at = desk.on_screen(handle.at);
    if (handle.kind == Handle::Kind::turn) {
      const ImVec2 foot = desk.on_screen((handles[2].at + handles[3].at) * 0.5);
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
  const auto lowest = std::ranges::min(handles_of(desk, body), {},
                                       [](const Handle& handle) { return handle.at.y; });
  const ImVec2 at = desk.on_screen({bounds_of(body).center().x, lowest.at.y});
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
