// A report's tables: the numbers of summary.json, and the set-up that gave them.
#pragma once

#include <cstddef>
#include <string_view>

#include "output/html/html.hpp"
#include "output/summary.hpp"
#include "scene/scene.hpp"

namespace eddyline {

inline std::string_view describe_turbulence(const FlowSetup& flow) {
  return flow.has_transition() ? "Spalart-Allmaras with BCM transition, and a wall law"
                               : "Spalart-Allmaras, with a wall law";
}

/// A sentence without its stop.
std::string describe_window(const Findings& findings);
/// Which way the bodies' coefficients point.
std::string describe_directions(const Findings& findings);

// Each is empty if there is nothing to list.
Html tabulate_bodies(const Findings& findings);
Html tabulate_probes(const Findings& findings);
Html tabulate_scalars(const Findings& findings);
Html tabulate_duct(const Findings& findings);
Html tabulate_results(const Findings& findings);
Html tabulate_heat(const Findings& findings);
Html tabulate_outlets(const Findings& findings);
Html tabulate_boundaries(const Findings& findings);

/// `setup` is the one in force at the end.
Html tabulate_setup(const Scene& scene, const Setup& setup, const Summary& summary);

/// Points to summary.json, if there are more than were listed.
Html note_unlisted(std::size_t count, std::size_t listed, std::string_view noun);

}  // namespace eddyline
