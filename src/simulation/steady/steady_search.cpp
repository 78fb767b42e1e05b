#include "simulation/steady/steady_search.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <random>
#include <utility>

#include "geometry/moving/placement.hpp"
#include "markers/markers.hpp"
#include "setup/derived/forcing_bounds.hpp"
#include "simulation/steady/coarse_grids.hpp"
#include "simulation/steady/fast_forward.hpp"
#include "simulation/steady/pseudo_time.hpp"
#include "simulation/steady/resampling.hpp"
#include "simulation/timeline.hpp"

namespace eddyline {
namespace {

using Values = std::vector<double>;

/// A grid with fewer cells along a body has another flow altogether.
constexpr double fewest_along_a_body = 6;
/// Slow modes are smooth, so this many samples of a field tell them apart.
constexpr int most_samples = 1200;
/// Samples are added up with random signs into this many sums for the velocity, and for each
/// scalar. That keeps the angles between a few tens of states (Charikar, Chen and Farach-Colton,
/// 2002).
constexpr int sketch_size = 256;
/// A flow with more values only starts from coarser ones, since its past would take gigabytes.
constexpr double most_values = 2e7;
/// The first interval, in steps. It doubles after so many of them, so that it suits any flow.
constexpr int first_steps = 4;
constexpr int intervals_of_one_length = 48;
/// What takes a finer grid longer is an oscillation, which jumps do not hasten.
constexpr int most_search_intervals = 4 * intervals_of_one_length;
/// A coarse flow is some 1% off the next one anyway.
constexpr double coarse_tolerance = 2e-3;
/// Beyond this share of the flow's speed or a scalar's range, a linear model says nothing.
constexpr double longest_jump = 0.2;

/// Below this, implicit steps cross the whole way to a steady state in a hundred or so.
constexpr double least_reynolds = 10;

/// In passes of the reference length at the highest speed: how long a wake takes to start shedding,
/// and to get used to a finer grid.
constexpr double passes_to_shed = 60;
constexpr double passes_to_adapt = 20;

bool is_viscous(const Setup& setup, double speed) {
  return speed * setup.reference.length < least_reynolds * setup.flow.fluid.viscosity;
}

double count_values(const FlowSetup& flow, const Grid& grid) {
  return static_cast<double>(grid.extent().count() * (2 + std::ssize(flow.scalars)));
}

/// Tells a flow that nears a steady state from one that goes on swinging.
struct Headway {
  double pace = HUGE_VAL;
  double since = 0;

  /// The time since the pace of the flow's change last halved.
  double wait(double time, double new_pace) {
    if (new_pace <= pace / 2) *this = {new_pace, time};
    return time - since;
  }
};

class Search {
 public:
  Search(const Setup& setup, std::function<bool(const StepReport&)> goes_on)
      : goes_on_(std::move(goes_on)),
        latest_(setup.flow.time.end / 2),
        length_(setup.reference.length),
        patience_((setup.flow.initial.from.flow ? passes_to_adapt : passes_to_shed) * length_),
        sampled_(setup.flow.grid),
        scales_(1 + setup.flow.scalars.size()) {
    if (!setup.settling_tolerance) patience_ = HUGE_VAL;
    // A scalar makes no headway that shows until its front has left the domain.
    if (!setup.flow.scalars.empty()) patience_ += 2 * length(sampled_.bounds().size());
    while (sampled_.extent().count() > most_samples) sampled_ = coarsened(sampled_, 4);
  }

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] double peak_speed() const { return scales_[0]; }
  [[nodiscard]] bool has_state() const { return !state_.empty(); }

  /// Starts a simulation from the flow so far.
  void hand_over(Simulation& simulation, bool has_arrived = false) const {
    const Grid& grid = simulation.setup()->flow.grid;
    simulation.leap_to(split(resampled(state_, grid_, grid), grid),
                       has_arrived ? 2 * interval_ : 0);
  }

