#include "run/run.hpp"

#include <fmt/format.h>

#include <exception>
#include <utility>

#include "markers/markers.hpp"
#include "output/layout.hpp"
#include "run/check/result_warnings.hpp"
#include "run/recorders/line_profiles.hpp"
#include "run/recorders/quantity_recorder.hpp"
#include "run/recorders/settling_watch.hpp"
#include "run/recorders/snapshot_writer.hpp"
#include "run/recorders/step_tables.hpp"
#include "run/recorders/surface_profiles.hpp"
#include "run/report/report.hpp"
#include "run/resuming.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/forcing_bounds.hpp"
#include "simulation/steady/steady_search.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

/// How stale the tables on disk may get, in seconds.
constexpr double poll_interval = 0.5;

/// Such a flow has no state to settle in, and nobody expects one.
bool merely_runs_down(const FlowSetup& flow) {
  const ForcingBounds forcing(flow);
  return carried_scalars(flow).empty() && flow.bodies.empty() && !forcing.varies_in_time() &&
         forcing.at(0) == ForcingLevel{};
}

std::string unconverged_warning(const FlowSetup& flow, const StepReport& report) {
  return fmt::format(
      "the pressure solve did not reach solver.tolerance ({:g}) in step {}, at t = {:g}; the "
      "divergence of every step is in {}",
      flow.solver.tolerance, report.step, report.time, layout::history);
}

RunStatus status_of(Ending ending) {
  if (ending == Ending::steady) return RunStatus::steady;
  if (ending == Ending::settled) return RunStatus::settled;
  return ending == Ending::interrupted ? RunStatus::interrupted : RunStatus::finished;
}

}  // namespace

template <class Kind, class... Arguments>
Kind& Run::add(std::string name, Arguments&&... arguments) {
  auto recorder = std::make_unique<Kind>(std::forward<Arguments>(arguments)...);
  Kind& added = *recorder;
  recorders_.push_back({std::move(name), std::move(recorder)});
  return added;
}

Run::Run(const Scene& scene, Simulation& simulation, const Placement& placement, Stopwatch since)
    : scene_(&scene),
      simulation_(&simulation),
      placement_(placement),
      since_(since),
      events_(scene.setup.events),
      summary_{.backend = placement.backend,
               .device = simulation.device_name(),
               .warnings = scene.warnings} {
  const Setup& setup = scene.setup;
  measurements_ = &add<Measurements>("measurements", setup, simulation);
  const auto& tables = add<StepTables>("tables", simulation);
  auto& snapshots = add<SnapshotWriter>("outputs", setup, simulation, encoder_threads(placement),
                                        [this] { return measurements_->period(); });
  add<LineProfiles>("lines", setup, simulation);
  auto& surfaces = add<SurfaceProfiles>("surfaces", setup, simulation);
  quantities_ = &add<QuantityRecorder>("quantities", setup, simulation, tables, surfaces);
  settling_ = &add<SettlingWatch>("settling", setup, simulation, *measurements_, snapshots);

  std::vector<Recorder*> all;
  all.reserve(recorders_.size() + 1);
  for (const auto& [name, recorder] : recorders_) all.push_back(recorder.get());
  all.push_back(this);
  loop_.emplace(simulation, events_, std::move(all), schedules_of(setup));
}

void Run::resume(const Checkpoint& checkpoint) {
  checkpoint.read([&](const Archive& from) { archive(from.at("run")); });
  resumed_ = true;
  events_.skip(checkpoint.events_played());
  simulation_->set_tracers(tracers_for_frames(scene_->setup));
}

void Run::search_for_start() {
  if (simulation_->report().step > 0 || !searches_for_steady_state(scene_->setup)) return;
  const Stopwatch searching;
  const SteadySearch search =
      search_for_steady_state(*simulation_, placement_, [&](const StepReport& report) {
        observer_->stepped(report);
        return !observer_->wants_stop();
      });
  summary_.search_steps = search.steps;
  if (search.has_given_up)
    warn("this turbulent flow does not settle to a steady state, so the run goes on in time");
  earlier_stepping_seconds_ += searching.seconds();
  for (const auto& [name, recorder] : recorders_) recorder->follow_events(*simulation_);
}

void Run::archive(const Archive& to) {
  for (const auto& [name, recorder] : recorders_) to(name, *recorder);
  to("all_converged", all_converged_);
  if (!to.restoring() || to.has("search_steps")) to("search_steps", summary_.search_steps);

  double stepping_seconds = earlier_stepping_seconds_ + loop_->stepping_seconds();
  to("stepping_seconds", stepping_seconds);
  double wall_seconds = earlier_seconds_ + since_.seconds();
  to("wall_seconds", wall_seconds);
  // The scene's own warnings come again when it is read.
  std::vector<std::string>& all = summary_.warnings;
  std::vector<std::string> warnings(all.begin() + std::ssize(scene_->warnings), all.end());
  to("warnings", warnings);
  if (to.restoring()) {
    earlier_stepping_seconds_ = stepping_seconds;
    earlier_seconds_ = wall_seconds;
    all.insert(all.end(), warnings.begin(), warnings.end());
  }
}

void Run::save_checkpoint() {
  checkpoints_->finish();  // so that only one is in memory
  for (const auto& [name, recorder] : recorders_) recorder->flush();
  ArchiveEntries entries = capture_checkpoint(*scene_, *simulation_, events_.played());
  archive(Archive::saving_to(entries).at("run"));
  const StepReport& report = simulation_->report();
  checkpoints_->start(std::move(entries), report.step, report.time);
}

