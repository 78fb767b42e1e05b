// How many steps a run will take, as far as that can be told before it starts.
#pragma once

#include <optional>

#include "setup/setup.hpp"

namespace eddyline {

struct StepForecast {
  double dt = 0;
  double steps = 0;
};

/// For steps no longer than `longest`, shortened as they are in a run to land on the output times.
/// Where `longest` is the limit of explicit viscosity, implicit steps may grow beyond it.
StepForecast forecast_steps(const Setup& setup, double longest);

/// The local steps that a turbulent flow will take to its steady state, if it is of a kind that has
/// one. Few steps in time then follow.
std::optional<double> forecast_local_steps(const Setup& setup);

/// The step that the scene's own numbers suggest, for a grid too large to build for a look.
double guess_step(const Setup& setup);

}  // namespace eddyline
