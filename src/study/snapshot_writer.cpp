#include "study/snapshot_writer.hpp"

#include <optional>

#include "output/layout.hpp"
#include "output/npz.hpp"

namespace eddyline {

SnapshotWriter::SnapshotWriter(const Setup& setup, Simulation& simulation, int threads)
    : setup_(&setup), simulation_(&simulation), queue_(threads), frames_(setup, queue_) {}

void SnapshotWriter::archive(const Archive& to) {
  to("frames", frames_);
}

void SnapshotWriter::write(const std::filesystem::path& folder,
                           std::span<const DueOutput> outputs) {
  std::optional<Snapshot> snapshot;  // shared by the sequences, which come before the fields
  for (const DueOutput& output : outputs) {
    if (output.schedule == setup_->frames.size()) {
      write_fields(folder / layout::fields().at(output.number));
      continue;
    }
    if (!snapshot) snapshot = simulation_->snapshot();
    frames_.write(folder, output.schedule, output.number, *snapshot);
  }
}

void SnapshotWriter::check() {
  queue_.check();
  frames_.check();
}

void SnapshotWriter::flush() {
  frames_.flush();
  queue_.finish();
}

void SnapshotWriter::finish() {
  frames_.finish();
  queue_.finish();
}

void SnapshotWriter::write_fields(const std::filesystem::path& path) {
  const HostSnapshot snapshot = simulation_->host_snapshot();
  constexpr std::size_t variables = sizeof(Variables<std::byte>);
  queue_.push(variables * snapshot.fields.u.size(),
              [snapshot, path] { write_npz(path, snapshot.grid, snapshot); });
}

}  // namespace eddyline
