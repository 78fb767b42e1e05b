// All that a button or a key can ask for. Tooltips, menus and the help are made from this one list.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace eddyline {

enum class Action : std::uint8_t {
  // clang-format off
  play, step, reset, slower, faster, undo, redo, remove,
  stir_tool, dye_tool, heat_tool, circle_tool, rectangle_tool, ellipse_tool, airfoil_tool,
  freehand_tool, probe_tool, pan_tool,
  fit, zoom_in, zoom_out, next_field, next_colormap, dye, tracers, streamlines, arrows,
  gallery, open, add_file, save, save_as, save_recording, save_picture, save_fields,
  save_checkpoint, screenshot, record, quit,
  side_panel, plots, theme, full_screen, larger, smaller, help,
  // clang-format on
};

struct ActionInfo {
  Action action;
  std::string_view group;
  std::string_view label;
  ImGuiKeyChord keys = ImGuiKey_None;
  ImGuiKeyChord other_keys = ImGuiKey_None;  ///< They work too, but are not shown.
  bool repeats = false;                      ///< While the keys are held.
};

std::span<const ActionInfo> all_actions();
const ActionInfo& info_of(Action action);

/// Whether its keys were pressed in this frame.
bool is_pressed(const ActionInfo& info);
/// Such as "Ctrl+Shift+S"; empty for none.
std::string name_of_keys(ImGuiKeyChord keys);

}  // namespace eddyline
