// The side panel's tab that lists bodies and probes, and gives the selected one's numbers.

#include <fmt/format.h>

#include <cmath>

#include "viewer/panels/form.hpp"
#include "viewer/panels/loads.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/widgets/widgets.hpp"

namespace eddyline {
namespace {

// In points, from the right end of a row.
constexpr float drag_column = 72;
constexpr float lift_column = 10;

void write_columns(const Ui& ui, Type type, ImU32 color, std::string_view first,
                   std::string_view second) {
  const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
  const float middle = last_item().GetCenter().y;
  ui.write(type, color, {right - ui.px(drag_column), middle}, first, {1, 0.5f});
  ui.write(type, color, {right - ui.px(lift_column), middle}, second, {1, 0.5f});
}

/// Returns whether the row can be seen, and so needs its numbers.
bool show_row(PanelContext& context, const Selection& thing, std::size_t index) {
  Ui& ui = context.ui;
  ImGui::PushID(static_cast<int>(thing.kind));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui.px(5));
  if (hit_area(ui, thing.name, {ImGui::GetContentRegionAvail().x, ui.px(28)}))
    context.bench.selection = thing;
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return false;
  const ImRect box = last_item();
  const ImVec2 start{box.Min.x, box.GetCenter().y};
  draw_ground(ui, context.bench.selection == thing ? Look::selected : Look::plain);
  ImGui::GetWindowDrawList()->AddCircleFilled(start + ui.px(13, 0), ui.px(4),
                                              ui.theme().series_color(index));
  ui.write(Type::body, ui.theme().text, start + ui.px(25, 0),
           ui.fitted(Type::body, thing.name, box.GetWidth() - ui.px(150)), {0, 0.5f});
  return true;
}

void show_list_heading(const Ui& ui, std::string_view title, std::string_view first,
                       std::string_view second) {
  heading(ui, title);
  write_columns(ui, Type::heading, ui.theme().dim_text, first, second);
  ImGui::Dummy({0, 0});
}

void show_delete(PanelContext& context) {
  if (button(context.ui, "Delete", Look::raised, ImGui::GetContentRegionAvail().x)) {
    context.ui.requests.push_back(Action::remove);
  }
}

/// Says what the coefficients are on, which for a body that has been added or resized is its own
/// length. A run gives them on the scene's.
void explain_drag(const PanelContext& context, const Body& body) {
  const Traces& traces = *context.bench.status().traces;
  const BodyTraces* loads = traces_of(traces, body.name);
  if (loads == nullptr || !traces.coefficients || loads->drag.trace.values.empty()) return;
  const Reference& reference = context.bench.setup().reference;
  const auto on = [&](double length) {
    const double factor =
        std::pow(loads->length / length, context.bench.flow().grid.axisymmetric ? 2 : 1);
    return fmt::format("{}:\nCd {}, Cl {}", short_number(length, 3),
                       steady_number(settled_value(loads->drag) * factor, 1),
                       steady_number(settled_value(loads->lift) * factor, 1));
  };
  const double own = reference_length(body.shape);
  std::string text;
  if (loads->length != reference.length) {
    text = fmt::format(
        "Cd and Cl are on this body's length,\n{}, at Re {}.\nOn the reference length of {}",
        short_number(loads->length, 3),
        short_number(
            reference.velocity.value_or(0) * loads->length / context.bench.flow().fluid.viscosity,
            3),
        on(reference.length));
  } else {
    text =
        fmt::format("Cd and Cl are on the reference length, {}.", short_number(reference.length));
    if (!body.inverted && std::abs(own / reference.length - 1) > 0.01)
      text += "\nOn this body's own of " + on(own);
  }
  paragraph(context.ui, Type::small, context.ui.theme().dim_text, text);
}

void show_body(PanelContext& context, const Body& body) {
  heading(context.ui, "Selected body");
  show_body_form(context, body);
  explain_drag(context, body);
  show_delete(context);
}

void show_probe(PanelContext& context, const Probe& probe) {
  heading(context.ui, "Selected probe");
  if (const auto at = pair_row(context, "Position", probe.at)) {
    context.bench.edit(PlaceProbe{probe.name, at});
  }
  show_delete(context);
}

void show_bodies(PanelContext& context) {
  const Ui& ui = context.ui;
  const Traces& traces = *context.bench.status().traces;
  const std::vector<Body>& bodies = context.bench.flow().bodies;
  show_list_heading(ui, "Bodies", drag_symbol(traces), lift_symbol(traces));
  for (std::size_t n = 0; n < bodies.size(); ++n) {
    if (!show_row(context, {Selection::Kind::body, bodies[n].name}, n)) continue;
    if (const BodyTraces* loads = traces_of(traces, bodies[n].name)) {
      write_columns(ui, Type::body, ui.theme().text, load_text(traces, *loads, loads->drag),
                    load_text(traces, *loads, loads->lift));
    }
  }
  if (bodies.empty()) {
    paragraph(ui, Type::small, ui.theme().dim_text,
              "None yet. Pick a shape on the left and click in the flow, or drop a file here: an "
              "airfoil, a list of points, a PNG, an SVG, a DXF or an STL.");
  }
}

void show_probes(PanelContext& context) {
  const Ui& ui = context.ui;
  const std::vector<ProbeTraces>& probes = context.bench.status().traces->probes;
  const double speed = context.bench.typical_speed();
  show_list_heading(ui, "Probes", "speed",
                    context.bench.setup().reference.pressure != 0 ? "p − ref." : "pressure");
  for (std::size_t n = 0; n < probes.size(); ++n) {
    const ProbeTraces& probe = probes[n];
    if (!show_row(context, {Selection::Kind::probe, probe.name}, n)) continue;
    const double pressure = context.bench.flow().fluid.density * speed * speed;
    write_columns(ui, Type::body, ui.theme().text,
                  steady_number(std::hypot(latest(probe.u), latest(probe.v)), speed),
                  steady_number(latest(probe.pressure), pressure));
  }
  if (probes.empty()) {
    paragraph(ui, Type::small, ui.theme().dim_text,
              "None yet. Pick the pin on the left, and click in the flow.");
  }
}

}  // namespace

void show_bodies_tab(PanelContext& context, PanelState& /*state*/) {
  show_bodies(context);
  ImGui::PushID(static_cast<int>(std::hash<std::string>{}(context.bench.selection.name)));
  if (const Body* body = context.bench.selected_body()) show_body(context, *body);
  show_probes(context);
  if (const Probe* probe = context.bench.selected_probe()) show_probe(context, *probe);
  ImGui::PopID();
}

}  // namespace eddyline
