#include "simulation/steady/pseudo_time.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "flow/scalars/scalar_layout.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/forcing_bounds.hpp"
#include "simulation/steady/approach.hpp"
#include "simulation/steady/coarse_grids.hpp"
#include "simulation/steady/load_gauge.hpp"
#include "simulation/steady/resampling.hpp"

namespace eddyline {
namespace {

/// On fewer cells a wing stalls early, and a finer grid might not get it out of that.
constexpr double fewest_along_a_wing = 200;
/// Of the typical speed, what the step of a cell with still fluid allows for.
constexpr double least_share_of_speed = 0.25;
/// In steps for each cell along the grid: the least between two looks, how long a flow may swing
/// with no headway, and how long it may take at all.
constexpr double least_spacing = 2;
constexpr double most_swinging = 40;
constexpr double most_lengths = 2e4;
/// The tolerance is on the root mean square of what is left. Forces err by some ten times that.
constexpr double loosest_tolerance = 1e-4;
constexpr double rough_tolerance = 1e-3;
constexpr double tightest_tolerance = 1e-5;
/// The steps in time for which the flow must then hold.
constexpr double confirming_steps = 10;

/// Of a run that asks for its forces, the most that the flow may still change between two looks.
constexpr double most_change_under_constant_loads = 2e-3;

struct Tolerance {
  double of_flow;
  LoadGauge* loads = nullptr;  ///< If constant loads are enough.
  double of_loads = 0;

  [[nodiscard]] bool is_met_by_loads(const StateValues& values, double change) const {
    if (loads == nullptr) return false;
    change < most_change_under_constant_loads ? loads->look(values) : loads->forget();
    return loads->range() < of_loads;
  }
};

enum class Settling : std::uint8_t { arrived, swings, diverged, stopped };

/// Whether the scalars' steady states hold nothing of their amounts at the start.
bool scalars_relax(const FlowSetup& flow) {
  return std::ranges::all_of(flow.scalars, [&](const Scalar& scalar) {
    return scalar.is_eddy_viscosity ||
           (!scalar.reacts() && (has_fixed_values(scalar) || is_vented(flow)));
  });
}

double largest_of(const std::vector<double>& values) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  return largest;
}

double peak_speed(const StateValues& values) {
  return std::max(largest_of(values.velocity.x), largest_of(values.velocity.y));
}

/// The speed that the boundaries and the forcing give, or a share of the highest in the flow.
double typical_speed(const FlowSetup& flow, const StateValues& values) {
  constexpr double share_of_peak = 0.3;
  const ForcingLevel drive = ForcingBounds(flow).at(0);
  const Point size = flow.grid.bounds().size();
  return std::max({drive.speed, std::sqrt(drive.acceleration * std::min(size.x, size.y)),
                   share_of_peak * peak_speed(values)});
}

/// How much each cell counts. Those that run from a body to the far field are thousands of times as
/// long as wide. A wake creeps down them long after the forces are final.
std::vector<double> weights_of(const Grid& grid) {
  constexpr double longest = 300;
  std::vector<double> weights;
  for (int j = 0; j < grid.y.cells(); ++j) {
    for (int i = 0; i < grid.x.cells(); ++i) {
      const double aspect = grid.x.width(i) / grid.y.width(j);
      weights.push_back(std::min(longest / std::max(aspect, 1 / aspect), 1.0));
    }
  }
  const double norm =
      std::sqrt(std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0));
  for (double& weight : weights) weight /= norm;
  return weights;
}

/// Of the velocity and the carried scalars, each over its scale, as one list whose length is the
/// root mean square.
std::vector<double> change_between(const StateValues& before, const StateValues& after,
                                   double speed, const Grid& grid) {
  const std::vector<double> weights = weights_of(grid);
  std::vector<double> change;
  const auto add = [&](const std::vector<double>& from, const std::vector<double>& to, double scale,
                       bool has_wider_rows = false) {
    for (std::size_t cell = 0; cell < weights.size(); ++cell) {
      const std::size_t n = cell + (has_wider_rows ? cell / grid.x.cells() : 0);
      change.push_back(scale > 0 ? weights[cell] / scale * (to[n] - from[n]) : 0);
    }
  };
  for (const Axis axis : {Axis::x, Axis::y})
    add(before.velocity[axis], after.velocity[axis], speed, axis == Axis::x);
  for (std::size_t n = 0; n + 1 < after.scalars.size(); ++n) {
    const auto [lowest, highest] = std::ranges::minmax(after.scalars[n]);
    add(before.scalars[n], after.scalars[n], highest - lowest);
  }
  // A few slivers may flutter for ever, with no effect on the rest.
  constexpr double outlying = 30;  // times the root mean square
  for (int pass = 0; pass < 2; ++pass) {
    const double squares = std::inner_product(change.begin(), change.end(), change.begin(), 0.0);
    const double most = outlying * std::sqrt(squares / static_cast<double>(change.size()));
    for (double& value : change) value = clamped(value, -most, most);
  }
  return change;
}

/// `times` the way from `before` to `after`, beyond the latter.
StateValues extrapolated(const StateValues& before, const StateValues& after, double times,
                         const Grid& grid) {
  std::vector<double> list = joined(after);
  std::ranges::transform(list, joined(before), list.begin(),
                         [&](double to, double from) { return to + times * (to - from); });
  return split(list, grid);
}

