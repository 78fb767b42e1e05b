// The spectra on a run's page.
#pragma once

#include <filesystem>

#include "output/html.hpp"
#include "output/summary.hpp"

namespace eddyline {

/// Of the forces and the probes' velocities, from the tables, over the statistics window. Nothing
/// for what does not vary.
Html chart_spectra(const std::filesystem::path& folder, const Findings& findings);

}  // namespace eddyline
