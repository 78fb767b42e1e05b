// A report's charts. They are drawn from the tables on disk, and so cover a resumed run in full.
#pragma once

#include <filesystem>

#include "output/html/html.hpp"
#include "output/summary.hpp"

namespace eddyline {

/// Each is empty if its table has no rows.
struct RunCharts {
  Html results;
  Html heat;
  Html forces;
  Html flow;
  Html probes;
  Html scalars;
  Html history;
  Html spectra;  ///< Of the forces and the probes' velocities, as far as they vary in the window.
};

/// It takes a fixed amount of memory, however long the tables are.
RunCharts chart_run(const std::filesystem::path& folder, const Findings& findings,
                    const Setup& setup);

}  // namespace eddyline
