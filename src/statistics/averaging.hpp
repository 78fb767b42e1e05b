// Which part of a run to average over, and how good the means then are.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "statistics/trace.hpp"

namespace eddyline {

/// The transient may take this much of a run.
inline constexpr double latest_start = 0.75;

/// Signals that have a say in the window. They share a unit, as the components of a force do, and
/// each is judged against the size of them all.
struct SignalGroup {
  struct Member {
    const Trace* trace = nullptr;
    std::size_t signal = 0;
    double offset = 0;  ///< A part of it that tells nothing of its size, such as a buoyancy.
  };

  std::string name;  ///< For messages, as in "the force on 'wing'".
  std::vector<Member> members;
};

struct Averaging {
  Window window;
  std::size_t periods = 0;  ///< That fill the window, or 0 if the flow is not periodic.
  /// Why the run is too short to tell, if it is. The window then means nothing.
  std::optional<std::string> shortfall;
};

/// Null unless there is one, and it has no shortfall.
inline const Averaging* usable(const std::optional<Averaging>& averaging) {
  return averaging && !averaging->shortfall ? &*averaging : nullptr;
}

/// For a run that has reached `end`. Signals that miss part of its second half are passed over.
Averaging find_averaging(std::span<const SignalGroup> groups, double end);

/// Why a run cannot stop yet with these means, if it cannot. Each must be known to a share of its
/// size, and be of a flow that swings without gaining strength. One that is calm may still be
/// unstable, which its signals cannot tell.
std::optional<std::string> why_unsettled(std::span<const SignalGroup> groups,
                                         const Averaging& averaging, double tolerance);

/// The period with which the signals have swung in the second half of that time, if they have one.
std::optional<double> find_period(std::span<const SignalGroup> groups, double end);

/// With the error of the mean, unless the trace misses part of the window. `last` is not set.
Statistics averaged(const Trace& trace, std::size_t signal, const Averaging& averaging,
                    double offset = 0);

}  // namespace eddyline
