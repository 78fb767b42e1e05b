// How far the sides of a domain squeeze the stream past its bodies.
#pragma once

#include <optional>
#include <string>

#include "setup/flow_setup.hpp"

namespace eddyline {

struct Blockage {
  Axis across = Axis::y;  ///< The stream.
  double frontal = 0;     ///< What the bodies cover along that axis.
  double span = 0;        ///< What the domain does.
  bool is_round = false;  ///< Whether those two are areas around an axis of revolution.

  [[nodiscard]] bool is_severe() const;
  [[nodiscard]] std::string description() const;
  /// In plain words, with the cure.
  [[nodiscard]] std::string warning() const;
};

/// None unless bodies stand free in a stream that might be meant as open air. It is not where the
/// stream is periodic across, enters a channel with a profile, fills only part of a side, or runs
/// within an inverted body.
std::optional<Blockage> blockage_of(const FlowSetup& flow);

}  // namespace eddyline
