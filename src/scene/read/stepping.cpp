// `time` and `solver`: how far to step, and by what method.
#include <fmt/format.h>

#include <array>

#include "scene/read/sections.hpp"
#include "setup/derived/stability_limits.hpp"

namespace eddyline {
namespace {

constexpr double stable_cfl = TimeSetup{}.cfl;

constexpr double default_steady_tolerance = 1e-5;
/// Past this, a step is lost in the rounding of the time.
constexpr double most_steps = 1e12;

struct PrecisionDefaults {
  Precision precision;
  double tolerance;
  double rounding;  ///< No divergence below this can be reached.
};

/// The first is the default.
constexpr auto precisions = std::to_array<Choice<PrecisionDefaults>>({
    {"single", {Precision::single_precision, 1e-5, 1e-7}},
    {"double", {Precision::double_precision, 1e-8, 1e-15}},
});

constexpr auto advections = std::to_array<Choice<Advection>>({
    {"auto", Advection::automatic},
    {"blended", Advection::blended},
    {"central", Advection::central},
    {"upwind", Advection::upwind},
});

constexpr auto steppings = std::to_array<Choice<Stepping>>({
    {"auto", Stepping::automatic},
    {"explicit", Stepping::explicit_term},
    {"implicit", Stepping::implicit_term},
});

double read_tolerance(const Value& value) {
  const double tolerance = value.positive();
  if (tolerance >= 1)
    value.fail(fmt::format("is relative, and must be below 1, not {:g}", tolerance));
  return tolerance;
}

}  // namespace

void read_time(const Value& value, Setup& setup) {
  const Section keys(value, {"end", "cfl", "step", "until", "tolerance", "accelerate"});
  TimeSetup& time = setup.flow.time;
  time.end = keys["end"].positive();

  keys.allow_one_of({"cfl", "step"});
  if (const auto cfl = keys.find("cfl")) {
    time.cfl = cfl->positive();
    if (time.cfl > stable_cfl) {
      cfl->warn(fmt::format("is above the stable {:g}; the flow may diverge", stable_cfl));
    }
  }
  if (const auto step = keys.find("step")) {
    time.step = step->positive();
    if (time.end / *time.step > most_steps) {
      step->fail(fmt::format("is so short that time.end is over {:g} steps away", most_steps));
    }
  }

  if (const auto accelerate = keys.find("accelerate")) setup.accelerates = accelerate->flag();
  const auto tolerance = keys.find("tolerance");
  if (const auto until = keys.find("until")) {
    until->require_one_of({"steady"});
    time.steady_tolerance = tolerance ? read_tolerance(*tolerance) : default_steady_tolerance;
  } else if (tolerance) {
    tolerance->fail("has a meaning only with 'until: steady'");
  }
}

void read_solver(const Value& value, Setup& setup) {
  const Section keys(value,
                     {"precision", "tolerance", "advection", "viscosity", "diffusion", "dye"});
  SolverSetup& solver = setup.flow.solver;
  const auto precision = keys.find("precision");
  const PrecisionDefaults defaults =
      precision ? precision->choice(precisions) : precisions.front().meaning;
  setup.precision = defaults.precision;
  solver.tolerance = defaults.tolerance;
  if (const auto tolerance = keys.find("tolerance")) {
    solver.tolerance = read_tolerance(*tolerance);
    if (solver.tolerance < defaults.rounding) {
      tolerance->warn(
          fmt::format("is below the rounding of this precision, about {:g}, and will "
                      "not be met",
                      defaults.rounding));
    }
  }
  if (const auto advection = keys.find("advection"))
    solver.advection = advection->choice(advections);
  if (const auto dye = keys.find("dye")) read_dye_solver(*dye, setup.dye);
  if (const auto viscosity = keys.find("viscosity"))
    solver.viscosity = viscosity->choice(steppings);
  if (const auto diffusion = keys.find("diffusion"))
    solver.diffusion = diffusion->choice(steppings);
}

void check_fixed_step(const Value& step, const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  const double widest = greater(flow.grid.x.smallest_width(), flow.grid.y.smallest_width());
  const double limit = StabilityLimits(flow).longest_fixed_step(
      setup.reference.velocity.value_or(0) / widest, ForcingBounds(flow).at(0));
  if (*flow.time.step > limit) {
    step.warn(fmt::format("is above {:.3g}, the most that can be stable here; the flow may diverge",
                          limit));
  }
}

}  // namespace eddyline
