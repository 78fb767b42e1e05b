// What an engineer would work out by hand from a run's rates and means.
//
//   pumping power    Δp·Q
//   heat's power     ρ·cp·(rate − T_in·Q), which at a wall is what it conducts into the fluid
//   Nusselt number   power·L / (k·area·ΔT)
//   mixing index     1 − σ_out/σ_in, of the flow-weighted standard deviations
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numeric>
#include <optional>
#include <string>

#include "flow/scalars/scalar_layout.hpp"
#include "run/quantities/step_quantity.hpp"
#include "run/recorders/through_flow.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/flow_regime.hpp"

namespace eddyline {
namespace {

/// Where a scalar crosses the edge of the fluid.
struct Crossing {
  std::string name;
  std::size_t place = 0;            ///< Among scalar_places().
  std::optional<std::size_t> port;  ///< The boundary, if fluid can pass it.
  bool is_held = false;             ///< At a given value.
  bool conducts = false;
};

/// A scalar's ports, and those of its walls that are not insulated.
class Crossings {
 public:
  Crossings(const FlowSetup& flow, std::size_t scalar)
      : scalar_(scalar), is_duct_(is_duct(flow)), is_vented_(is_vented(flow)) {
    const Scalar& own = flow.scalars[scalar];
    const Point middle = flow.grid.bounds().center();
    surroundings_ = own.surroundings(middle.x, middle.y, 0);
    const std::vector<std::string> places = scalar_places(flow);
    for (std::size_t n = 0; n < flow.boundaries.size(); ++n) {
      const Boundary& boundary = flow.boundaries[n];
      const ScalarCondition condition = condition_on(own, boundary);
      const bool is_port = is_open(boundary.type) || boundary.type == BoundaryType::inflow;
      if (!is_port && condition == ScalarCondition{}) continue;
      const auto place = std::ranges::find(places, boundary.name) - places.begin();
      all_.push_back({boundary.name, static_cast<std::size_t>(place),
                      is_port ? std::optional(n) : std::nullopt, holds(condition)});
    }
    for (std::size_t place = places.size() - flow.bodies.size(); place < places.size(); ++place) {
      const auto given = own.bodies.find(places[place]);
      const bool has_condition = given != own.bodies.end() && given->second != ScalarCondition{};
      const bool conducts = own.conductors.contains(places[place]);
      if (has_condition || conducts)
        all_.push_back({places[place], place, {}, has_condition && holds(given->second), conducts});
    }
  }

  [[nodiscard]] const std::vector<Crossing>& all() const { return all_; }

  [[nodiscard]] const ScalarAtPlace& at(const Crossing& one, const StepState& now) const {
    return now.report.scalars[scalar_].places.at(one.place);
  }

  [[nodiscard]] double power(const Crossing& one, const StepState& now) const {
    const Fluid& fluid = now.setup.flow.fluid;
    const double carried = one.port ? flow_at(one, now) * inlet_value(now) : 0;
    return fluid.density * fluid.heat_capacity.value_or(no_value) *
           (now.report.scalars[scalar_].rates[one.place] - carried);
  }

  [[nodiscard]] double nusselt(const Crossing& wall, const StepState& now) const {
    const double conductivity = now.setup.flow.fluid.conductivity.value_or(no_value);
    return power(wall, now) * now.setup.reference.length /
           (conductivity * at(wall, now).area * driving_difference(wall, now));
  }

  [[nodiscard]] double mixing(const Crossing& outlet, const StepState& now) const {
    constexpr double rounding = 1e-5;
    const Stream entering = stream(now, 1);
    const double unmixed = std::sqrt(entering.moments.squares / entering.flow);
    const bool has_contrast = unmixed > rounding * std::abs(entering.moments.mean);
    return has_contrast && flow_at(outlet, now) < 0 ? 1 - at(outlet, now).deviation / unmixed
                                                    : no_value;
  }

 private:
  struct Stream {
    double flow = 0;
    Moments moments;
  };

  static bool holds(const ScalarCondition& condition) {
    return condition.fixed && condition.transfer == 0;
  }

  static double flow_at(const Crossing& one, const StepState& now) {
    return one.port ? now.report.boundaries[*one.port].flow_rate : 0;
  }

  /// All the fluid that enters, for a `sense` of 1, or that leaves, for −1.
  [[nodiscard]] Stream stream(const StepState& now, double sense) const {
    Stream sum;
    for (const Crossing& one : all_) {
      const double flow = sense * flow_at(one, now);
      if (flow <= 0) continue;
      // What an open side lets in may be mingled with what it lets out.
      const bool is_mingled =
          sense > 0 && !one.is_held && is_open(now.setup.flow.boundaries[*one.port].type);
      const ScalarAtPlace& there = at(one, now);
      sum.moments.merge(
          sum.flow,
          is_mingled ? Moments{surroundings_} : Moments{there.mean, flow * square(there.deviation)},
          flow);
      sum.flow += flow;
    }
    return sum;
  }

