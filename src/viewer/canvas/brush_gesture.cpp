// Stirring, pouring dye, and heating.

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <string>

#include "render/color/oklab.hpp"
#include "scene/yaml/node.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "viewer/canvas/gesture.hpp"
#include "viewer/canvas/grid_scales.hpp"

namespace eddyline {
namespace {

/// Of the flow's typical speed. A harder stir would only shorten the steps.
constexpr double fastest_stir = 3;
/// In seconds. More events would lengthen a recording, and show no better.
constexpr double stir_interval = 1.0 / 65;
constexpr double pour_interval = 1.0 / 30;
constexpr int most_stamps_a_frame = 12;

Color rainbow(double seconds) {
  constexpr double period = 7;
  constexpr double chroma = 0.15;
  const double hue = 2 * std::numbers::pi * seconds / period;
  const Rgba color = to_rgba({0.75, chroma * std::cos(hue), chroma * std::sin(hue)});
  return {color.r, color.g, color.b};
}

/// The carried scalar that is shown, or else the first, which is then shown; and the end of its
/// range.
std::map<std::string, double> heat_for(Workbench& bench, bool cools) {
  const std::size_t carried = carried_scalars(bench.flow()).size();
  if (scalar_of(bench.picture.quantity).value_or(carried) >= carried)
    bench.show_field(quantity_of_scalar(0));
  const std::size_t number = scalar_of(bench.picture.quantity).value_or(0);
  const Scalar& scalar = bench.flow().scalars.at(number);
  const std::optional<Picture>& shown = bench.screen().shown();
  const std::vector<ValueRange>& ranges = bench.status().scalar_ranges;
  ValueRange range = number < ranges.size() ? ranges[number] : ValueRange{};
  if (shown && shown->framing.picture.quantity == bench.picture.quantity) range = shown->range;
  if (range.high <= range.low) range = {scalar.reference - 1, scalar.reference + 1};
  return {{scalar.name,
           rounded(cools ? range.low : range.high, decimals_for(range.high - range.low, 3))}};
}

class Brush final : public Gesture {
 public:
  Brush(PanelContext& context, Point at)
      : gesture_(context.bench.begin_gesture()),
        pours_(context.bench.tool != Action::stir_tool),
        last_(at),
        last_time_(ImGui::GetTime()) {
    if (!pours_) return;
    if (context.bench.tool == Action::heat_tool) {
      heat_ = heat_for(context.bench, ImGui::GetIO().KeyShift);
    } else if (!context.bench.shows_dye()) {
      context.bench.picture.overlays.dye = true;
    }
    stamp(context, at, std::nullopt);
  }

  void follow(PanelContext& context, std::span<const Point> path) override {
    const Point stroke = path.back() - last_;
    const double elapsed = ImGui::GetTime() - last_time_;
    const bool moved = length(stroke) > 0;
    if (elapsed < (moved ? stir_interval : pour_interval)) return;
    last_time_ = ImGui::GetTime();
    const bool flows = pours_ && context.bench.status().activity == Activity::playing;
    if (!moved && !flows) return;

    const auto velocity =
        pours_ ? std::nullopt : std::optional(velocity_of(context, stroke, elapsed));
    const double stamps = std::clamp<double>(
        std::ceil(length(stroke) / (0.7 * radius(context, last_))), 1, most_stamps_a_frame);
    for (int n = 1; n <= stamps; ++n) stamp(context, last_ + stroke * (n / stamps), velocity);
    last_ = path.back();
  }

 private:
  /// That of the mouse if the flow ran at its natural pace, so a stir is the same in slow motion.
  static Point velocity_of(const PanelContext& context, Point stroke, double seconds) {
    const double limit = fastest_stir * context.bench.typical_speed();
    const double speed = length(stroke) / (seconds * context.bench.natural_pace());
    return stroke * (limit * std::tanh(speed / limit) / length(stroke));
  }

  static double radius(const PanelContext& context, Point at) {
    return std::max(context.reach(context.settings.brush_radius),
                    2 * cell_size_at(context.bench.flow().grid, at));
  }

  void stamp(PanelContext& context, Point at, std::optional<Point> velocity) const {
    StirFluid stir{at, radius(context, at), velocity};
    stir.scalars = heat_;
    if (context.bench.shows_dye() && heat_.empty())
      stir.color = context.bench.dye_color.value_or(rainbow(last_time_));
    if (stir.velocity || stir.color || !heat_.empty()) context.bench.run().edit(stir, gesture_);
  }

  std::uint64_t gesture_;
  bool pours_;
  std::map<std::string, double> heat_;
  Point last_;
  double last_time_;
};

}  // namespace

std::unique_ptr<Gesture> begin_brush(PanelContext& context, Point at) {
  return std::make_unique<Brush>(context, at);
}

}  // namespace eddyline
