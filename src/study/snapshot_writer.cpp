#include "study/snapshot_writer.hpp"

#include <optional>

#include "output/file.hpp"
#include "output/layout.hpp"
#include "output/npz.hpp"
#include "output/png.hpp"

namespace eddyline {

SnapshotWriter::SnapshotWriter(const Setup& setup, Simulation& simulation, int threads)
    : setup_(&setup), simulation_(&simulation), queue_(threads) {
  for (const FrameSequence& sequence : setup.frames) {
    renderers_.emplace_back(setup, sequence.picture);
  }
}

void SnapshotWriter::write(const std::filesystem::path& folder,
                           std::span<const DueOutput> outputs) {
  std::optional<Snapshot> snapshot;  // shared by the sequences, which come before the fields
  for (const DueOutput& output : outputs) {
    if (output.schedule == renderers_.size()) {
      write_fields(folder / layout::fields().at(output.number));
      continue;
    }
    if (!snapshot) snapshot = simulation_->snapshot();
    const Image image = renderers_[output.schedule].render(*snapshot);
    const NumberedFiles files = layout::frames(setup_->frames[output.schedule]);
    queue_.push(image.pixels.size_bytes(), [image, path = folder / files.at(output.number)] {
      write_whole(path, encode_png(image));
    });
  }
}

void SnapshotWriter::write_fields(const std::filesystem::path& path) {
  const HostSnapshot snapshot = simulation_->host_snapshot();
  constexpr std::size_t variables = sizeof(Variables<std::byte>);
  queue_.push(variables * snapshot.fields.u.size(),
              [snapshot, path] { write_npz(path, snapshot.grid, snapshot); });
}

}  // namespace eddyline
