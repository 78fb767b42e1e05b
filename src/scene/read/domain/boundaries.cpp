// `boundaries`: what holds on each side of the domain, or on each stretch of a side.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "expression/spelling.hpp"
#include "scene/read/domain/domain.hpp"
#include "scene/read/names.hpp"
#include "scene/read/physics/turbulence.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/varying.hpp"
#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;

constexpr PerAxis<std::string_view> velocity_keys{"u", "v"};

/// One boundary as written.
struct Written {
  const Value& value;
  const Section& keys;
  const Grid& grid;
  Places middles;  ///< Of its faces, where the normal velocity and the pressure are taken.
  Places corners;  ///< The faces' ends, where the tangential velocity is taken.
  double end_time = 0;
  std::size_t number = 0;  ///< Its place among the boundaries.
};

void read_velocity(const Written& written, Boundary& boundary) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (const auto component = written.keys.find(velocity_keys[axis])) {
      const Places& places = axis == normal_of(boundary.side) ? written.middles : written.corners;
      boundary.velocity[axis] = read_varying(*component, places, written.end_time);
    }
  }
  if (const auto swirl = find_swirl(written.keys, written.grid))
    boundary.swirl = read_varying(*swirl, written.middles, written.end_time);
}

void read_wall(const Written& written, Boundary& boundary) {
  read_velocity(written, boundary);
  boundary.roughness = read_roughness(written.keys);
  const Axis normal = normal_of(boundary.side);
  if (boundary.velocity[normal].constant() != 0.0) {
    written.keys[velocity_keys[normal]].fail(
        fmt::format("would pass through the wall; give '{}' to slide it, or use 'type: inflow'",
                    velocity_keys[other(normal)]));
  }
}

constexpr auto profiles = std::to_array<Choice<bool>>({{"uniform", false}, {"developed", true}});

void read_flow_rate(const Written& written, const Value& rate) {
  for (const std::string_view key : {"u", "v"}) written.keys.allow_one_of({key, "flow_rate"});
  static_cast<void>(rate.expression_of_time());  // refuses x and y
  const auto profile = written.keys.find("profile");
  rate.reading().flow_rates.push_back({written.number,
                                       read_varying(rate, written.middles, written.end_time),
                                       profile && profile->choice(profiles), rate.node().location});
}

void read_inflow(const Written& written, Boundary& boundary) {
  const std::optional<Stream>& stream = written.value.reading().stream;
  const bool has_velocity = written.keys.find("u") || written.keys.find("v");
  if (const auto rate = written.keys.find("flow_rate")) {
    read_flow_rate(written, *rate);
  } else if (const auto profile = written.keys.find("profile")) {
    profile->fail("goes only with flow_rate");
  } else if (!has_velocity && stream) {
    boundary.velocity = {stream->velocity.x, stream->velocity.y};
  } else if (!has_velocity) {
    written.value.fail(
        fmt::format("needs a velocity, as in {{type: inflow, {}: {}}}, or a flow_rate",
                    velocity_keys[normal_of(boundary.side)], inward_of(boundary.side)));
  }
  read_velocity(written, boundary);
  if (const auto level = written.keys.find("turbulence"))
    read_turbulence_level(*level, written.number);
}

void read_pressure(const Written& written, Boundary& boundary) {
  if (!written.keys.find("p")) written.value.fail("needs a value, as in {type: pressure, p: 0}");
  boundary.pressure = read_varying(written.keys["p"], written.middles, written.end_time);
}

void read_outflow(const Written& written, Boundary& boundary) {
  if (written.keys.find("p")) read_pressure(written, boundary);
}

struct TypeReader {
  BoundaryType type = BoundaryType::wall;
  std::array<std::string_view, 6> keys;
  void (*read)(const Written&, Boundary&) = nullptr;
};

/// The first is the default.
constexpr auto types = std::to_array<Choice<TypeReader>>({
    {"wall", {BoundaryType::wall, {"u", "v", "w", "roughness"}, read_wall}},
    {"slip", {BoundaryType::slip}},
    {"inflow",
     {BoundaryType::inflow, {"u", "v", "w", "flow_rate", "profile", "turbulence"}, read_inflow}},
    {"outflow", {BoundaryType::outflow, {"p"}, read_outflow}},
    {"pressure", {BoundaryType::pressure, {"p"}, read_pressure}},
    {"periodic", {BoundaryType::periodic}},
});

constexpr std::array<std::string_view, 3> segment_keys{"from", "to", "name"};

TypeReader read_type(const Value& value) {
  if (!value.is(Kind::map)) return value.choice(types);
  const Node* type = value.node().entry("type");
  return type == nullptr ? types.front().meaning : value.child(*type, "type").choice(types);
}

Section keys_of(const Value& value, const TypeReader& type, bool is_segment) {
  static const Node no_keys;
  if (!value.is(Kind::map)) return {Value(no_keys, value.path(), value.reading()), {}};
  std::vector<std::string_view> keys{"type"};
  for (const std::string_view key : type.keys) {
    if (!key.empty()) keys.push_back(key);
  }
  for (const std::string_view key : segment_keys) {
    if (is_segment) {
      keys.push_back(key);
    } else if (const Node* entry = value.node().entry(key)) {
      value.child(*entry, key)
          .fail("belongs to a segment; to split a side, make it a list: [{...}]");
    }
  }
  return {value, keys};
}

