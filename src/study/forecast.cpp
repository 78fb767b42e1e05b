#include "study/forecast.hpp"

#include <algorithm>
#include <cmath>

#include "study/timeline.hpp"

namespace eddyline {

StepForecast forecast_steps(const Setup& setup, double longest) {
  const auto steps_over = [&](double span) {
    constexpr double rounding = 1e-9;
    return std::ceil(span / longest * (1 - rounding));
  };
  // The schedule that asks for most decides. Others seldom add much.
  const double end = setup.flow.time.end;
  double steps = steps_over(end);
  for (const Schedule& schedule : schedules_of(setup)) {
    const auto intervals = static_cast<double>(count_outputs(schedule, end) - 1);
    if (intervals < 1) continue;
    const double rest = end - schedule.from - intervals * *schedule.every;
    steps = std::max(steps, steps_over(schedule.from) + intervals * steps_over(*schedule.every) +
                                (rest > end * 1e-12 ? steps_over(rest) : 0));
  }
  return {end / steps, steps};
}

double guess_step(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  if (flow.time.step) return *flow.time.step;
  constexpr double viscous_limit = 0.26;  // of the Runge-Kutta scheme, in units of h²/ν
  const double width = flow.grid.smallest_width();
  const double viscous = viscous_limit * width * width / flow.fluid.viscosity;
  if (!setup.reference.velocity) return viscous;
  const double speed_up = flow.bodies.empty() ? 1 : 2;  // as past a cylinder in potential flow
  return std::min(viscous, flow.time.cfl * width / (speed_up * *setup.reference.velocity));
}

}  // namespace eddyline