  [[nodiscard]] double inlet_value(const StepState& now) const {
    const Stream entering = stream(now, 1);
    return entering.flow > 0 ? entering.moments.mean : surroundings_;
  }

  /// By how much a wall is warmer than what takes its heat.
  [[nodiscard]] double driving_difference(const Crossing& wall, const StepState& now) const {
    const double own = at(wall, now).mean;
    if (!is_vented_) return enclosed_difference(own, now);
    const double first = own - inlet_value(now);
    const Stream leaving = stream(now, -1);
    if (!is_duct_ || leaving.flow == 0 || stream(now, 1).flow == 0) return first;
    const double last = own - leaving.moments.mean;
    const bool has_log_mean = wall.is_held && first * last > 0 && first != last;
    return has_log_mean ? (first - last) / std::log1p((first - last) / last)
                        : std::midpoint(first, last);
  }

  /// From the held wall that differs most, or with none from the fluid's mean.
  [[nodiscard]] double enclosed_difference(double own, const StepState& now) const {
    const ScalarReport& scalar = now.report.scalars[scalar_];
    constexpr double alike = 1e-3;  // of the scalar's range
    double most = 0;
    for (const Crossing& other : all_) {
      const double difference = own - at(other, now).mean;
      if (other.is_held && std::abs(difference) > std::abs(most)) most = difference;
    }
    return std::abs(most) > alike * (scalar.highest - scalar.lowest)
               ? most
               : own - scalar.total / now.areas.fluid;
  }

  std::size_t scalar_;
  bool is_duct_;
  bool is_vented_;
  double surroundings_ = 0;
  std::vector<Crossing> all_;
};

using SharedCrossings = std::shared_ptr<const Crossings>;

void add_heat(std::vector<StepQuantity>& all, const SharedCrossings& heat) {
  for (const Crossing& one : heat->all()) {
    const auto add = [&](const char* key, const char* label, UnitKind measure, const auto& value) {
      all.push_back({{{"heat", one.name, key}, one.name, label, measure}, value});
    };
    add("power", "power into the fluid", UnitKind::power,
        [heat, one](const StepState& now) { return heat->power(one, now); });
    all.back().is_step_mean = true;
    add("temperature", "temperature", UnitKind::temperature,
        [heat, one](const StepState& now) { return heat->at(one, now).mean; });
    if (one.conducts) {
      add("max_temperature", "highest temperature", UnitKind::temperature,
          [heat, one](const StepState& now) { return heat->at(one, now).highest; });
    }
    if (!one.port) {
      add("nusselt", "Nusselt number", UnitKind::none,
          [heat, one](const StepState& now) { return heat->nusselt(one, now); });
      all.back().is_step_mean = true;
    }
  }
}

void add_outlets(std::vector<StepQuantity>& all, const FlowSetup& flow, const std::string& name,
                 const SharedCrossings& scalar) {
  for (const Crossing& one : scalar->all()) {
    if (!one.port || !is_open(flow.boundaries[*one.port].type)) continue;
    all.push_back({{{"scalars", name, "value", one.name}, one.name, name},
                   [scalar, one](const StepState& now) { return scalar->at(one, now).mean; }});
    all.push_back({{{"scalars", name, "mixing", one.name}, one.name, "mixing index of " + name},
                   [scalar, one](const StepState& now) { return scalar->mixing(one, now); }});
  }
}

}  // namespace

std::vector<StepQuantity> usual_quantities(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  std::vector<StepQuantity> all = wall_law_quantities(setup);
  if (is_duct(flow) && is_vented(flow)) {
    all.push_back({{{"fluid", "pumping_power"}, "", "pumping power", UnitKind::power},
                   [](const StepState& now) {
                     const ThroughFlow through = through_flow(now.report.boundaries);
                     return through.pressure_drop * through.flow_rate;
                   }});
  }
  for (std::size_t n = 0; n < carried_scalars(flow).size(); ++n) {
    const auto crossings = std::make_shared<const Crossings>(flow, n);
    if (flow.scalars[n].is_heat) {
      add_heat(all, crossings);
    } else if (is_duct(flow) && !flow.scalars[n].is_swirl) {
      add_outlets(all, flow, flow.scalars[n].name, crossings);
    }
  }
  return all;
}

}  // namespace eddyline
