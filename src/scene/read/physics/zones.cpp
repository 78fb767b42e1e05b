// `zones`: porous regions and fans.
#include <fmt/format.h>

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/bounds.hpp"
#include "scene/read/bodies/bodies.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

/// Each is measured on the grid by itself. Copies by `repeat` count as one.
constexpr std::size_t most_zones = 256;

Zone read_zone(const Value& value, const std::string& name, const Grid& grid) {
  std::vector<std::string_view> allowed = body_keys();
  for (const std::string_view key : {"motion", "mount", "surface", "roughness"})
    std::erase(allowed, key);
  allowed.insert(allowed.end(), {"permeability", "inertial_loss", "force"});
  const Section keys(value, allowed);
  if (!keys.find("permeability") && !keys.find("inertial_loss") && !keys.find("force"))
    value.fail("needs a permeability, an inertial_loss or a force");

  Zone zone{read_body(value, keys, name, grid)};
  if (const auto permeability = keys.find("permeability")) {
    zone.inverse_permeability = 1 / permeability->positive();
    if (!std::isfinite(static_cast<float>(zone.inverse_permeability)))
      permeability->fail("is too small to compute with; a region that is solid is a body");
  }
  if (const auto loss = keys.find("inertial_loss")) zone.inertial_loss = loss->non_negative();
  if (const auto force = keys.find("force")) zone.force = force->point();
  return zone;
}

/// The faces near such a wall hold its velocity, towards which the zone would draw the fluid.
void refuse_jets_in(const Value& value, const Zone& zone, const FlowSetup& flow) {
  for (const Body& body : flow.bodies) {
    if (body.surface.empty() || !zone.resists()) continue;
    if (zone.region.inverted || meet(bounds_of(body), bounds_of(zone.region)))
      value.fail(fmt::format("is porous, and may not reach '{}', which has a surface", body.name));
  }
}

}  // namespace

void read_zones(const Value& value, Setup& setup) {
  const std::vector<Value> items = value.items();
  if (items.size() > most_zones) value.fail(fmt::format("may list at most {}", most_zones));
  const std::optional<double> body_length = value.reading().body_length;
  Names names("zone", Names::Use::label);
  for (std::size_t n = 0; n < items.size(); ++n) {
    const std::string name = names.add_item_of(value, n);
    const Value item = value.child(items[n].node(), name);
    refuse_jets_in(item, setup.flow.zones.emplace_back(read_zone(item, name, setup.flow.grid)),
                   setup.flow);
  }
  value.reading().body_length = body_length;
}

}  // namespace eddyline