template <class Work>
void Run::salvaging(const Work& work) {
  try {
    work();
  } catch (const Diverged& error) {
    salvage(RunStatus::diverged, error.what());
    throw;
  } catch (const SetupError& error) {
    salvage(RunStatus::failed, scene_->locate(error));
    throw;
  } catch (const std::exception& error) {
    salvage(RunStatus::failed, error.what());
    throw;
  }
}

Summary Run::execute(const std::filesystem::path& folder, RunObserver& observer) {
  begin(folder, observer);
  while (launch()) finish();
  return summary_;
}

void Run::begin(const std::filesystem::path& folder, RunObserver& observer) {
  folder_ = {folder, [this](const std::string& warning) { warn(warning); }};
  observer_ = &observer;
  salvaging([&] {
    checkpoints_.emplace(scene_->setup, folder, simulation_->report().time);
    if (resumed_) remove_outputs_after(folder, scene_->setup, simulation_->report());
    for (const auto& [name, recorder] : recorders_) recorder->open(folder_);
    search_for_start();
    resumed_ ? loop_->resume() : loop_->start();
  });
}

bool Run::launch() {
  std::optional<Ending> ending;
  salvaging([&] {
    ending = loop_->launch(observer_->wants_stop());
    if (!ending) return;
    save_checkpoint();  // first, since after a signal time may be short
    conclude(*ending);
    for (const auto& [name, recorder] : recorders_) recorder->close();
    checkpoints_->finish();
  });
  if (ending) write_summary();
  return !ending;
}

void Run::finish() {
  salvaging([&] { loop_->finish(); });
}

void Run::record(Simulation& simulation, std::span<const DueOutput> /*due*/) {
  if (const double now = since_.seconds(); now >= next_poll_) {
    next_poll_ = now + poll_interval;
    for (const auto& [name, recorder] : recorders_) recorder->poll();
    checkpoints_->check();
  }
  const StepReport& report = simulation.report();
  if (report.step == 0) return;
  const FlowSetup& flow = simulation.setup()->flow;
  observer_->stepped(report);
  if (!report.converged && std::exchange(all_converged_, false))
    warn(unconverged_warning(flow, report));
  if (report.time < flow.time.end && checkpoints_->is_due(report.time)) save_checkpoint();
}

void Run::conclude(Ending ending) {
  summary_.status = status_of(ending);
  const bool steady = ending == Ending::steady;
  if (steady) measurements_->settle();
  const std::optional<Averaging> averaging = measurements_->averaging();
  const Conclusion conclusion{steady, usable(averaging), loop_->last_outputs(ending)};
  for (const auto& [name, recorder] : recorders_) recorder->conclude(folder_, conclusion);
  gather_findings(averaging);
  warn_of_results(ending);
}

void Run::gather_findings(const std::optional<Averaging>& averaging) {
  Findings& findings = summary_.findings;
  findings = measurements_->findings(averaging);
  findings.derived = quantities_->summaries(findings.window, usable(averaging));
}

void Run::warn_of_results(Ending ending) {
  for (const ResultWarning& warning : result_warnings(*simulation_->setup(), &summary_.findings))
    warn(warning.text);
  const TimeSetup& time = simulation_->setup()->flow.time;
  const bool has_ended = ending == Ending::at_end_time;
  const std::optional<std::string>& shortfall = summary_.findings.shortfall;
  if (has_ended && simulation_->setup()->settling_tolerance) {
    warn(fmt::format(
        "the flow had not settled at time.end ({:g}), since {}; give it a later one, or "
        "raise time.tolerance ({:g})",
        time.end, settling_->doubt().value_or("its last event was too late"),
        *simulation_->setup()->settling_tolerance));
  } else if (has_ended && time.steady_tolerance) {
    warn(
        fmt::format("the flow was not yet steady at time.end ({:g}); give it longer, or raise "
                    "time.tolerance ({:g})",
                    time.end, *time.steady_tolerance));
  } else if (has_ended && shortfall && !merely_runs_down(simulation_->setup()->flow)) {
    warn(
        fmt::format("{}, since {}; its means are over the second half, and have no interval. "
                    "Give it a later time.end, or choose the window with statistics.from",
                    shortfall_warning, *shortfall));
  }
  if (const double end = simulation_->report().last_flick; end > summary_.findings.window.begin) {
    warn(
        fmt::format("until t = {:g}, inside the statistics window, a body is dragged faster than "
                    "the fluid is made to follow it, so its "
                    "forces are too low; give it a motion, or set statistics.from later than that",
                    end));
  }
}

void Run::salvage(RunStatus status, const std::string& message) {
  summary_.status = status;
  summary_.message = message;
  // The first failure is the one that the caller hears of. Later ones go into the summary.
  const auto attempt = [&](auto save) {
    try {
      save();
    } catch (const std::exception& error) {
      if (error.what() != message) summary_.warnings.emplace_back(error.what());
    }
  };
  for (const Listed& listed : recorders_) attempt([&] { listed.recorder->close(); });
  if (checkpoints_) attempt([&] { checkpoints_->finish(); });
  attempt([&] {
    gather_findings(measurements_->averaging());
    write_summary();
  });
}

void Run::warn(const std::string& warning) {
  summary_.warnings.push_back(warning);
  observer_->warned(warning);
}

void Run::write_summary() {
  summary_.stepping_seconds = earlier_stepping_seconds_ + loop_->stepping_seconds();
  summary_.wall_seconds = earlier_seconds_ + since_.seconds();
  // The summary says that a run has ended, so it comes last. It does not wait on a report that
  // fails.
  const auto write = [&] {
    write_whole(folder_.path / layout::summary, to_json(*simulation_->setup(), summary_));
  };
  try {
    write_report(folder_.path, *scene_, summary_, *simulation_);
  } catch (const std::exception&) {
    write();
    throw;
  }
  write();
}

}  // namespace eddyline
