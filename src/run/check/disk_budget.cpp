#include "run/check/disk_budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <system_error>
#include <utility>

#include "render/viewport.hpp"
#include "run/check/forecast.hpp"
#include "run/check/memory_budget.hpp"
#include "run/quantities/step_quantity.hpp"
#include "run/units.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "simulation/timeline.hpp"

namespace eddyline {
namespace {

/// Those of a busy wake.
constexpr double png_bytes_in_a_pixel = 0.45;
constexpr double video_bytes_in_a_pixel = 0.02;
constexpr double bytes_in_a_number = 12;  // in a table, with its comma

double field_file_bytes(const FieldOutput& output, const Setup& setup) {
  const std::size_t colors = chooses(output.variables, FieldVariable::dye) ? 3 : 0;
  const double real = setup.precision == Precision::single_precision ? 4 : 8;
  return static_cast<double>(output.variables.size() + colors) * real *
         static_cast<double>(setup.flow.grid.extent().count()) / square<double>(output.coarsen);
}

double frame_bytes(const FrameSequence& sequence, const Grid& grid) {
  const bool is_movie = sequence.video && sequence.video->format != VideoFormat::gif;
  return static_cast<double>(viewport_of(sequence.picture, grid).size.count()) *
         (is_movie ? video_bytes_in_a_pixel : png_bytes_in_a_pixel);
}

double table_bytes_in_a_step(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  const std::size_t quantities =
      setup.results.size() + usual_quantities(setup).size() + duct_quantities(flow).size();
  const std::size_t places = flow.bodies.size() + flow.boundaries.size();
  const std::size_t numbers = 8 + 5 * quantities + 10 * flow.bodies.size() +
                              6 * flow.probes.size() +
                              flow.scalars.size() * (4 + flow.probes.size() + 3 * places);
  return static_cast<double>(numbers) * bytes_in_a_number;
}

}  // namespace

DiskBudget disk_needed(const Setup& setup, double dt, double from) {
  if (setup.has_open_end) {
    constexpr double usual_share = 0.1;  // of its bound, after which a flow has settled
    Setup likely = setup;
    likely.has_open_end = false;
    likely.flow.time.end *= usual_share;
    return disk_needed(likely, dt, from);
  }
  const double end = SetupSequence(setup).end;
  const auto outputs = [&](const Schedule& schedule) {
    if (!schedule.every) return 1.0;
    const std::int64_t done = from > 0 ? count_outputs(schedule, from) : 0;
    return static_cast<double>(std::max<std::int64_t>(count_outputs(schedule, end) - done, 0));
  };
  constexpr double checkpoints_at_once = 3;  // the last two, and the one being written
  // A steady turbulent flow takes fewer steps in time than it took local ones.
  const double steps =
      std::min(forecast_steps(setup, dt).steps, forecast_local_steps(setup).value_or(HUGE_VAL));
  DiskBudget budget{.checkpoints = checkpoints_at_once * checkpoint_bytes(setup, steps)};
  if (end > from) {
    const double rows = std::min(steps, end / setup.table_interval.value_or(0));
    budget.tables = rows * (1 - from / end) * table_bytes_in_a_step(setup);
  }
  if (setup.fields) {
    budget.fields = outputs(setup.fields->schedule) * field_file_bytes(*setup.fields, setup);
  }
  if (setup.mean_fields) budget.fields += field_file_bytes(*setup.mean_fields, setup);
  for (const FrameSequence& sequence : setup.frames) {
    budget.pictures += outputs(sequence.schedule) * frame_bytes(sequence, setup.flow.grid);
  }
  return budget;
}

std::optional<std::string> disk_shortage(const DiskBudget& needed, double free_bytes) {
  if (needed.total() <= free_bytes) return std::nullopt;
  const auto parts = std::to_array<std::pair<double, std::string_view>>({
      {needed.fields, "fields; a longer 'every', fewer 'variables' or 'coarsen' makes them less"},
      {needed.pictures, "frames; a longer 'every', a smaller 'width' or a video makes them less"},
      {needed.tables, "tables; a longer output.tables.every makes them less"},
      {needed.checkpoints, "checkpoints, of which there may be three at once"},
  });
  const auto [bytes, what] = std::ranges::max(parts);
  return fmt::format("the output will take about {}, and the disk has {} free. {} of it is {}",
                     format_bytes(needed.total()), format_bytes(free_bytes), format_bytes(bytes),
                     what);
}

double free_disk_space(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::path place = std::filesystem::absolute(folder, error);
  while (place.has_relative_path() && !std::filesystem::exists(place, error)) {
    place = place.parent_path();
  }
  const std::filesystem::space_info space = std::filesystem::space(place, error);
  return error || space.capacity == 0 ? HUGE_VAL : static_cast<double>(space.available);
}

}  // namespace eddyline
