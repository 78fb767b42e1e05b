// `time` and `solver`: how far to step, and by what method.
#include <fmt/format.h>

#include <array>
#include <charconv>
#include <optional>
#include <string>

#include "scene/read/sections.hpp"
#include "setup/derived/stability_limits.hpp"

namespace eddyline {
namespace {

constexpr double stable_cfl = TimeSetup{}.cfl;

constexpr double default_steady_tolerance = 1e-5;
constexpr double default_settling_tolerance = 5e-3;
/// A force errs by a few times as much as the velocity does, each for its size.
constexpr double steady_share_of_tolerance = 0.2;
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

void read_until(const Value& until, const std::optional<Value>& tolerance, Setup& setup) {
  until.require_one_of({"steady", "settled"});
  const bool is_steady = until.is("steady");
  const double usual = is_steady ? default_steady_tolerance : default_settling_tolerance;
  const double share = tolerance ? read_tolerance(*tolerance) : usual;
  setup.flow.time.steady_tolerance = is_steady ? share : steady_share_of_tolerance * share;
  if (!is_steady) setup.settling_tolerance = share;
}

/// Far longer than a flow takes to settle: a thousand passes of its reference length, or where it
/// has no known speed, twenty times what diffusion takes across the domain.
double bound_of_time(const Setup& setup) {
  constexpr double passes = 1000;
  constexpr double domain_crossings = 20;
  const FlowSetup& flow = setup.flow;
  const Point size = flow.grid.bounds().size();
  double diffusivity = flow.fluid.viscosity;
  for (const Scalar& scalar : flow.scalars) {
    if (scalar.diffusivity > 0) diffusivity = lesser(diffusivity, scalar.diffusivity);
  }
  const double way =
      greater(passes * setup.reference.length, domain_crossings * greater(size.x, size.y));
  const double bound = setup.reference.velocity
                           ? way / *setup.reference.velocity
                           : domain_crossings * square(lesser(size.x, size.y)) / diffusivity;
  const std::string digits = fmt::format("{:.2g}", bound);
  double rounded = bound;
  std::from_chars(digits.data(), digits.data() + digits.size(), rounded);
  return rounded;
}

}  // namespace

void read_time(const Value& value, Setup& setup) {
  const Section keys(value, {"end", "cfl", "step", "until", "tolerance", "accelerate"});
  TimeSetup& time = setup.flow.time;
  const auto until = keys.find("until");
  const Setup* earlier = value.reading().earlier;
  if (keys.find("end") || (!until && (earlier == nullptr || !earlier->has_open_end))) {
    time.end = keys["end"].positive();
  } else {
    setup.has_open_end = true;
    if (earlier != nullptr) time.end = earlier->flow.time.end;
  }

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
  if (until) {
    read_until(*until, tolerance, setup);
  } else if (tolerance) {
    tolerance->fail("has a meaning only with 'until: steady' or 'until: settled'");
  }
}

void read_solver(const Value& value, Setup& setup) {
  const Section keys(value,
                     {"precision", "tolerance", "advection", "viscosity", "diffusion", "dye"});
  // The scales that bound an open end have been read by now.
  if (setup.flow.time.end == 0) setup.flow.time.end = bound_of_time(setup);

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