class PseudoTimeSearch {
 public:
  explicit PseudoTimeSearch(std::function<bool(const StepReport&)> goes_on)
      : goes_on_(std::move(goes_on)) {}

  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// It starts from the last flow that arrived, if any did.
  Settling settle(Simulation& simulation, Tolerance tolerance) {
    const FlowSetup& flow = simulation.setup()->flow;
    if (!start_.empty())
      simulation.leap_to(split(resampled(start_, grid_, flow.grid), flow.grid), 0);
    start_.clear();
    // Steps that are longer in slow fluid act as a density that varies. That can make waves grow in
    // a shear flow that comes round again.
    is_even_ = is_even_ || flow.grid.x.periodic() || flow.grid.y.periodic();
    Settling settling = approach(simulation, tolerance);
    if (settling == Settling::swings && !std::exchange(is_even_, true))
      settling = approach(simulation, tolerance);
    if (settling == Settling::arrived) {
      grid_ = flow.grid;
      start_ = extended_into_bodies(joined(simulation.read_values()), grid_);
    }
    return settling;
  }

 private:
  Settling approach(Simulation& simulation, Tolerance tolerance) {
    const FlowSetup& flow = simulation.setup()->flow;
    const double cells = std::max(flow.grid.x.cells(), flow.grid.y.cells());
    StateValues values = simulation.read_values();
    Approach looks(least_spacing * cells, most_swinging * cells, slowest_ * cells);
    while (looks.remaining() > tolerance.of_flow) {
      // What is left may be a flutter of the last digits, or of a few cells.
      if (looks.swings() || looks.steps() > most_lengths * cells)
        return looks.last_change() > loosest_tolerance ? Settling::swings : Settling::arrived;
      const double speed = typical_speed(flow, values);
      if (speed == 0) break;
      const double slowest_speed =
          std::max(least_share_of_speed * speed, is_even_ ? peak_speed(values) : 0);
      const int rounds =
          divide_up(static_cast<int>(looks.steps_to_next_look()), RelaxationPace::round);
      if (!relax(simulation, {rounds, slowest_speed, scalars_relax(flow)}))
        return Settling::stopped;
      const StateValues before = std::exchange(values, simulation.read_values());
      const double leap = looks.add(change_between(before, values, speed, flow.grid),
                                    rounds * RelaxationPace::round);
      if (!std::isfinite(looks.last_change() + simulation.report().kinetic_energy))
        return Settling::diverged;
      if (tolerance.is_met_by_loads(values, looks.last_change())) break;
      if (leap > 0) {
        simulation.leap_to(extrapolated(before, values, leap, flow.grid), 0);
        values = simulation.read_values();
        slowest_ = looks.slowest() / cells;
      }
    }
    return Settling::arrived;
  }

  /// In parts, between which the run may stop and the flow upstream of an opening follows.
  bool relax(Simulation& simulation, RelaxationPace pace) {
    constexpr int most_rounds = 8;
    for (int left = pace.rounds; left > 0; left -= most_rounds) {
      pace.rounds = std::min(left, most_rounds);
      simulation.relax(pace);
      steps_ += std::int64_t{pace.rounds} * RelaxationPace::round;
      if (!goes_on_(simulation.report())) return false;
    }
    return true;
  }

  std::function<bool(const StepReport&)> goes_on_;
  Grid grid_;
  std::vector<double> start_;
  double slowest_ = 0;    // steps of the slowest mode, for each cell along the grid
  bool is_even_ = false;  // whether all steps allow for the highest speed
  std::int64_t steps_ = 0;
};

/// Null unless the run asks only for its forces, and there is room.
std::unique_ptr<LoadGauge> gauge_for(const Setup& setup, const Placement& placement) {
  if (!setup.settling_tolerance || setup.flow.bodies.empty() ||
      !carried_scalars(setup.flow).empty())
    return nullptr;
  constexpr std::int64_t most_cells = 2'000'000;  // no estimate of memory counts the gauge
  if (setup.flow.grid.extent().count() > most_cells) return nullptr;
  try {
    return std::make_unique<LoadGauge>(setup, placement);
  } catch (const ResourceError&) {
    return nullptr;
  }
}

}  // namespace

bool settles_in_pseudo_time(const Setup& setup) {
  return setup.flow.is_turbulent() && !has_buoyancy(setup.flow.scalars) && setup.flow.zones.empty();
}

SteadySearch settle_in_pseudo_time(Simulation& simulation, const Placement& placement,
                                   const std::function<bool(const StepReport&)>& goes_on) {
  const std::shared_ptr<const Setup> setup = simulation.setup();
  PseudoTimeSearch search(goes_on);
  for (const Grid& grid : coarse_grids(*setup, fewest_along_a_wing)) {
    try {
      const auto coarse = Simulation::create(on_grid(*setup, grid), placement);
      if (search.settle(*coarse, {rough_tolerance}) == Settling::stopped) return {};
    } catch (const SetupError&) {  // NOLINT(bugprone-empty-catch): too coarse for the scene
    }
  }
  const SimulationState start = simulation.copy_state();
  const std::unique_ptr<LoadGauge> loads = gauge_for(*setup, placement);
  const Settling settling = search.settle(
      simulation,
      {std::clamp(setup->flow.time.steady_tolerance.value(), tightest_tolerance, loosest_tolerance),
       loads.get(), setup->settling_tolerance.value_or(0)});
  if (settling == Settling::stopped || settling == Settling::diverged) {
    simulation.restore_state(start);
    return {0, settling == Settling::diverged};
  }
  const bool is_all_steady = settling == Settling::arrived && scalars_relax(setup->flow);
  simulation.leap_to({}, is_all_steady ? confirming_steps * simulation.step_limit() : 0);
  return {search.steps(), settling == Settling::swings};
}

}  // namespace eddyline