  /// Returns whether the flow has come within the tolerance. If it throws, the search must forget.
  bool settle(Simulation& simulation, double tolerance) {
    const bool has_start = has_state();
    enter(simulation);
    if (!has_start && !find_interval(simulation)) return false;
    int near = 0;
    Headway headway;
    for (int intervals = 2; near < 2; intervals += 2) {
      const Values start = state_;
      if (!march(simulation) || !march(simulation)) return false;
      Values jump = history_.jump(weights(sketch_size, sketch_size));
      const double share = std::min(longest_jump / size_of(jump), 1.0);
      for (std::size_t n = 0; n < jump.size(); ++n) state_[n] += share * jump[n];
      simulation.leap_to(split(state_, grid_), 0);
      state_ = joined(simulation.read_values());
      std::ranges::transform(state_, start, jump.begin(), std::minus());
      const double change = size_of(jump);
      near = change <= tolerance ? near + 1 : 0;
      if (headway.wait(simulation.report().time, change / interval_) * peak_speed() > patience_ &&
          near == 0)
        return false;
      if (intervals % intervals_of_one_length > 0) continue;
      if (has_start && intervals == most_search_intervals) return false;
      if (has_start) continue;
      history_.double_interval();
      interval_ *= 2;
    }
    return true;
  }

  /// Lets a flow that will not be steady go on for a while on another grid.
  void adapt(Simulation& simulation) {
    enter(simulation);
    const double target = std::min(passes_to_adapt * length_ / peak_speed(), latest_);
    while (simulation.report().time < target && step(simulation, target)) {
    }
    state_ = joined(simulation.read_values());
  }

  void forget() {
    state_.clear();
    history_ = {};
  }

 private:
  void enter(Simulation& simulation) {
    const Grid& grid = simulation.setup()->flow.grid;
    if (has_state()) {
      hand_over(simulation);
      history_.inherit([&](const Values& list) { return resampled(list, grid_, grid); });
    }
    grid_ = grid;
    state_ = joined(simulation.read_values());
  }

  /// Steps start short, and take some tens to grow.
  bool find_interval(Simulation& simulation) {
    constexpr int growing_steps = 30;
    for (int n = 0; n < growing_steps; ++n) {
      if (!step(simulation, 2 * latest_)) return false;
    }
    interval_ = first_steps * simulation.report().dt;
    state_ = joined(simulation.read_values());
    return true;
  }

  bool step(Simulation& simulation, double target) {
    const StepReport& report = simulation.step(target);
    ++steps_;
    scales_[0] = std::max(scales_[0], report.max_speed);
    for (std::size_t n = 1; const ScalarReport& scalar : report.scalars) {
      scales_[n] = std::max(scales_[n], scalar.highest - scalar.lowest);
      ++n;
    }
    return goes_on_(report) && report.time < latest_;
  }

  bool march(Simulation& simulation) {
    const double target = simulation.report().time + interval_;
    while (simulation.report().time < target) {
      if (!step(simulation, target)) return false;
    }
    const Values before = std::exchange(state_, joined(simulation.read_values()));
    history_.add(sketch_of(before), sketch_of(state_), state_);
    return true;
  }

  static std::int64_t count_faces(const Grid& grid) {
    return 2 * grid.extent().count() + grid.x.cells() + grid.y.cells();
  }

  [[nodiscard]] Values sketch_of(const Values& state) const {
    const std::int64_t faces = count_faces(sampled_);
    Values sums(scales_.size() * sketch_size);
    std::minstd_rand random;  // NOLINT(*-random-generator-seed,cert-msc*): the same for every state
    for (std::int64_t n = 0; const double sample : resampled(state, grid_, sampled_)) {
      const std::int64_t field = n < faces ? 0 : 1 + (n - faces) / sampled_.extent().count();
      const auto [bin, sign] =
          std::div(static_cast<int>(random() % (std::uint64_t{2} * sketch_size)), 2);
      sums[field * sketch_size + bin] += sign == 0 ? sample : -sample;
      ++n;
    }
    return sums;
  }

  /// For so many values of the velocity, and then of each scalar.
  [[nodiscard]] Values weights(std::int64_t faces, std::int64_t cells) const {
    Values list;
    for (const double scale : scales_)
      list.insert(list.end(), list.empty() ? faces : cells, scale > 0 ? 1 / scale : 0);
    return list;
  }

  [[nodiscard]] double size_of(const Values& change) const {
    double size = 0;
    for (std::size_t n = 0;
         const double weight : weights(count_faces(grid_), grid_.extent().count()))
      size = std::max(size, weight * std::abs(change[n++]));
    return size;
  }

