// The paths of what the solver measures.
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "output/coefficients.hpp"
#include "run/quantities/step_quantity.hpp"
#include "run/recorders/through_flow.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/flow_regime.hpp"

namespace eddyline {
namespace {

using Quantities = std::vector<StepQuantity>;
using Reading = std::function<double(const StepState&)>;

void add_measured(Quantities& all, std::vector<std::string> keys, Reading value) {
  all.push_back({{std::move(keys)}, std::move(value)});
}

void add_bodies(Quantities& all, const Setup& setup) {
  for (std::size_t body = 0; body < setup.flow.bodies.size(); ++body) {
    const std::string& name = setup.flow.bodies[body].name;
    for (std::size_t n = 0; n < load_columns.size(); ++n) {
      add_measured(all, {"bodies", name, std::string(load_columns.at(n))},
                   [=](const StepState& now) {
                     return load_values(now.report.bodies[body], now.setup).at(n);
                   });
      all.back().is_step_mean = true;
    }
    add_measured(all, {"bodies", name, "area"},
                 [=](const StepState& now) { return now.areas.bodies[body]; });
  }
}

void add_probes(Quantities& all, const FlowSetup& flow) {
  constexpr auto members =
      std::to_array<std::pair<const char*, double Sample::*>>({{"u", &Sample::u},
                                                               {"v", &Sample::v},
                                                               {"p", &Sample::pressure},
                                                               {"vorticity", &Sample::vorticity}});
  for (std::size_t probe = 0; probe < flow.probes.size(); ++probe) {
    const std::string& name = flow.probes[probe].name;
    for (const auto& [key, member] : members) {
      add_measured(all, {"probes", name, key}, [probe, of = member](const StepState& now) {
        return now.report.probes[probe].*of;
      });
    }
    for (std::size_t n = 0; n < flow.scalars.size(); ++n) {
      add_measured(all, {"probes", name, flow.scalars[n].name},
                   [at = probe * flow.scalars.size() + n](const StepState& now) {
                     return now.report.scalars_at_probes[at];
                   });
    }
  }
}

StepQuantity flow_rate_at(const FlowSetup& flow, std::size_t boundary) {
  const std::string& name = flow.boundaries[boundary].name;
  return {{{"boundaries", name, "flow_rate"}, name, "flow rate in", UnitKind::flow_rate},
          [=](const StepState& now) { return now.report.boundaries[boundary].flow_rate; }};
}

StepQuantity pressure_drop_of_duct() {
  return {{{"fluid", "pressure_drop"}, "", "pressure drop", UnitKind::pressure},
          [](const StepState& now) { return through_flow(now.report.boundaries).pressure_drop; }};
}

void add_fluid(Quantities& all, const FlowSetup& flow) {
  for (std::size_t n = 0; n < flow.boundaries.size(); ++n) {
    all.push_back(flow_rate_at(flow, n));
    add_measured(all, {"boundaries", flow.boundaries[n].name, "pressure"},
                 [=](const StepState& now) { return now.report.boundaries[n].pressure; });
  }
  add_measured(all, {"fluid", "area"}, [](const StepState& now) { return now.areas.fluid; });
  add_measured(all, {"fluid", "u"},
               [](const StepState& now) { return now.report.mean_velocity.x; });
  add_measured(all, {"fluid", "v"},
               [](const StepState& now) { return now.report.mean_velocity.y; });
  add_measured(all, {"fluid", "max_speed"},
               [](const StepState& now) { return now.report.max_speed; });
  if (!is_duct(flow)) return;
  add_measured(all, {"fluid", "flow_rate"},
               [](const StepState& now) { return through_flow(now.report.boundaries).flow_rate; });
  if (is_vented(flow)) all.push_back(pressure_drop_of_duct());
}

void add_scalars(Quantities& all, const FlowSetup& flow) {
  const std::vector<std::string> places = scalar_places(flow);
  for (std::size_t n = 0; n < carried_scalars(flow).size(); ++n) {
    const std::string& name = flow.scalars[n].name;
    add_measured(all, {"scalars", name, "total"},
                 [=](const StepState& now) { return now.report.scalars[n].total; });
    for (std::size_t place = 0; place < places.size(); ++place) {
      add_measured(all, {"scalars", name, "rate", places[place]},
                   [=](const StepState& now) { return now.report.scalars[n].rates[place]; });
      all.back().is_step_mean = true;
    }
  }
}

void add_reference(Quantities& all, const Setup& setup) {
  const auto add = [&](const char* key, std::optional<double> value) {
    if (value)
      add_measured(all, {"reference", key}, [=](const StepState& /*now*/) { return *value; });
  };
  add("length", setup.reference.length);
  add("velocity", setup.reference.velocity);
  add("pressure", setup.reference.pressure);
  add("angle", setup.reference.angle);
  add("density", setup.flow.fluid.density);
  add("viscosity", setup.flow.fluid.viscosity);
}

}  // namespace

std::vector<StepQuantity> measured_quantities(const Setup& setup) {
  Quantities all = shear_quantities(setup.flow);
  add_bodies(all, setup);
  add_probes(all, setup.flow);
  add_fluid(all, setup.flow);
  add_scalars(all, setup.flow);
  add_reference(all, setup);
  return all;
}

std::vector<StepQuantity> duct_quantities(const FlowSetup& flow) {
  Quantities all;
  if (!is_duct(flow)) return all;
  for (std::size_t n = 0; n < flow.boundaries.size(); ++n) {
    const BoundaryType type = flow.boundaries[n].type;
    if (type != BoundaryType::wall && type != BoundaryType::slip)
      all.push_back(flow_rate_at(flow, n));
  }
  if (is_vented(flow)) all.push_back(pressure_drop_of_duct());
  return all;
}

std::vector<StepQuantity> shear_quantities(const FlowSetup& flow) {
  Quantities all;
  for (std::size_t body = 0; body < flow.bodies.size(); ++body) {
    const std::string& name = flow.bodies[body].name;
    all.push_back({{{"bodies", name, "shear"}, name, "mean wall shear stress", UnitKind::pressure},
                   [=](const StepState& now) { return now.shear[body].mean; },
                   true});
    all.push_back(
        {{{"bodies", name, "max_shear"}, name, "highest wall shear stress", UnitKind::pressure},
         [=](const StepState& now) { return now.shear[body].highest; },
         true});
  }
  return all;
}

}  // namespace eddyline
