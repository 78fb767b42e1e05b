// The rows that set what holds on each side of the domain.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scene/edit/inspection.hpp"
#include "viewer/panels/form.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/widgets/numbers.hpp"
#include "viewer/widgets/widgets.hpp"

namespace eddyline {
namespace {

/// In the orders of BoundaryType and of Side.
constexpr auto type_names =
    std::to_array<std::string_view>({"wall", "slip", "inflow", "outflow", "pressure", "periodic"});
constexpr auto side_names = std::to_array<std::string_view>({"Left", "Right", "Bottom", "Top"});

std::string key_of(Side side) {
  return fmt::format("boundaries.{}", name_of(side));
}

Side opposite(Side side) {
  return static_cast<Side>(static_cast<unsigned>(side) ^ 1U);
}

BoundaryType type_of(const FlowSetup& flow, Side side) {
  const auto found = std::ranges::find(flow.boundaries, side, &Boundary::side);
  return found != flow.boundaries.end() ? found->type : BoundaryType::wall;
}

const char* component(Axis axis) {
  return axis == Axis::x ? "u" : "v";
}

/// The opposite side changes too where the new type could not hold without it.
void change_type(Workbench& bench, Side side, BoundaryType type) {
  std::string value(type_names[static_cast<std::size_t>(type)]);
  if (type == BoundaryType::pressure) value = "{type: pressure, p: 0}";
  if (type == BoundaryType::inflow) {
    value = fmt::format("{{type: inflow, {}: {}}}", component(normal_of(side)),
                        short_number(inward_of(side) * bench.typical_speed(), 3));
  }
  const bool has_way_out = std::ranges::any_of(bench.flow().boundaries, [&](const Boundary& other) {
    return other.side != side &&
           (other.type == BoundaryType::outflow || other.type == BoundaryType::pressure);
  });
  SetKeys edit{{{key_of(side), value}}};
  const auto set_opposite = [&](const char* to) {
    edit.assignments.push_back({key_of(opposite(side)), to});
  };
  if (type == BoundaryType::periodic) {
    set_opposite("periodic");
  } else if (type == BoundaryType::inflow && !has_way_out) {
    set_opposite("outflow");
  } else if (type_of(bench.flow(), side) == BoundaryType::periodic) {
    set_opposite("wall");
  }
  bench.edit(edit);
}

void show_value(PanelContext& context, Side side, const char* name) {
  const std::string key = fmt::format("{}.{}", key_of(side), name);
  const std::string text = text_at(context.bench.scene(), key).value_or("0");
  if (const auto entered = text_field(context, key, text, row_label(context.ui, name, true))) {
    assign(context.bench, key, *entered);
  }
}

void show_side(PanelContext& context, Side side) {
  const Scene& scene = context.bench.scene();
  const std::string key = key_of(side);
  const std::string_view label = side_names[static_cast<std::size_t>(side)];
  const float width = row_label(context.ui, label);
  if (const std::string text = text_at(scene, key).value_or(""); text.starts_with('[')) {
    // A side in several stretches is edited as it is written.
    if (const auto entered = text_field(context, label, text, width)) {
      context.bench.edit(SetKeys{{{key, *entered}}});
    }
    return;
  }
  const BoundaryType type = type_of(context.bench.flow(), side);
  if (const auto picked =
          drop_down(context, label, type_names, static_cast<std::size_t>(type), width)) {
    change_type(context.bench, side, static_cast<BoundaryType>(*picked));
  }
  const Axis normal = normal_of(side);
  if (type == BoundaryType::pressure) show_value(context, side, "p");
  if (text_at(scene, key + ".flow_rate")) {
    show_value(context, side, "flow_rate");
    return;
  }
  if (type == BoundaryType::inflow) show_value(context, side, component(normal));
  if (type == BoundaryType::inflow || type == BoundaryType::wall) {
    show_value(context, side, component(other(normal)));
  }
}

}  // namespace

void show_boundaries(PanelContext& context) {
  heading(context.ui, "Boundaries");
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, context.ui.px(4));
  for (const Side side : all_sides) show_side(context, side);
  ImGui::PopStyleVar();
}

}  // namespace eddyline
