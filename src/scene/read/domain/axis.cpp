// What an axisymmetric domain asks of the rest of a scene.
#include <algorithm>
#include <cmath>
#include <string>

#include "geometry/mirror.hpp"
#include "scene/read/domain/domain.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

/// The value of a key, or if that is absent the map that would hold it.
Value entry_or_whole(const Value& map, std::string_view key) {
  const Node* entry = map.node().entry(key);
  return entry != nullptr ? map.child(*entry, key) : map;
}

void make_axis_a_boundary(const Value& scene, FlowSetup& flow) {
  const Value sides = entry_or_whole(scene, "boundaries");
  const Value bottom = entry_or_whole(sides, "bottom");
  if (flow.grid.y.periodic())
    bottom.fail("cannot be periodic, since y is the radius in an axisymmetric domain");
  if (!flow.grid.reaches_axis()) return;
  for (Boundary& boundary : flow.boundaries) {
    if (boundary.side != Side::bottom) continue;
    if (boundary.type != BoundaryType::slip && sides.node().entry("bottom") != nullptr)
      bottom.fail("is the axis, which takes no condition; leave it out, or start y above 0");
    boundary.type = BoundaryType::slip;
  }
}

void fit_shape_to_axis(const Value& item, Body& body, const Grid& grid) {
  const Bounds bounds = tight_bounds_of(body);
  const double slack = std::max(slack_of(grid.y), 1e-3 * grid.y.width(0));
  if (body.inverted) {
    // An outline that is closed along the axis would put a wall there.
    if (std::abs(bounds.low.y) <= slack) body = with_mirror_image(body);
  } else if (bounds.low.y < -slack && bounds.high.y > 0 && !is_mirror_symmetric(body)) {
    item.fail(
        "lies across the axis but is not symmetric about it, so it is no body of revolution; draw "
        "it whole about y = 0, or only its part above");
  }
}

void check_axial_motion(const Value& item, const Body& body) {
  if (body.movement.changes(1) || body.movement.changes(turning))
    item.fail("can move only along x, the axis, in an axisymmetric domain");
}

void check_axial_weight(const Value& scene, const FlowSetup& flow) {
  if (flow.forcing.acceleration.y.constant().value_or(0) != 0 ||
      has_buoyancy(flow.scalars, Axis::y)) {
    entry_or_whole(entry_or_whole(scene, "domain"), "axisymmetric")
        .fail("needs gravity and buoyancy to act along x, the axis, since y is the radius");
  }
}

Value item_named(const Value& scene, std::string_view key, const std::string& name) {
  const Value list = entry_or_whole(scene, key);
  return list.child(list.items().at(find_item(list.node(), name).value_or(0)).node(), name);
}

}  // namespace

void fit_to_axis(const Value& scene, Setup& setup) {
  FlowSetup& flow = setup.flow;
  make_axis_a_boundary(scene, flow);
  check_axial_weight(scene, flow);
  const bool has_shapes = scene.reading().library != nullptr;
  for (Body& body : flow.bodies) {
    const Value item = item_named(scene, "bodies", body.name);
    check_axial_motion(item, body);
    if (has_shapes) fit_shape_to_axis(item, body, flow.grid);
  }
  for (Zone& zone : flow.zones) {
    if (has_shapes)
      fit_shape_to_axis(item_named(scene, "zones", zone.region.name), zone.region, flow.grid);
  }
}

}  // namespace eddyline
