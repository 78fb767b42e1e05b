// How a turbulent flow is taken towards its steady state.
#pragma once

namespace eddyline {

struct RelaxationPace {
  /// Steps are taken in rounds of this many.
  static constexpr int round = 50;

  int rounds = 1;
  double speed = 0;            ///< That steps allow for besides the flow's own. It is above 0.
  bool takes_scalars = false;  ///< Steps in pseudo-time do not keep their amounts.
};

}  // namespace eddyline
