// The tools down the left side, and the brush's size and colour.

#include <array>
#include <cmath>

#include "setup/derived/carried_scalars.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/tools.hpp"
#include "viewer/widgets/widgets.hpp"

namespace eddyline {
namespace {

constexpr float tool_size = 36;

constexpr auto inks = std::to_array<Color>({
    {255, 92, 92},
    {255, 160, 60},
    {250, 220, 90},
    {90, 220, 150},
    {70, 190, 250},
    {150, 130, 255},
    {245, 110, 210},
    {245, 245, 250},
});

ImU32 packed_color(Color color) {
  return IM_COL32(color.r, color.g, color.b, 255);
}

void draw_ink(const Ui& ui, std::optional<Color> ink, float radius) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const ImVec2 center = last_item().GetCenter();
  list->AddCircleFilled(center, radius + ui.scale(), ui.theme().hovered);
  if (ink) {
    list->AddCircleFilled(center, radius, packed_color(*ink));
    return;
  }
  constexpr int sectors = 6;
  for (int n = 0; n < sectors; ++n) {
    list->PathLineTo(center);
    list->PathArcTo(center, radius, 2 * IM_PI * n / sectors, 2 * IM_PI * (n + 1) / sectors);
    list->PathFillConvex(packed_color(inks[n]));
  }
}

void show_brush_options(PanelContext& context) {
  Ui& ui = context.ui;
  paragraph(ui, Type::heading, ui.theme().dim_text, "BRUSH SIZE", ui.px(200));
  constexpr double ratio = Settings::largest_brush / Settings::smallest_brush;
  double share =
      std::log(context.settings.brush_radius / Settings::smallest_brush) / std::log(ratio);
  if (slider(ui, "Brush size", share, ui.px(268))) {
    context.settings.brush_radius = std::round(Settings::smallest_brush * std::pow(ratio, share));
  }
  paragraph(ui, Type::heading, ui.theme().dim_text, "DYE", ui.px(200));
  for (std::size_t n = 0; n <= inks.size(); ++n) {
    const auto ink = n == 0 ? std::nullopt : std::optional(inks[n - 1]);
    if (n > 0) ImGui::SameLine(0, ui.px(2));
    if (hit_area(ui, "ink " + std::to_string(n), ui.px(28, 28))) context.bench.dye_color = ink;
    draw_ground(ui, context.bench.dye_color == ink ? Look::selected : Look::plain);
    draw_ink(ui, ink, ui.px(8));
  }
}

void show_brush(PanelContext& context) {
  Ui& ui = context.ui;
  if (hit_area(ui, "Brush", ui.px(tool_size, tool_size))) ImGui::OpenPopup("brush");
  draw_ground(ui, Look::plain);
  draw_ink(ui, context.bench.dye_color, ui.px(9));
  tooltip(ui, "Brush size and colour");
  ImGui::SetNextWindowPos(last_item().GetTR() + ui.px(12, 0));
  popup("brush", [&] { show_brush_options(context); });
}

void show_divider(const Ui& ui) {
  ImGui::Dummy(ui.px(tool_size, 3));
  const ImVec2 middle = ImFloor(last_item().GetCenter());
  draw_edge(ui, middle - ui.px(12, 0), middle + ui.px(12, 1));
}

}  // namespace

void show_tool_rail(PanelContext& context, ImRect place) {
  Ui& ui = context.ui;
  const auto content = [&] {
    draw_edge(ui, place.GetTR() - ui.px(1, 0), place.Max);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, ui.px(4));
    for (const Tool& tool : tools) {
      if (tool.action == Action::heat_tool && carried_scalars(context.bench.flow()).empty())
        continue;
      if (tool.action == Action::circle_tool || tool.action == Action::pan_tool) show_divider(ui);
      action_button(ui, tool.action, tool.icon,
                    tool.action == context.bench.tool ? Look::selected : Look::plain, true,
                    tool_size);
      if (tool.action == Action::dye_tool) show_brush(context);
    }
    action_button(ui, Action::fit, Icon::fit, Look::plain, true, tool_size);
    ImGui::PopStyleVar();
  };
  pane(ui, "tools", place, ui.theme().panel, {8, 8}, content, ImGuiWindowFlags_NoScrollbar);
}

}  // namespace eddyline