  std::function<bool(const StepReport&)> goes_on_;
  double latest_;
  double length_;
  double patience_;  // how far the fluid may go with no headway
  Grid sampled_;
  Values scales_;  // the highest speed so far, and each scalar's widest range
  Grid grid_;
  Values state_;
  FastForward history_;
  double interval_ = 0;
  std::int64_t steps_ = 0;
};

/// Jumps magnify what the pressure solves leave.
double final_tolerance(const FlowSetup& flow) {
  return std::max(flow.time.steady_tolerance.value(), 3 * flow.solver.tolerance);
}

SteadySearch settle_in_time(Simulation& simulation, const Placement& placement,
                            const std::function<bool(const StepReport&)>& goes_on) {
  const std::shared_ptr<const Setup> setup = simulation.setup();
  bool is_stopped = false;
  Search search(*setup, [&](const StepReport& report) {
    is_stopped = !goes_on(report);
    return !is_stopped;
  });
  const double tolerance = final_tolerance(setup->flow);
  // A run that may end in an oscillation gains from one that is under way.
  const bool may_swing = setup->settling_tolerance.has_value();
  bool swings = false;
  for (const Grid& grid : coarse_grids(*setup, fewest_along_a_body)) {
    if (count_values(setup->flow, grid) > most_values) break;
    try {
      const auto coarse = Simulation::create(on_grid(*setup, grid), placement);
      if (swings) {
        search.adapt(*coarse);
      } else {
        swings = !search.settle(*coarse, std::max(tolerance, coarse_tolerance));
      }
      if (is_stopped || (swings && !may_swing) || is_viscous(*setup, search.peak_speed()))
        return {};
    } catch (const Diverged&) {  // the grid is too coarse for the flow, or next for the scene
      search.forget();
    } catch (const SetupError&) {
      search.forget();
    }
    swings = swings && search.has_state();
  }
  bool has_arrived = false;
  if (!swings && count_values(setup->flow, setup->flow.grid) <= most_values) {
    const SimulationState start = simulation.copy_state();
    const bool has_start = search.has_state();
    try {
      has_arrived = search.settle(simulation, tolerance);
      if ((!has_arrived && !has_start && !may_swing) || is_stopped) search.forget();
    } catch (const Diverged&) {
      search.forget();
    }
    simulation.restore_state(start);
  }
  if (!search.has_state()) return {};
  search.hand_over(simulation, has_arrived && tolerance == setup->flow.time.steady_tolerance);
  return {search.steps()};
}

}  // namespace

bool searches_for_steady_state(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  if (!flow.time.steady_tolerance || !setup.accelerates ||
      is_viscous(setup, setup.reference.velocity.value_or(HUGE_VAL)))
    return false;
  const auto repeats = [](const Schedule& schedule) { return schedule.every.has_value(); };
  const bool records = std::ranges::any_of(schedules_of(setup), repeats) || setup.table_interval ||
                       !setup.dye.sources.empty() || tracers_for_frames(setup);
  const auto has_a_past = [](const Body& body) {
    return body.movement.is_mounted() || wall_motion_of(body) == WallMotion::moving;
  };
  return !records && setup.events.empty() && std::ranges::none_of(flow.bodies, has_a_past) &&
         ForcingBounds(flow).has_settled(0, *flow.time.steady_tolerance);
}

double steady_search_bytes(const Setup& setup) {
  constexpr double lists_at_once = 7;
  constexpr double past = FastForward::most_pairs + FastForward::most_inherited;
  if (!searches_for_steady_state(setup)) return 0;
  const double values = count_values(setup.flow, setup.flow.grid);
  return values * lists_at_once * sizeof(double) +
         std::min(values, most_values) * past * sizeof(float);
}

SteadySearch search_for_steady_state(Simulation& simulation, const Placement& placement,
                                     const std::function<bool(const StepReport&)>& goes_on) {
  const auto settle =
      settles_in_pseudo_time(*simulation.setup()) ? settle_in_pseudo_time : settle_in_time;
  return settle(simulation, placement, goes_on);
}

}  // namespace eddyline
