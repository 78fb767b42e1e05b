#include "flow/flow_past.hpp"

#include <tuple>

#include "storage/archive.hpp"

namespace eddyline {
namespace {

/// But for the probes, which are sampled anew.
void archive_report(const Archive& to, StepReport& report) {
  to("step", report.step);
  to("time", report.time);
  to("dt", report.dt);
  to("kinetic_energy", report.kinetic_energy);
  to("enstrophy", report.enstrophy);
  to("max_speed", report.max_speed);
  to("mean_velocity", report.mean_velocity.x, report.mean_velocity.y);
  to("divergence", report.divergence);
  to("cycles", report.cycles);
  to("converged", report.converged);
  to.table("loads", report.bodies,
           [](BodyLoad& load) { return std::tie(load.force.x, load.force.y, load.moment); });
  to.table("fluxes", report.boundaries,
           [](BoundaryFlux& flux) { return std::tie(flux.flow_rate, flux.pressure); });
}

}  // namespace

void FlowPast::archive(const Archive& to) {
  to("clock", clock);
  archive_report(to.at("report"), report);
  to.require(report.bodies.size() == setup->bodies.size(), "report/loads");
  to.require(report.boundaries.size() == setup->boundaries.size(), "report/fluxes");
  to("initial_speed", speeds.initial);
  to("upset_speed", speeds.upset);
  to("peak_speed", peak_speed);
}

}  // namespace eddyline
