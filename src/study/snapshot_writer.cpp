#include "study/snapshot_writer.hpp"

#include <optional>

namespace eddyline {

SnapshotWriter::SnapshotWriter(const Setup& setup, Simulation& simulation, int threads)
    : setup_(&setup),
      simulation_(&simulation),
      queue_(threads),
      frames_(setup, queue_),
      fields_(setup, simulation, queue_),
      means_(setup, simulation) {}

void SnapshotWriter::archive(const Archive& to) {
  to("frames", frames_);
  to("fields", fields_);
  to("means", means_);
}

void SnapshotWriter::write(const std::filesystem::path& folder,
                           std::span<const DueOutput> outputs) {
  // Shared by the sequences, which come before the fields.
  std::optional<Snapshot> now;
  std::optional<Snapshot> mean;
  for (const DueOutput& output : outputs) {
    if (output.schedule == setup_->frames.size()) {
      fields_.write(folder, output.number);
      continue;
    }
    const bool of_mean = setup_->frames[output.schedule].picture.mean;
    std::optional<Snapshot>& snapshot = of_mean ? mean : now;
    if (!snapshot) snapshot = of_mean ? means_.snapshot() : simulation_->snapshot();
    frames_.write(folder, output.schedule, output.number, *snapshot);
  }
}

std::optional<std::string> SnapshotWriter::write_means(const std::filesystem::path& folder,
                                                       bool steady) {
  if (steady) means_.settle();
  return means_.write(folder);
}

void SnapshotWriter::check() {
  queue_.check();
  frames_.check();
}

void SnapshotWriter::flush() {
  frames_.flush();
  fields_.flush();
}

void SnapshotWriter::finish() {
  frames_.finish();
  fields_.flush();
}

}  // namespace eddyline
