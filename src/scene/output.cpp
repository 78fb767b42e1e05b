// `output`: the frames and fields that a run writes, and when.
#include <fmt/format.h>

#include <array>

#include "scene/domain.hpp"
#include "scene/names.hpp"
#include "scene/sections.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;

/// Files are numbered with six digits.
constexpr int most_outputs = 1'000'000;
constexpr std::size_t most_sequences = 64;
constexpr int narrowest_picture = 16;
constexpr int widest_picture = 8192;

constexpr auto quantities = std::to_array<Choice<Quantity>>({
    {"vorticity", Quantity::vorticity},
    {"speed", Quantity::speed},
    {"pressure", Quantity::pressure},
    {"u", Quantity::u},
    {"v", Quantity::v},
});

constexpr auto colormaps = std::to_array<Choice<Colormap>>({
    {"auto", Colormap::automatic},
    {"nightfall", Colormap::nightfall},
    {"daybreak", Colormap::daybreak},
    {"ember", Colormap::ember},
    {"ocean", Colormap::ocean},
    {"gray", Colormap::gray},
});

/// In YAML a bare key is a null, which could as well mean "none" as "with the defaults".
void refuse_null(const Value& value) {
  if (value.is(Kind::null)) {
    value.fail("has no value; write {} for one output at the end, or remove the key for none");
  }
}

Schedule read_schedule(const Section& keys, double end) {
  Schedule schedule;
  if (const auto from = keys.find("from")) {
    schedule.from = from->non_negative();
    if (schedule.from > end) from->warn("is after time.end");
  }
  if (const auto every = keys.find("every")) {
    schedule.every = every->positive();
    if ((end - schedule.from) / *schedule.every > most_outputs - 1) {
      every->fail(fmt::format("asks for more than {} files; make it longer", most_outputs));
    }
  }
  return schedule;
}

Bounds read_region(const Value& value, const Grid& grid) {
  const Section keys(value, {"x", "y"});
  Bounds region = grid.bounds();
  for (const Axis axis : {Axis::x, Axis::y}) {
    const auto given = keys.find(axis == Axis::x ? "x" : "y");
    if (!given) continue;
    const auto [low, high] = given->pair("[low, high]");
    region.low[axis] = read_coordinate(low, grid, axis);
    region.high[axis] = read_coordinate(high, grid, axis);
    if (region.low[axis] >= region.high[axis]) given->fail("must rise from low to high");
  }
  return region;
}

FrameSequence read_sequence(const Value& value, const std::string& name, const FlowSetup& flow) {
  refuse_null(value);
  const Section keys(value,
                     {"every", "from", "field", "width", "colormap", "range", "region", "name"});
  FrameSequence sequence{name, read_schedule(keys, flow.time.end)};
  PictureSetup& picture = sequence.picture;
  if (const auto field = keys.find("field")) picture.quantity = field->choice(quantities);
  if (const auto colormap = keys.find("colormap")) picture.colormap = colormap->choice(colormaps);
  if (const auto range = keys.find("range"); range && !range->is("auto")) {
    picture.range = range->range();
  }
  if (const auto region = keys.find("region")) picture.region = read_region(*region, flow.grid);
  if (const auto width = keys.find("width")) {
    picture.width = static_cast<int>(width->integer(narrowest_picture, widest_picture));
  }
  return sequence;
}

void read_frames(const Value& frames, Setup& setup) {
  const std::vector<Value> items = frames.is(Kind::list) ? frames.items() : std::vector{frames};
  if (items.size() > most_sequences) {
    frames.fail(fmt::format("may list at most {} sequences", most_sequences));
  }
  Names names("frame sequence", Names::Use::file);
  for (const Value& item : items) {
    std::string name;
    if (const Node* given = item.node().entry("name")) {
      name = names.add(item.child(*given, "name").text(), given->location);
    } else if (items.size() > 1) {
      item.fail("lists several sequences, so each needs a 'name' for its folder");
    }
    const bool path_has_name = frames.is(Kind::list) && !name.empty();
    setup.frames.push_back(
        read_sequence(path_has_name ? frames.child(item.node(), name) : item, name, setup.flow));
  }
}

FieldOutput read_fields(const Value& value, double end) {
  refuse_null(value);
  const Section keys(value, {"every", "from", "format"});
  if (const auto format = keys.find("format")) format->require_one_of({"npz"});
  return {read_schedule(keys, end)};
}

}  // namespace

void read_output(const Value& value, Setup& setup) {
  const Section keys(value, {"frames", "fields"});
  if (const auto frames = keys.find("frames")) read_frames(*frames, setup);
  if (const auto fields = keys.find("fields")) {
    setup.fields = read_fields(*fields, setup.flow.time.end);
  }
}

}  // namespace eddyline
