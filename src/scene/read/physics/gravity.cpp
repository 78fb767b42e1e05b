// `gravity`: the weight of the fluid and of mounted bodies, and the buoyancy of heat.
#include <cstddef>

#include "expression/arithmetic.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {

void read_gravity(const Value& value, Setup& setup) {
  if (value.is(Node::Kind::null)) return;
  FlowSetup& flow = setup.flow;
  const auto [x, y] = value.pair("[gx, gy]");
  const Point gravity{x.number(), y.number()};
  if (flow.grid.axisymmetric && gravity.y != 0)
    value.fail("must lie along the axis of an axisymmetric domain, as in [-9.81, 0]");

  for (const Axis axis : {Axis::x, Axis::y}) {
    if (gravity[axis] == 0) continue;
    Expression& acceleration = flow.forcing.acceleration[axis];
    if (const auto& formula = acceleration.formula())
      value.reading().uses.in_structure.insert(formula->names.begin(), formula->names.end());
    acceleration = acceleration + gravity[axis];
    for (Body& body : flow.bodies) {
      if (auto& spring = body.movement.springs.at(static_cast<std::size_t>(axis)))
        spring->load += body.movement.mass * gravity[axis];
    }
  }
  for (Scalar& scalar : flow.scalars) {
    if (!scalar.is_heat) continue;
    if (!flow.fluid.expansion) value.warn("does not act on heat without fluid.expansion");
    scalar.buoyancy = gravity * -flow.fluid.expansion.value_or(0);
  }
}

}  // namespace eddyline
