// The side panel's tab that lists bodies and probes, and gives the selected one's numbers.

#include <fmt/format.h>

#include <cmath>

#include "scene/inspection.hpp"
#include "viewer/body_form.hpp"
#include "viewer/body_shapes.hpp"
#include "viewer/form.hpp"
#include "viewer/loads.hpp"
#include "viewer/panels.hpp"
#include "viewer/widgets.hpp"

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
bool show_row(Desk& desk, const Selection& thing, std::size_t index) {
  Ui& ui = desk.ui;
  ImGui::PushID(static_cast<int>(thing.kind));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ui.px(5));
  if (hit_area(ui, thing.name, {ImGui::GetContentRegionAvail().x, ui.px(28)}))
    desk.bench.selection = thing;
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return false;
  const ImRect box = last_item();
  const ImVec2 start{box.Min.x, box.GetCenter().y};
  draw_ground(ui, desk.bench.selection == thing ? Look::selected : Look::plain);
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

void show_delete(Desk& desk) {
  if (button(desk.ui, "Delete", Look::raised, ImGui::GetContentRegionAvail().x)) {
    desk.ui.requests.push_back(Action::remove);
  }
}

/// Says what the coefficients are on, which for a body that has been added or resized is its own
/// length. A run gives them on the scene's.
void explain_drag(const Desk& desk, const Body& body) {
  const Traces& traces = *desk.bench.status().traces;
  const BodyTraces* loads = traces_of(traces, body.name);
  if (loads == nullptr || !traces.coefficients || loads->drag.trace.values.empty()) return;
  const Reference& reference = desk.bench.setup().reference;
  const auto on = [&](double length) {
    const double factor = loads->length / length;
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
            reference.velocity.value_or(0) * loads->length / desk.bench.flow().fluid.viscosity, 3),
        on(reference.length));
  } else {
    text =
        fmt::format("Cd and Cl are on the reference length, {}.", short_number(reference.length));
    if (!body.inverted && std::abs(own / reference.length - 1) > 0.01)
      text += "\nOn this body's own of " + on(own);
  }
  paragraph(desk.ui, Type::small, desk.ui.theme().dim_text, text);
}

void show_body(Desk& desk, const Body& body) {
  heading(desk.ui, "Selected body");
  show_body_form(desk, body);
  explain_drag(desk, body);
  show_delete(desk);
}

void show_probe(Desk& desk, const Probe& probe) {
  heading(desk.ui, "Selected probe");
  if (const auto at = pair_row(desk, "Position", probe.at)) {
    desk.bench.run().edit(PlaceProbe{probe.name, at}, desk.bench.gesture());
  }
  show_delete(desk);
}

void show_bodies(Desk& desk) {
  const Ui& ui = desk.ui;
  const Traces& traces = *desk.bench.status().traces;
  const std::vector<Body>& bodies = desk.bench.flow().bodies;
  show_list_heading(ui, "Bodies", drag_symbol(traces), lift_symbol(traces));
  for (std::size_t n = 0; n < bodies.size(); ++n) {
    if (!show_row(desk, {Selection::Kind::body, bodies[n].name}, n)) continue;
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

void show_probes(Desk& desk) {
  const Ui& ui = desk.ui;
  const std::vector<ProbeTraces>& probes = desk.bench.status().traces->probes;
  const double speed = desk.bench.typical_speed();
  show_list_heading(ui, "Probes", "speed",
                    desk.bench.setup().reference.pressure != 0 ? "p − ref." : "pressure");
  for (std::size_t n = 0; n < probes.size(); ++n) {
    const ProbeTraces& probe = probes[n];
    if (!show_row(desk, {Selection::Kind::probe, probe.name}, n)) continue;
    const double pressure = desk.bench.flow().fluid.density * speed * speed;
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

void show_bodies_tab(Desk& desk, PanelState& /*state*/) {
  show_bodies(desk);
  ImGui::PushID(static_cast<int>(std::hash<std::string>{}(desk.bench.selection.name)));
  if (const Body* body = desk.bench.selected_body()) show_body(desk, *body);
  show_probes(desk);
  if (const Probe* probe = desk.bench.selected_probe()) show_probe(desk, *probe);
  ImGui::PopID();
}

}  // namespace eddyline
