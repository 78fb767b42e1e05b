#include "output/tables.hpp"

#include <exception>

#include "output/layout.hpp"

namespace eddyline {

StepTables::StepTables(const std::filesystem::path& folder, const Setup& setup)
    : flow_(&setup.flow),
      factors_(coefficient_factors(setup)),
      forces_(folder / layout::forces, "t,body,fx,fy,moment,cd,cl,cm,x,y,angle"),
      probes_(folder / layout::probes, "t,probe,u,v,p,vorticity"),
      history_(folder / layout::history,
               "step,t,dt,kinetic_energy,enstrophy,max_speed,divergence,cycles") {}

void StepTables::add(const StepReport& report) {
  history_.add_row(report.step, report.time, report.dt, report.kinetic_energy, report.enstrophy,
                   report.max_speed, report.divergence, std::int64_t{report.cycles});
  for (std::size_t probe = 0; probe < flow_->probes.size(); ++probe) {
    const Sample& sample = report.probes[probe];
    probes_.add_row(report.time, flow_->probes[probe].name, sample.u, sample.v, sample.pressure,
                    sample.vorticity);
  }
  if (report.step > 0) add_forces(report);  // a load is an average over a step
}

void StepTables::add_forces(const StepReport& report) {
  constexpr double displacement = 0;  // bodies are fixed
  for (std::size_t body = 0; body < flow_->bodies.size(); ++body) {
    const BodyLoad& load = report.bodies[body];
    std::optional<double> cd;
    std::optional<double> cl;
    std::optional<double> cm;
    if (factors_) {
      cd = load.force.x * factors_->force;
      cl = load.force.y * factors_->force;
      cm = load.moment * factors_->moment;
    }
    forces_.add_row(report.time, flow_->bodies[body].name, load.force.x, load.force.y, load.moment,
                    cd, cl, cm, displacement, displacement, displacement);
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
