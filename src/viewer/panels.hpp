// The parts of the window around the canvas, each in a file of its own.
#pragma once

#include <cstddef>
#include <string>

#include "viewer/desk.hpp"

namespace eddyline {

/// Where they lie. One that is hidden has no area.
struct Layout {
  Layout(const Ui& ui, const Settings& settings, ImVec2 screen);

  ImRect top_bar;
  ImRect tool_rail;
  ImRect canvas;
  ImRect plots;
  ImRect side_panel;
  ImRect status_bar;
};

/// What the panels remember from frame to frame.
struct PanelState {
  std::size_t tab = 0;
  Selection shown_selection;
  std::size_t probe_reading = 0;
  std::shared_ptr<const Scene> anchor;  ///< The scene as opened, around which sliders range.
};

void show_top_bar(Desk& desk, ImRect place);
void show_tool_rail(Desk& desk, ImRect place);
void show_plots(Desk& desk, ImRect place, PanelState& state);
void show_side_panel(Desk& desk, ImRect place, PanelState& state);
void show_status_bar(Desk& desk, ImRect place, const std::string& device,
                     const std::string& why_no_gpu);
/// What has gone wrong or is doubtful, over the top of the canvas. Returns where that ends.
float show_banners(Desk& desk, ImRect canvas);

// The tabs of the side panel, and their parts.
void show_flow_tab(Desk& desk, PanelState& state);
void show_bodies_tab(Desk& desk, PanelState& state);
void show_picture_tab(Desk& desk, PanelState& state);
void show_boundaries(Desk& desk);

/// A thin line along one edge of the current pane.
void draw_edge(const Ui& ui, ImVec2 from, ImVec2 to);

}  // namespace eddyline
