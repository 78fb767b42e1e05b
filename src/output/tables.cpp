#include "output/tables.hpp"

#include <algorithm>
#include <exception>
#include <numbers>

#include "output/layout.hpp"

namespace eddyline {

StepTables::StepTables(const std::filesystem::path& folder, const Setup& setup)
    : forces_(folder / layout::forces, "t,body,fx,fy,moment,cd,cl,cm,x,y,angle"),
      probes_(folder / layout::probes, "t,probe,u,v,p,vorticity"),
      history_(folder / layout::history,
               "step,t,dt,kinetic_energy,enstrophy,max_speed,divergence,cycles") {
  follow(setup);
}

void StepTables::follow(const Setup& setup) {
  places_ = setup.flow.probes;
  factors_ = coefficient_factors(setup);
  for (const Body& body : setup.flow.bodies)
    first_poses_.try_emplace(body.name, Pose{body.pivot, body.angle});
  std::erase_if(first_poses_, [&](const auto& known) {
    return std::ranges::find(setup.flow.bodies, known.first, &Body::name) ==
           setup.flow.bodies.end();
  });
}

void StepTables::add(const StepReport& report, const std::vector<Body>& bodies) {
  history_.add_row(report.step, report.time, report.dt, report.kinetic_energy, report.enstrophy,
                   report.max_speed, report.divergence, std::int64_t{report.cycles});
  for (std::size_t probe = 0; probe < places_.size(); ++probe) {
    const Sample& sample = report.probes[probe];
    probes_.add_row(report.time, places_[probe].name, sample.u, sample.v, sample.pressure,
                    sample.vorticity);
  }
  if (report.step > 0) add_forces(report, bodies);  // a load is an average over a step
}

void StepTables::add_forces(const StepReport& report, const std::vector<Body>& bodies) {
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    const BodyLoad& load = report.bodies[body];
    std::optional<double> cd;
    std::optional<double> cl;
    std::optional<double> cm;
    if (factors_) {
      cd = load.force.x * factors_->force;
      cl = load.force.y * factors_->force;
      cm = load.moment * factors_->moment;
    }
    const Pose& first = first_poses_.at(bodies[body].name);
    const Point shift = bodies[body].pivot - first.pivot;
    const double degrees = (bodies[body].angle - first.angle) * 180 / std::numbers::pi;
    forces_.add_row(report.time, bodies[body].name, load.force.x, load.force.y, load.moment, cd, cl,
                    cm, shift.x, shift.y, degrees);
  }
}

void StepTables::flush() {
  for (CsvFile* table : {&forces_, &probes_, &history_}) table->flush();
}

void StepTables::close() {
  std::exception_ptr failure;
  for (CsvFile* table : {&forces_, &probes_, &history_}) {
    try {
      table->close();
    } catch (const ResourceError&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void write_profile(const std::filesystem::path& path, std::span<const Point> points,
                   std::span<const Sample> samples) {
  std::string text = "x,y,u,v,p,vorticity\n";
  for (std::size_t at = 0; at < points.size(); ++at) {
    const Sample& sample = samples[at];
    append_row(text, points[at].x, points[at].y, sample.u, sample.v, sample.pressure,
               sample.vorticity);
  }
  write_whole(path, text);
}

}  // namespace eddyline
