// How the loads on a body are named and written, wherever they are shown.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "live/traces.hpp"
#include "viewer/numbers.hpp"

namespace eddyline {

inline const BodyTraces* traces_of(const Traces& traces, std::string_view body) {
  const auto found = std::ranges::find(traces.bodies, body, &BodyTraces::name);
  return found != traces.bodies.end() ? &*found : nullptr;
}

inline std::string_view drag_symbol(const Traces& traces) {
  return traces.coefficients ? "Cd" : "Fx";
}

inline std::string_view lift_symbol(const Traces& traces) {
  return traces.coefficients ? "Cl" : "Fy";
}

/// The mean once there is one, and the last value until then.
inline double settled_value(const LoadTrace& load) {
  return load.mean.value_or(load.last);
}

/// Drag and lift get the same decimals, so that a lift near zero shows no noise.
inline double load_scale(const Traces& traces, const BodyTraces& body) {
  const double force = std::hypot(settled_value(body.drag), settled_value(body.lift));
  return traces.coefficients ? std::max(force, 1.0) : force;
}

inline std::string load_text(const Traces& traces, const BodyTraces& body, const LoadTrace& load) {
  if (load.trace.values.empty()) return "–";
  return steady_number(settled_value(load), load_scale(traces, body));
}

}  // namespace eddyline
