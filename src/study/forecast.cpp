#include "study/forecast.hpp"

#include <algorithm>

#include "flow/clock.hpp"
#include "simulation/itinerary.hpp"
#include "study/timeline.hpp"

namespace eddyline {

StepForecast forecast_steps(const Setup& setup, double longest) {
  const auto steps_over = [&](double span) { return count_steps(span, longest); };
  // The schedule that asks for most decides. Others seldom add much.
  const double end = Itinerary(setup).end;
  if (end == 0) return {longest, 0};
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
  const double speed_up = flow.bodies.empty() ? 1 : 2;  // as past a cylinder in potential flow
  const double speed = speed_up * setup.reference.velocity.value_or(0);
  return Clock(flow).stable_step(speed / flow.grid.smallest_width());
}

}  // namespace eddyline
