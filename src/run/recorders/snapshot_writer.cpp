#include "run/recorders/snapshot_writer.hpp"

#include "output/fields/field_file.hpp"
#include "output/layout.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "statistics/running_statistics.hpp"

namespace eddyline {

SnapshotWriter::SnapshotWriter(const Setup& setup, Simulation& simulation, int threads,
                               const MeanFlow::PeriodFinder& find_period)
    : setup_(&setup),
      simulation_(&simulation),
      queue_(threads),
      frames_(setup, queue_),
      means_(setup, simulation, WindowRule::of(setup).begin_at(SetupSequence(setup).end),
             find_period) {
  if (setup.fields && setup.fields->format == FieldFormat::vtk)
    series_.emplace(layout::field_series, layout::fields(FieldFormat::vtk));
  if (!setup.statistics_from)
    late_means_.emplace(setup, simulation, latest_start * SetupSequence(setup).end, find_period);
}

void SnapshotWriter::open(const RunFolder& folder) {
  folder_ = folder.path;
  if (series_) series_->resume(folder_);
  for (const std::string& warning : frames_.open(folder_)) folder.warn(warning);
}

void SnapshotWriter::record(Simulation& simulation, std::span<const DueOutput> due) {
  means_.follow(simulation.report());
  if (late_means_) late_means_->follow(simulation.report());
  write(due);
}

double SnapshotWriter::average_anew(const Averaging& found) {
  const auto [begin, now] = found.window;
  const double end = simulation_->setup()->flow.time.end;
  if (!average_needs(*setup_)) return now;
  if (2 * now - begin > end) return end;
  means_.begin_now();
  return 2 * now - begin;
}

void SnapshotWriter::archive(const Archive& to) {
  to("frames", frames_);
  if (series_ && (!to.restoring() || to.has("fields"))) to("fields", *series_);
  to("means", means_);
  if (late_means_) to("late_means", *late_means_);
}

void SnapshotWriter::write(std::span<const DueOutput> outputs) {
  // Shared by the sequences, which come before the fields.
  std::optional<Snapshot> now;
  std::optional<Snapshot> mean;
  for (const DueOutput& output : outputs) {
    if (output.schedule == setup_->frames.size()) {
      write_fields(output.number);
      continue;
    }
    const bool of_mean = setup_->frames[output.schedule].picture.mean;
    std::optional<Snapshot>& snapshot = of_mean ? mean : now;
    if (!snapshot) snapshot = of_mean ? shown_means_->snapshot() : simulation_->snapshot();
    frames_.write(output.schedule, output.number, *snapshot);
  }
}

void SnapshotWriter::write_fields(std::int64_t number) {
  const FieldOutput& output = *setup_->fields;
  const FieldVariables needed = variables_needed(output);
  queue_.push(bytes_in_flight(output, *simulation_->setup()),
              [this, &output, snapshot = simulation_->download(needed), needed, number] {
                write_field_file(folder_ / layout::fields(output.format).at(number),
                                 field_set_of(snapshot, needed, setup_->flow.scalars), output);
                if (series_) series_->add(folder_, number, snapshot.time);
              });
}

void SnapshotWriter::conclude(const RunFolder& folder, const Conclusion& conclusion) {
  if (conclusion.steady) means_.settle();
  const Averaging* found = conclusion.found;
  if (found != nullptr && late_means_ && late_means_->begin() < found->window.end) {
    // A window of whole periods begins up to one of them after the transient.
    const Window window = found->window;
    const double period =
        found->periods > 0 ? (window.end - window.begin) / static_cast<double>(found->periods) : 0;
    if (window.begin - period > means_.begin()) shown_means_ = &*late_means_;
  }
  if (const auto warning = shown_means_->write(folder_)) folder.warn(*warning);
  write(conclusion.outputs);
}

void SnapshotWriter::poll() {
  queue_.check();
  frames_.check();
}

void SnapshotWriter::flush() {
  frames_.flush();
  if (series_) series_->flush();
}

void SnapshotWriter::close() {
  frames_.finish();
  if (series_) series_->flush();
}

}  // namespace eddyline
