// What `run` prints when it is over.
#pragma once

#include <string>

#include "output/summary.hpp"

namespace eddyline {

/// One sentence: how the run ended, when, and what it took.
std::string format_outcome(const Summary& summary);

/// The coefficients of each body (or its loads, where it has none), and the means at each probe.
/// Empty if the scene has neither.
std::string format_findings(const Findings& findings);

}  // namespace eddyline
