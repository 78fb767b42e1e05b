#include "run/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "output/layout.hpp"
#include "scene/read/bodies/shape_library.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/timeline.hpp"
#include "storage/file.hpp"
#include "storage/packing.hpp"

namespace eddyline {
namespace {

struct HeldFile {
  std::string name;
  std::string bytes;

  void archive(const Archive& to) {
    to("name", name);
    to("bytes", bytes);
  }
};

struct HeldScene {
  std::string stem;
  std::string yaml;
  std::vector<HeldFile> inputs;

  void archive(const Archive& to) {
    to("stem", stem);
    to("yaml", yaml);
    to("inputs", inputs);
  }
};

namespace fs = std::filesystem;

/// Whether the manual leaves it out of a checkpoint's datasets.
bool is_internal(std::string_view path) {
  constexpr std::string_view flow = "simulation/flow/";
  constexpr auto fields =
      std::to_array<std::string_view>({"u", "v", "p", "p_mean", "x_edges", "y_edges"});
  if (!path.starts_with(flow)) return path.starts_with("simulation/") || path.starts_with("run/");
  path.remove_prefix(flow.size());
  return !path.starts_with("scalars/") && std::ranges::find(fields, path) == fields.end();
}

void sync_outputs(const fs::path& folder, const Manifest& outputs, fs::file_time_type since) {
  std::vector<fs::path> changed{folder};
  std::error_code gone;
  for (const auto& names : {outputs.found_in(folder), outputs.folders()}) {
    for (const fs::path& name : names) {
      if (fs::last_write_time(folder / name, gone) >= since) changed.push_back(folder / name);
    }
  }
  sync_files(changed);
}

void remove_old_checkpoints(const fs::path& folder) {
  const std::vector<fs::path> files = checkpoints_in(folder);
  std::error_code error;  // one too many does no harm
  for (std::size_t n = CheckpointWriter::kept; n < files.size(); ++n) fs::remove(files[n], error);
}

}  // namespace

ArchiveEntries capture_checkpoint(const Scene& scene, Simulation& simulation,
                                  std::size_t events_played) {
  ArchiveEntries entries;
  const Archive to = Archive::saving_to(entries);
  StepReport report = simulation.report();
  to("time", report.time);
  to("step", report.step);
  to("events_played", events_played);

  HeldScene held{scene.stem, scene.yaml, {}};
  for (const InputCopy& input : scene.inputs) {
    held.inputs.push_back({input.name, *input.source.bytes});
  }
  to("scene", held);
  simulation.save(to.at("simulation"));
  return entries;
}

void write_checkpoint(const std::filesystem::path& file, ArchiveEntries entries) {
  pack_entries(entries, is_internal);
  write_durably(file, encode_checkpoint(std::move(entries)));
}

Checkpoint::Checkpoint(FoundCheckpoint found) : found_(std::move(found)) {
  read([&](const Archive& from) {
    from("time", time_);
    from("step", step_);
    from("events_played", events_played_);
    from.require(std::isfinite(time_) && time_ >= 0, "time");
    from.require(step_ >= 0, "step");
  });
}

Scene Checkpoint::scene() const {
  HeldScene held;
  read([&](const Archive& from) { from("scene", held); });
  // A run's copies of the files lie beside its folder of checkpoints.
  std::filesystem::path folder = folder_of_scene(file());
  if (folder.filename() == checkpoints_folder) folder = folder.parent_path();
  const auto library = std::make_shared<ShapeLibrary>(folder);
  for (HeldFile& input : held.inputs) library->hold(input.name, std::move(input.bytes));

  Scene scene = parse_scene(held.yaml, file().string(), {}, library);
  // It comes to name a folder, so it must be a plain name.
  const bool is_plain = held.stem.find('/') == std::string::npos &&
                        held.stem.find_first_not_of('.') != std::string::npos;
  if (is_plain) scene.stem = held.stem;
  return scene;
}

std::unique_ptr<Simulation> Checkpoint::restore(const Scene& scene,
                                                const Placement& placement) const {
  return read([&](const Archive& from) {
    from.require(events_played_ <= scene.setup.events.size(), "events_played");
    return Simulation::restore(from.at("simulation"), setup_in_force(scene.setup, events_played_),
                               placement);
  });
}

std::string Checkpoint::naming_file(const DamagedCheckpoint& error) const {
  return fmt::format("cannot go on from '{}': {}", file().string(), error.what());
}

CheckpointWriter::CheckpointWriter(const Setup& setup, fs::path folder, double time)
    : plan_(setup.checkpoints),
      folder_(std::move(folder)),
      outputs_(layout::outputs_of(setup)),
      last_time_(time) {}

bool CheckpointWriter::is_due(double time) const {
  constexpr double seconds_in_a_minute = 60;
  return count_outputs(plan_.schedule, time) > count_outputs(plan_.schedule, last_time_) ||
         since_last_.seconds() >= plan_.minutes * seconds_in_a_minute;
}

void CheckpointWriter::start(ArchiveEntries entries, std::int64_t step, double time) {
  last_time_ = time;
  since_last_ = {};
  // A table has just been written, and tells the time by the file system's own clock.
  std::error_code gone;
  const auto since =
      std::exchange(synced_until_, fs::last_write_time(folder_ / layout::history, gone));
  writing_ =
      std::async(std::launch::async, [this, since, step, all = std::move(entries)]() mutable {
        sync_outputs(folder_, outputs_, since);
        write_checkpoint(folder_ / checkpoint_name(step), std::move(all));
        remove_old_checkpoints(folder_);
      });
}

void CheckpointWriter::check() {
  if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    finish();
  }
}

void CheckpointWriter::finish() {
  if (writing_.valid()) writing_.get();
}

}  // namespace eddyline
