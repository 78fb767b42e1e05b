#include "run/recorders/step_tables.hpp"

#include <algorithm>
#include <exception>
#include <numbers>
#include <utility>

#include "output/layout.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/carried_scalars.hpp"

namespace eddyline {
namespace {

/// Their places in the list.
enum : std::uint8_t { forces_table, probes_table, history_table, scalars_table, rates_table };

}  // namespace

std::string sample_columns(const std::vector<Scalar>& scalars) {
  std::string header = "u,v,p,vorticity";
  for (const Scalar& scalar : scalars) header += ',' + scalar.name;
  return header;
}

StepTables::StepTables(const Simulation& simulation)
    : simulation_(&simulation), intervals_(intervals()) {
  const Setup& setup = *simulation.setup();
  const auto add = [&](std::string_view name, std::string header) {
    tables_.emplace_back(name, std::move(header));
  };
  add(layout::forces, "t,body,fx,fy,moment,cd,cl,cm,x,y,angle");
  add(layout::probes, "t,probe," + sample_columns(setup.flow.scalars));
  add(layout::history, "step,t,dt,kinetic_energy,enstrophy,max_speed,divergence,cycles");
  if (!carried_scalars(setup.flow).empty()) {
    add(layout::scalars, "t,scalar,total,min,max");
    add(layout::rates, "t,scalar,place,rate");
  }
  follow(setup);
}

void StepTables::archive(const Archive& to) {
  if (!to.restoring() || to.has("has_rows")) to("has_rows", has_rows_);
  for (GrowingTable& table : tables_) table.archive(to);
  std::vector<std::pair<std::string, Pose>> poses(first_poses_.begin(), first_poses_.end());
  const Archive bodies = to.at("bodies");
  poses.resize(bodies.count(poses.size()));
  for (std::size_t n = 0; auto& [name, pose] : poses) {
    const Archive body = bodies.at(n++);
    body("name", name);
    body("first_pose", pose.pivot.x, pose.pivot.y, pose.angle);
    if (const auto known = first_poses_.find(name); known != first_poses_.end())
      known->second = pose;
  }
}

void StepTables::open(const RunFolder& folder) {
  for (GrowingTable& table : tables_) table.open(folder);
}

void StepTables::follow(const Setup& setup) {
  if (!setup.flow.scalars.empty()) scalar_places_ = scalar_places(setup.flow);
  factors_ = coefficient_factors(setup);
  const std::vector<Body>& bodies = setup.flow.bodies;
  for (const Body& body : bodies) first_poses_.try_emplace(body.name, Pose{body.pivot, body.angle});
  if (first_poses_.size() == bodies.size()) return;
  std::erase_if(first_poses_, [&](const auto& known) {
    return std::ranges::find(bodies, known.first, &Body::name) == bodies.end();
  });
}

std::int64_t StepTables::intervals() const {
  return count_outputs({simulation_->setup()->table_interval}, simulation_->report().time);
}

// Drawing a field file anew needs the places of the bodies at its time.
void StepTables::record(Simulation& simulation, std::span<const DueOutput> due) {
  const std::int64_t before = std::exchange(intervals_, intervals());
  has_rows_ = !simulation.setup()->table_interval || simulation.report().step == 0 ||
              intervals_ != before || !due.empty();
  if (has_rows_) add_rows();
}

void StepTables::conclude(const RunFolder& /*folder*/, const Conclusion& /*conclusion*/) {
  if (!has_rows_) add_rows();
}

void StepTables::add_rows() {
  const StepReport& report = simulation_->report();
  const FlowSetup& flow = simulation_->setup()->flow;
  add_row(history_table, report.step, report.time, report.dt, report.kinetic_energy,
          report.enstrophy, report.max_speed, report.divergence, std::int64_t{report.cycles});
  for (std::size_t probe = 0; probe < flow.probes.size(); ++probe) {
    const Sample& sample = report.probes[probe];
    add_row(probes_table, report.time, flow.probes[probe].name, sample.u, sample.v, sample.pressure,
            sample.vorticity,
            std::span(report.scalars_at_probes)
                .subspan(probe * report.scalars.size(), report.scalars.size()));
  }
  if (report.step > 0) add_forces(report, simulation_->bodies());  // a load is a mean over a step
  add_scalars(report, carried_scalars(flow));
}

void StepTables::add_scalars(const StepReport& report, std::span<const Scalar> scalars) {
  for (std::size_t n = 0; n < scalars.size(); ++n) {
    const ScalarReport& scalar = report.scalars[n];
    const std::string& name = scalars[n].name;
    add_row(scalars_table, report.time, name, scalar.total, scalar.lowest, scalar.highest);
    for (std::size_t place = 0; report.step > 0 && place < scalar.rates.size(); ++place) {
      add_row(rates_table, report.time, name, scalar_places_[place], scalar.rates[place]);
    }
  }
}

void StepTables::add_forces(const StepReport& report, const std::vector<Body>& bodies) {
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    const BodyLoad& load = report.bodies[body];
    std::optional<double> cd;
    std::optional<double> cl;
    std::optional<double> cm;
    if (factors_) {
      cd = factors_->resolved(load.force).x * factors_->force;
      cl = factors_->resolved(load.force).y * factors_->force;
      cm = load.moment * factors_->moment;
    }
    const auto [x, y, angle] = load.displacement;
    const Pose& first = first_poses_.at(bodies[body].name);
    const Point shift = bodies[body].pivot - first.pivot + Point{x, y};
    const double degrees = (bodies[body].angle - first.angle + angle) * 180 / std::numbers::pi;
    add_row(forces_table, report.time, bodies[body].name, load.force.x, load.force.y, load.moment,
            cd, cl, cm, shift.x, shift.y, degrees);
  }
}

void StepTables::poll() {
  for (GrowingTable& table : tables_) table.flush();
}

void StepTables::close() {
  std::exception_ptr failure;
  for (GrowingTable& table : tables_) {
    try {
      table.close();
    } catch (const ResourceError&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace eddyline