Boundary whole_side(Side side, const Grid& grid) {
  const GridAxis& along = grid[other(normal_of(side))];
  return {
      .name = std::string(name_of(side)), .side = side, .from = along.low(), .to = along.high()};
}

void list_places(const Boundary& boundary, const Grid& grid, Written& written) {
  const Axis normal = normal_of(boundary.side);
  const double across = inward_of(boundary.side) > 0 ? grid[normal].low() : grid[normal].high();
  written.middles[normal].push_back(across);
  written.corners[normal].push_back(across);
  std::vector<double>& corners = written.corners[other(normal)];
  for (const BoundaryPiece& piece : pieces_of(boundary, grid)) {
    written.middles[other(normal)].push_back((piece.from + piece.to) / 2);
    if (corners.empty()) corners.push_back(piece.from);
    corners.push_back(piece.to);
  }
}

/// The pressure is given on whole faces. Any other boundary may hold a part of one.
bool fits_grid(const Boundary& boundary, const Grid& grid) {
  const double least_share = is_open(boundary.type) ? 0.5 - 1e-6 : 0;
  return std::ranges::any_of(pieces_of(boundary, grid),
                             [&](const BoundaryPiece& piece) { return piece.share > least_share; });
}

Boundary read_boundary(const Value& value, Side side, bool is_segment, const FlowSetup& flow) {
  const TypeReader type = read_type(value);
  if (is_segment && type.type == BoundaryType::periodic) {
    value.fail("cannot be periodic: only a whole side can");
  }
  const Section keys = keys_of(value, type, is_segment);
  const Axis along = other(normal_of(side));

  Boundary boundary = whole_side(side, flow.grid);
  boundary.type = type.type;
  if (const auto from = keys.find("from")) boundary.from = read_coordinate(*from, flow.grid, along);
  if (const auto to = keys.find("to")) boundary.to = read_coordinate(*to, flow.grid, along);
  if (boundary.from >= boundary.to) {
    value.fail(fmt::format("must have 'from' below 'to', but runs from {:g} to {:g}", boundary.from,
                           boundary.to));
  }
  Written written{.value = value,
                  .keys = keys,
                  .grid = flow.grid,
                  .end_time = flow.time.end,
                  .number = flow.boundaries.size()};
  list_places(boundary, flow.grid, written);
  if (!fits_grid(boundary, flow.grid)) {
    value.fail("is too short to hold a face of the grid; lengthen it, or use more cells");
  }
  if (type.read != nullptr) type.read(written, boundary);
  return boundary;
}

/// Refuses an overlap, and closes one or a gap that is due to rounding alone.
void fit_against(const Boundary& earlier, Boundary& segment, double slack, const Value& value) {
  if (std::abs(segment.from - earlier.to) <= slack) segment.from = earlier.to;
  if (std::abs(segment.to - earlier.from) <= slack) segment.to = earlier.from;
  if (segment.from < earlier.to && earlier.from < segment.to) {
    value.fail(fmt::format("overlaps {}, which runs from {:g} to {:g}", in_quotes(earlier.name),
                           earlier.from, earlier.to));
  }
}

void read_segments(const Value& list, Side side, Names& names, FlowSetup& flow) {
  const std::vector<Value> items = list.items();
  const double slack = slack_of(flow.grid[other(normal_of(side))]);
  for (std::size_t n = 0; n < items.size(); ++n) {
    const std::string name = names.add_item_of(list, n);
    const Value value = list.child(items[n].node(), name);
    Boundary segment = read_boundary(value, side, true, flow);
    segment.name = name;
    for (const Boundary& earlier : flow.boundaries) {
      if (earlier.side == side) fit_against(earlier, segment, slack, value);
    }
    flow.boundaries.push_back(segment);
  }
}

void pair_periodic_sides(const Section& sides, Side low, Side high, FlowSetup& flow) {
  const auto is_periodic = [&](Side side) {
    return std::ranges::any_of(flow.boundaries, [&](const Boundary& boundary) {
      return boundary.side == side && boundary.type == BoundaryType::periodic;
    });
  };
  const bool periodic = is_periodic(low);
  if (periodic != is_periodic(high)) {
    sides[name_of(periodic ? low : high)].fail(
        fmt::format("is periodic, so {} must be periodic too", name_of(periodic ? high : low)));
  }
  GridAxis& axis = normal_of(low) == Axis::x ? flow.grid.x : flow.grid.y;
  if (periodic) axis.make_periodic();
}

}  // namespace

void read_boundaries(const Value& value, Setup& setup) {
  FlowSetup& flow = setup.flow;
  Names names("boundary", Names::Use::label);
  std::vector<std::string_view> keys;
  for (const Side side : all_sides) {
    keys.push_back(name_of(side));
    names.add(std::string(name_of(side)), value.node().location);
  }
  const Section sides(value, keys);
  for (const Side side : all_sides) {
    const auto given = sides.find(name_of(side));
    if (!given || (given->is(Kind::list) && given->node().children.empty())) {
      flow.boundaries.push_back(whole_side(side, flow.grid));
    } else if (given->is(Kind::list)) {
      read_segments(*given, side, names, flow);
    } else {
      flow.boundaries.push_back(read_boundary(*given, side, false, flow));
    }
  }
  pair_periodic_sides(sides, Side::left, Side::right, flow);
  pair_periodic_sides(sides, Side::bottom, Side::top, flow);
}

}  // namespace eddyline
