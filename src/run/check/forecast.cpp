#include "run/check/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "flow/stepping/step_control.hpp"
#include "output/coefficients.hpp"
#include "setup/derived/flow_regime.hpp"
#include "setup/derived/focus.hpp"
#include "setup/derived/open_flow.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/steady/steady_search.hpp"
#include "simulation/timeline.hpp"

namespace eddyline {
namespace {

double guess_cfl_rate(const Setup& setup) {
  const double speed_up =
      setup.flow.bodies.empty() ? 1 : 2;  // as past a cylinder in potential flow
  return speed_up * setup.reference.velocity.value_or(0) / setup.flow.grid.smallest_width();
}

double steps_of_length(const Setup& setup, double end, double longest) {
  const auto steps_over = [&](double span) { return count_steps(span, longest); };
  // The schedule that asks for most decides. Others seldom add much.
  double steps = steps_over(end);
  for (const Schedule& schedule : schedules_of(setup)) {
    const auto intervals = static_cast<double>(count_outputs(schedule, end) - 1);
    if (intervals < 1) continue;
    const double rest = end - schedule.from - intervals * *schedule.every;
    steps = std::max(steps, steps_over(schedule.from) + intervals * steps_over(*schedule.every) +
                                (rest > end * 1e-12 ? steps_over(rest) : 0));
  }
  return steps;
}

/// Steps grow from `first` until they meet another limit, or the end.
double implicit_steps(const Setup& setup, double end, double first) {
  constexpr double growth = 1.07;  // less than the most, since they wait for the flow to settle
  StepHistory start;
  const double longest = std::min(
      StepControl(setup.flow, start).cruising_step(guess_cfl_rate(setup)), (growth - 1) * end);
  if (longest <= first) return HUGE_VAL;
  return steps_of_length(setup, end, longest) +
         std::ceil(std::log(longest / first) / std::log(growth));
}

}  // namespace

StepForecast forecast_steps(const Setup& setup, double longest) {
  const FlowSetup& flow = setup.flow;
  const double end = SetupSequence(setup).end;
  if (end == 0) return {longest, 0};
  double steps = steps_of_length(setup, end, longest);
  // With upwinding, the viscous limit shares its margin with the advective one.
  const bool held_by_viscosity = !flow.time.step && longest > viscous_step(flow) / 2;
  if (held_by_viscosity && flow.solver.viscosity != Stepping::explicit_term) {
    const double fewer = implicit_steps(setup, end, longest);
    const double cost = flow.solver.viscosity == Stepping::automatic ? implicit_step_cost : 1;
    if (cost * fewer <= steps) steps = fewer;
  }
  return {end / steps, steps};
}

std::optional<double> forecast_local_steps(const Setup& setup) {
  constexpr double steps_for_each_cell = 75;  // along the finest part of the grid
  const FlowSetup& flow = setup.flow;
  if (!flow.is_turbulent() || !searches_for_steady_state(setup)) return std::nullopt;
  const auto sheds = [&](const Body& body) {
    return !is_slender(body, stream_direction(setup.reference), flow.grid.axisymmetric);
  };
  if (kind_of(flow) == FlowKind::past_bodies && std::ranges::any_of(flow.bodies, sheds))
    return std::nullopt;
  const Point size = fine_region(flow.grid).size();
  return steps_for_each_cell *
         std::max(size.x / flow.grid.x.smallest_width(), size.y / flow.grid.y.smallest_width());
}

double guess_step(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  if (flow.time.step) return *flow.time.step;
  StepHistory start;
  return StepControl(flow, start).stable_step(guess_cfl_rate(setup));
}

}  // namespace eddyline
