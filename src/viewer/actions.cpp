#include "viewer/actions.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <array>

namespace eddyline {
namespace {

constexpr ImGuiKeyChord ctrl(ImGuiKeyChord keys) {
  return ImGuiMod_Ctrl | keys;
}

constexpr ImGuiKeyChord shift(ImGuiKeyChord keys) {
  return ImGuiMod_Shift | keys;
}

constexpr auto actions = std::to_array<ActionInfo>({
    {Action::stir_tool, "Tools", "Stir, and move things", ImGuiKey_S},
    {Action::dye_tool, "Tools", "Dye", ImGuiKey_D},
    {Action::heat_tool, "Tools", "Heat", ImGuiKey_B},
    {Action::circle_tool, "Tools", "Circle", ImGuiKey_C},
    {Action::rectangle_tool, "Tools", "Rectangle", ImGuiKey_R},
    {Action::ellipse_tool, "Tools", "Ellipse", ImGuiKey_E},
    {Action::airfoil_tool, "Tools", "Airfoil", ImGuiKey_W},
    {Action::freehand_tool, "Tools", "Draw a shape", ImGuiKey_F},
    {Action::probe_tool, "Tools", "Probe", ImGuiKey_P},
    {Action::pan_tool, "Tools", "Pan", ImGuiKey_H},
    {Action::remove, "Tools", "Delete the selection", ImGuiKey_Delete, ImGuiKey_Backspace},
    {Action::undo, "Tools", "Undo", ctrl(ImGuiKey_Z)},
    {Action::redo, "Tools", "Redo", ctrl(shift(ImGuiKey_Z)), ctrl(ImGuiKey_Y)},

    {Action::play, "Time", "Play or pause", ImGuiKey_Space},
    {Action::step, "Time", "One step", ImGuiKey_Period, ImGuiKey_None, true},
    {Action::reset, "Time", "Start again", ctrl(ImGuiKey_R)},
    {Action::slower, "Time", "Slower", ImGuiKey_LeftBracket, ImGuiKey_DownArrow},
    {Action::faster, "Time", "Faster", ImGuiKey_RightBracket, ImGuiKey_UpArrow},

    {Action::next_field, "Picture", "Next field", ImGuiKey_V},
    {Action::next_colormap, "Picture", "Next colour map", ImGuiKey_M},
    {Action::dye, "Picture", "Dye over the field", ImGuiKey_I},
    {Action::tracers, "Picture", "Tracers", ImGuiKey_T},
    {Action::streamlines, "Picture", "Streamlines", ImGuiKey_L},
    {Action::arrows, "Picture", "Arrows", ImGuiKey_A},
    {Action::fit, "Picture", "Fit", ImGuiKey_Home, ImGuiKey_0},
    {Action::zoom_in, "Picture", "Zoom in", ImGuiKey_Equal, ImGuiKey_KeypadAdd, true},
    {Action::zoom_out, "Picture", "Zoom out", ImGuiKey_Minus, ImGuiKey_KeypadSubtract, true},

    {Action::gallery, "Files", "Gallery", ctrl(ImGuiKey_G)},
    {Action::open, "Files", "Open scene or checkpoint…", ctrl(ImGuiKey_O)},
    {Action::add_file, "Files", "Add a body from a file…", ctrl(ImGuiKey_I)},
    {Action::save, "Files", "Save scene", ctrl(ImGuiKey_S)},
    {Action::save_as, "Files", "Save scene as…", ctrl(shift(ImGuiKey_S))},
    {Action::save_recording, "Files", "Save replay…", ctrl(ImGuiKey_E)},
    {Action::save_checkpoint, "Files", "Save checkpoint…", ctrl(ImGuiKey_K)},
    {Action::save_picture, "Files", "Save picture in 4K…", ctrl(ImGuiKey_P)},
    {Action::save_fields, "Files", "Save fields…", ctrl(ImGuiKey_F)},
    {Action::screenshot, "Files", "Screenshot", ImGuiKey_F12},
    {Action::record, "Files", "Record", ImGuiKey_F9},
    {Action::quit, "Files", "Quit", ctrl(ImGuiKey_Q)},

    {Action::side_panel, "Window", "Side panel", ctrl(ImGuiKey_B)},
    {Action::plots, "Window", "Plots", ctrl(ImGuiKey_J)},
    {Action::theme, "Window", "Light or dark", ctrl(ImGuiKey_T)},
    {Action::full_screen, "Window", "Full screen", ImGuiKey_F11},
    {Action::larger, "Window", "Larger controls", ctrl(ImGuiKey_Equal), ctrl(ImGuiKey_KeypadAdd)},
    {Action::smaller, "Window", "Smaller controls", ctrl(ImGuiKey_Minus),
     ctrl(ImGuiKey_KeypadSubtract)},
    {Action::help, "Window", "Help", ImGuiKey_F1, shift(ImGuiKey_Slash)},
});

ImGuiKey key_of(ImGuiKeyChord keys) {
  return static_cast<ImGuiKey>(keys & ~ImGuiMod_Mask_);
}

/// In a slow frame, Ctrl may have been let go again after the key went down.
ImGuiKeyChord modifiers_at_press_of(ImGuiKey key) {
  ImGuiKeyChord changed_since = 0;
  bool pressed = false;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type != ImGuiInputEventType_Key) continue;
    if (pressed) changed_since ^= event.Key.Key & ImGuiMod_Mask_;
    pressed = pressed || (event.Key.Key == key && event.Key.Down);
  }
  return ImGui::GetIO().KeyMods ^ changed_since;
}

std::string name_of(ImGuiKey key) {
  switch (key) {
    case ImGuiKey_Period:
      return ".";
    case ImGuiKey_LeftBracket:
      return "[";
    case ImGuiKey_RightBracket:
      return "]";
    case ImGuiKey_Equal:
      return "=";
    case ImGuiKey_Minus:
      return "−";
    default:
      return ImGui::GetKeyName(key);
  }
}

}  // namespace

std::span<const ActionInfo> all_actions() {
  return actions;
}

const ActionInfo& info_of(Action action) {
  return *std::ranges::find(actions, action, &ActionInfo::action);
}

bool is_pressed(const ActionInfo& info) {
  return std::ranges::any_of(std::array{info.keys, info.other_keys}, [&](ImGuiKeyChord keys) {
    return keys != ImGuiKey_None && ImGui::IsKeyPressed(key_of(keys), info.repeats) &&
           modifiers_at_press_of(key_of(keys)) == (keys & ImGuiMod_Mask_);
  });
}

std::string name_of_keys(ImGuiKeyChord keys) {
  if (keys == ImGuiKey_None) return {};
  std::string name = (keys & ImGuiMod_Ctrl) != 0 ? "Ctrl+" : "";
  if ((keys & ImGuiMod_Shift) != 0) name += "Shift+";
  return name + name_of(key_of(keys));
}

}  // namespace eddyline
