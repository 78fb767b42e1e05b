// `output`: the tables, frames, videos and fields that a run writes, and when.

#include <fmt/format.h>

#include <algorithm>

#include "scene/read/names.hpp"
#include "scene/read/output/picture.hpp"
#include "scene/read/output/video_keys.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/value.hpp"

namespace eddyline {
namespace {

using enum FieldVariable;

constexpr auto formats = std::to_array<Choice<FieldFormat>>(
    {{"npz", FieldFormat::npz}, {"vtk", FieldFormat::vtk}, {"hdf5", FieldFormat::hdf5}});

FieldVariables read_variables(const Value& value, const FieldVariables& known) {
  std::vector<std::string> names;
  for (const FieldVariable one : known) names.push_back(name_of(one, value.reading().scalars));
  FieldVariables chosen;
  for (const Value& item : value.is(Node::Kind::scalar) ? std::vector{value} : value.items()) {
    // A scalar's name must be given as it is, and the others' in any letter case.
    auto name = std::ranges::find(names, item.node().text);
    if (name == names.end()) {
      item.require_one_of({names.begin(), names.end()});
      name = std::ranges::find_if(names, [&](const std::string& one) { return item.is(one); });
    }
    const FieldVariable variable = known.at(name - names.begin());
    if (chooses(chosen, variable)) item.fail(fmt::format("names {} twice", *name));
    chosen.push_back(variable);
  }
  if (chosen.empty()) value.fail("must name at least one variable, as in [u, v]");
  std::ranges::sort(chosen);
  return chosen;
}

/// What `fields` and `mean_fields` share: `format`, `variables` and `coarsen`.
FieldOutput read_field_keys(const Section& keys, const Grid& grid, FieldOutput output,
                            const FieldVariables& known) {
  if (const auto format = keys.find("format")) output.format = format->choice(formats);
  if (const auto variables = keys.find("variables")) {
    output.variables = read_variables(*variables, known);
  }
  if (const auto coarsen = keys.find("coarsen")) {
    output.coarsen = coarsen->integer(1, std::max(grid.x.cells(), grid.y.cells()));
  }
  return output;
}

FieldOutput read_mean_fields(const Value& value, const Grid& grid) {
  FieldVariables all{u,     v,     pressure,     vorticity,     solid,
                     u_rms, v_rms, pressure_rms, vorticity_rms, uv};
  for (std::size_t n = 0; n < value.reading().scalars.size(); ++n) {
    all.insert(all.end(), {variable_of_scalar(n), variable_of_scalar(n, true)});
  }
  return read_field_keys(Section(value, {"format", "variables", "coarsen"}), grid,
                         {.variables = all}, all);
}

using Kind = Node::Kind;

/// Files are numbered with six digits.
constexpr int most_outputs = 1'000'000;
constexpr int narrowest_picture = 16;
constexpr int widest_picture = 8192;

/// In YAML a bare key is a null, which could as well mean "none" as "with the defaults".
void refuse_null(const Value& value) {
  if (value.is(Kind::null)) {
    value.fail("has no value; write {} for one output at the end, or remove the key for none");
  }
}

Schedule read_schedule(const Section& keys, const Setup& setup) {
  const double end = setup.flow.time.end;
  Schedule schedule;
  if (const auto from = keys.find("from")) {
    schedule.from = from->non_negative();
    if (schedule.from > end) from->warn("is after time.end");
  }
  if (const auto every = keys.find("every")) {
    schedule.every = every->positive();
    if (!setup.has_open_end && (end - schedule.from) / *schedule.every > most_outputs - 1) {
      every->fail(fmt::format("asks for more than {} files; make it longer", most_outputs));
    }
  }
  return schedule;
}

/// Where the frames of a sequence go.
enum class Medium : std::uint8_t { png_files, video };

FrameSequence read_sequence(const Value& value, const std::string& name, Medium medium,
                            const Setup& setup) {
  refuse_null(value);
  const FlowSetup& flow = setup.flow;
  std::vector<std::string_view> allowed{"every", "from", "width", "name"};
  allowed.insert(allowed.end(), picture_keys.begin(), picture_keys.end());
  if (medium == Medium::video) allowed.insert(allowed.end(), {"file", "fps"});
  const Section keys(value, allowed);
  FrameSequence sequence{name, read_schedule(keys, setup), read_picture(keys, flow.grid)};
  if (const auto width = keys.find("width")) {
    sequence.picture.width = width->integer(narrowest_picture, widest_picture);
  }
  if (medium == Medium::video) sequence.video = read_video(value, keys, sequence, setup.frames);
  return sequence;
}

void read_frames(const Value& frames, Medium medium, Setup& setup) {
  const std::vector<Value> items = frames.is(Kind::list) ? frames.items() : std::vector{frames};
  Names names(medium == Medium::video ? "video" : "frame sequence", Names::Use::file);
  for (const Value& item : items) {
    std::string name;
    if (const Node* given = item.node().entry("name")) {
      name = names.add(item.child(*given, "name").text(), given->location);
    } else if (items.size() > 1 && medium == Medium::png_files) {
      item.fail("lists several sequences, so each needs a 'name' for its folder");
    }
    const bool path_has_name = frames.is(Kind::list) && !name.empty();
    setup.frames.push_back(
        read_sequence(path_has_name ? frames.child(item.node(), name) : item, name, medium, setup));
  }
}

FieldOutput read_fields(const Value& value, const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  refuse_null(value);
  const Section keys(value, {"every", "from", "format", "variables", "coarsen"});
  const FieldVariables usual = flow_variables(flow.scalars.size());
  FieldVariables all = usual;
  all.push_back(dye);
  FieldOutput fields = read_field_keys(keys, flow.grid, {.variables = usual}, all);
  fields.schedule = read_schedule(keys, setup);
  return fields;
}

CheckpointOutput read_checkpoints(const Value& value) {
  const Section keys(value, {"every", "from", "minutes"});
  CheckpointOutput output;
  if (const auto every = keys.find("every")) output.schedule.every = every->positive();
  if (const auto from = keys.find("from")) output.schedule.from = from->non_negative();
  if (const auto minutes = keys.find("minutes")) output.minutes = minutes->positive();
  return output;
}

}  // namespace

void read_output(const Value& value, Setup& setup) {
  const Section keys(value, {"frames", "video", "checkpoint", "fields", "mean_fields", "tables"});
  if (const auto tables = keys.find("tables")) {
    if (const auto every = Section(*tables, {"every"}).find("every"))
      setup.table_interval = every->positive();
  }
  if (const auto frames = keys.find("frames")) read_frames(*frames, Medium::png_files, setup);
  if (const auto video = keys.find("video")) read_frames(*video, Medium::video, setup);
  if (const auto checkpoint = keys.find("checkpoint")) {
    setup.checkpoints = read_checkpoints(*checkpoint);
  }
  if (const auto fields = keys.find("fields")) {
    setup.fields = read_fields(*fields, setup);
  }
  if (const auto means = keys.find("mean_fields")) {
    refuse_null(*means);
    setup.mean_fields = read_mean_fields(*means, setup.flow.grid);
  }
}

}  // namespace eddyline
