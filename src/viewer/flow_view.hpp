// The part of the window that shows the flow, and takes the mouse.
#pragma once

#include <memory>
#include <optional>

#include "viewer/gesture.hpp"

namespace eddyline {

class FlowView {
 public:
  /// Takes the mouse, draws what lies over the flow, and orders the next picture.
  void show(Desk& desk, ImRect place);
  /// Draws the flow itself. Call it before ImGui's part of the frame is drawn.
  static void draw_flow(Desk& desk);

  [[nodiscard]] bool is_busy() const { return held_; }

 private:
  /// What a press would take hold of.
  struct Target {
    Selection thing;
    Handle handle;
  };

  [[nodiscard]] static std::optional<Target> target_at(const Desk& desk, Point at);
  static void navigate(Desk& desk);
  void press(Desk& desk, Point at);
  void follow(Desk& desk);
  void draw_marks(const Desk& desk, bool hovered) const;

  std::unique_ptr<Gesture> gesture_;
  bool held_ = false;
};

}  // namespace eddyline
