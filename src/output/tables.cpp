#include "output/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <numbers>
#include <utility>

#include "output/layout.hpp"
#include "storage/archive.hpp"

namespace eddyline {

void TableProgress::archive(const Archive& to) {
  to("forces", forces);
  to("probes", probes);
  to("history", history);
  std::vector<std::pair<std::string, Pose>> poses(first_poses.begin(), first_poses.end());
  const Archive bodies = to.at("bodies");
  poses.resize(bodies.count(poses.size()));
  for (std::size_t n = 0; auto& [name, pose] : poses) {
    const Archive body = bodies.at(n++);
    body("name", name);
    body("first_pose", pose.pivot.x, pose.pivot.y, pose.angle);
  }
  first_poses = {poses.begin(), poses.end()};
}

std::vector<std::string> TableProgress::drop_altered_tables(const std::filesystem::path& folder) {
  std::vector<std::string> warnings;
  for (const auto& [name, mark] : {std::pair{layout::forces, &forces},
                                   {layout::probes, &probes},
                                   {layout::history, &history}}) {
    const std::filesystem::path path = folder / name;
    if (reaches(path, *mark)) continue;
    *mark = {};
    std::string fate = "is missing";
    if (std::error_code error; std::filesystem::exists(path, error)) {
      const auto aside = unused_name(folder / (path.stem() += "-before"), ".csv");
      std::filesystem::rename(path, aside, error);
      if (error) fail_to_write(aside, error.message());
      fate = fmt::format("has been changed, and is kept as {}", aside.filename().string());
    }
    warnings.push_back(
        fmt::format("{} {}; the new one has only the rows after the checkpoint", name, fate));
  }
  return warnings;
}

StepTables::StepTables(const std::filesystem::path& folder, const Setup& setup,
                       const TableProgress& so_far)
    : first_poses_(so_far.first_poses),
      forces_(folder / layout::forces, "t,body,fx,fy,moment,cd,cl,cm,x,y,angle", so_far.forces),
      probes_(folder / layout::probes, "t,probe,u,v,p,vorticity", so_far.probes),
      history_(folder / layout::history,
               "step,t,dt,kinetic_energy,enstrophy,max_speed,divergence,cycles", so_far.history) {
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

TableProgress StepTables::progress() {
  flush();
  return {forces_.mark(), probes_.mark(), history_.mark(), first_poses_};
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
