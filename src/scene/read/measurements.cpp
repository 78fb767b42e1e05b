// `statistics`, `probes` and `lines`: where and when the flow is measured.
#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "expression/spelling.hpp"
#include "geometry/solid/solids.hpp"
#include "scene/read/domain/domain.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

constexpr int default_line_points = 101;
constexpr int most_line_points = 100'000;

}  // namespace

void read_statistics(const Value& value, Setup& setup) {
  const auto from = Section(value, {"from"}).find("from");
  if (!from || from->is("auto")) return;
  // Only a warning, so that a scene can be tried out with a shorter time.end.
  if (const double time = from->non_negative(); time < setup.flow.time.end) {
    setup.statistics_from = time;
  } else {
    from->warn("is not before time.end; the run will choose its own window instead");
  }
}

void read_probes(const Value& value, Setup& setup) {
  const std::vector<Value> entries = value.entries();
  if (entries.empty()) return;
  FlowSetup& flow = setup.flow;
  const Solids solids(flow.bodies, flow.grid);
  const double cell = flow.grid.smallest_width();
  Names names("probe", Names::Use::label);
  for (const Value& entry : entries) {
    flow.probes.push_back({names.add_key_of(entry), read_position(entry, flow.grid)});
    const NearestBody nearest = solids.view().nearest(flow.probes.back().at, cell);
    if (nearest.distance >= -cell) continue;
    const std::string& body = flow.bodies[nearest.body].name;
    const auto conducts = [&](const Scalar& scalar) { return scalar.conductors.contains(body); };
    if (std::ranges::none_of(flow.scalars, conducts))
      entry.warn(fmt::format("lies inside the body {}", in_quotes(body)));
  }
}

void read_lines(const Value& value, Setup& setup) {
  const Grid& grid = setup.flow.grid;
  Names names("line", Names::Use::file);
  for (const Value& entry : value.entries()) {
    const Section keys(entry, {"from", "to", "points"});
    Line line{names.add_key_of(entry), read_position(keys["from"], grid),
              read_position(keys["to"], grid), default_line_points};
    if (line.from == line.to) entry.fail("has no length; for one point, use a probe");
    if (const auto points = keys.find("points")) line.points = points->integer(2, most_line_points);
    setup.lines.push_back(line);
  }
}

}  // namespace eddyline
