#include "flow/state.hpp"

#include <numeric>
#include <tuple>

#include "geometry/moving/placement.hpp"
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
  if (!to.restoring() || to.has("last_flick")) to("last_flick", report.last_flick);
  to.table("loads", report.bodies,
           [](BodyLoad& load) { return std::tie(load.force.x, load.force.y, load.moment); });
  to.table("fluxes", report.boundaries,
           [](BoundaryFlux& flux) { return std::tie(flux.flow_rate, flux.pressure); });
}

void archive_scalars(const Archive& to, std::vector<ScalarReport>& reports,
                     std::vector<ScalarBudget>& budgets, const FlowSetup& setup) {
  reports.resize(setup.scalars.size());
  budgets.resize(setup.scalars.size());
  for (std::size_t n = 0; n < reports.size(); ++n) {
    const Archive own = to.at(n);
    ScalarReport& report = reports[n];
    own("report", report.total, report.lowest, report.highest, report.restored);
    own("rates", report.rates);
    own.require(report.rates.size() == scalar_places(setup).size(), "rates");
    own("ledger", budgets[n].amount, budgets[n].capacity, budgets[n].area);
    if (!to.restoring() || own.has("places")) {
      own.table("places", report.places, [](ScalarAtPlace& place) {
        return std::tie(place.area, place.mean, place.deviation, place.highest);
      });
      own("paces", budgets[n].reaction_rate, budgets[n].centrifugal);
    }
    report.places.resize(report.rates.size());
  }
}

void archive_motion(const Archive& to, FlowHistory& history, const FlowSetup& setup) {
  to("motion", history.motion);
  to.require(history.motion.has_value() == (wall_motion_of(setup.bodies) != WallMotion::at_rest),
             "motion");
  if (!history.motion) return;
  std::vector<double> powers;
  powers.reserve(history.report.bodies.size());
  for (const BodyLoad& load : history.report.bodies) powers.push_back(load.power);
  to.array<double>("report/powers", powers, {powers.size()});
  for (std::size_t n = 0; BodyLoad& load : history.report.bodies) load.power = powers[n++];
  history.areas.resize(powers.size());
  to.array<double>("areas", history.areas, {powers.size()});
}

}  // namespace

double FlowHistory::fluid_area(const Grid& grid) const {
  const Point size = grid.bounds().size();
  return size.x * size.y * grid.depth(grid.bounds().center().y) -
         std::accumulate(areas.begin(), areas.end(), 0.0);
}

void FlowHistory::archive_history(const Archive& to, const FlowSetup& setup) {
  to("clock", clock);
  archive_report(to.at("report"), report);
  to.require(report.bodies.size() == setup.bodies.size(), "report/loads");
  to.require(report.boundaries.size() == setup.boundaries.size(), "report/fluxes");
  to("initial_speed", initial_speed);
  to("upset_speed", imposed_speed);
  to("peak_speed", peak_speed);
  if (!to.restoring() || to.has("upstream")) to("upstream", upstream);
  archive_scalars(to.at("scalars"), report.scalars, budgets, setup);
  archive_motion(to, *this, setup);
}

}  // namespace eddyline
