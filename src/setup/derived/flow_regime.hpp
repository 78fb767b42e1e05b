// What kind of flow a set-up is, and whether a real one of that kind would be turbulent.
#pragma once

#include <cstdint>
#include <string>

#include "setup/setup.hpp"

namespace eddyline {

/// Whether fluid can pass through the domain, confined by its walls or by an inverted body, or with
/// nothing in its way but zones.
bool is_duct(const FlowSetup& flow);

enum class FlowKind : std::uint8_t { past_bodies, duct, other };

FlowKind kind_of(const FlowSetup& flow);

/// The axis that lies across a duct's flow.
Axis across_duct(const FlowSetup& flow);

/// That of a duct's widest inlet, or with none that of the domain.
double hydraulic_diameter(const FlowSetup& flow);

struct Regime {
  FlowKind kind = FlowKind::other;
  double reynolds = 0;  ///< On a duct's hydraulic diameter, and else on the reference length.

  /// The least Reynolds number at which this kind of flow counts as turbulent.
  [[nodiscard]] double threshold() const;
  [[nodiscard]] bool is_turbulent() const;
  /// "the Reynolds number is 1200 on the hydraulic diameter, and a duct is turbulent from 4000"
  [[nodiscard]] std::string description() const;
};

Regime regime_of(const Setup& setup, FlowKind kind, double speed);

}  // namespace eddyline
