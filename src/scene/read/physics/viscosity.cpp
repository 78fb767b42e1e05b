// The viscosity under `fluid`. It is read after the scalars, on which it may depend.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>
#include <string>
#include <vector>

#include "expression/arithmetic.hpp"
#include "scene/read/physics/fluid.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

double viscosity_for(const Value& reynolds, const Reference& reference) {
  if (!reference.velocity) {
    reynolds.fail(
        "needs a velocity, and no inflow or sliding wall gives one that is constant in time; set "
        "reference.velocity, or give fluid.viscosity instead");
  }
  const double viscosity = *reference.velocity * reference.length / reynolds.positive();
  if (!std::isnormal(viscosity)) reynolds.fail(fmt::format("gives a viscosity of {:g}", viscosity));
  return viscosity;
}

std::vector<std::string> rheology_inputs(const FlowSetup& flow) {
  std::vector<std::string> names;
  names.reserve(flow.scalars.size() + 1);
  for (const Scalar& scalar : flow.scalars) names.push_back(scalar.name);
  names.emplace_back("shear_rate");
  return names;
}

/// The scalars' reference values, and the shear rate U/L.
std::vector<double> reference_state(const Setup& setup) {
  std::vector<double> state;
  state.reserve(setup.flow.scalars.size() + 1);
  for (const Scalar& scalar : setup.flow.scalars) state.push_back(scalar.reference);
  const Reference& reference = setup.reference;
  state.push_back(reference.velocity ? *reference.velocity / reference.length : 1);
  return state;
}

/// The values that the flow is sure to meet, or likely to, of one input.
std::vector<double> likely_values(const Setup& setup, std::size_t input, double reference) {
  std::vector<double> values{reference};
  if (input == setup.flow.scalars.size()) {
    constexpr int decades = 3;  // to either side of U/L
    for (int n = -2 * decades; n <= 2 * decades; ++n)
      values.push_back(reference * std::pow(10, n / 2.0));
    return values;
  }
  const Scalar& scalar = setup.flow.scalars[input];
  if (const auto initial = scalar.initial.constant()) values.push_back(*initial);
  for (const auto* conditions : {&scalar.boundaries, &scalar.bodies}) {
    for (const ScalarCondition& condition : std::views::values(*conditions)) {
      const auto given = condition.given.constant();
      if (given && condition.fixed && condition.transfer == 0) values.push_back(*given);
    }
  }
  return values;
}

/// Refuses a law that gives no viscosity somewhere in the domain, with these inputs.
void check_state(const Value& value, const Expression& law, const FlowSetup& flow,
                 const std::vector<double>& state) {
  constexpr int places = 5;  // along x, y and t
  for (int n = 0; n < places * places * places; ++n) {
    const int column = n % places;
    const int row = n / places % places;
    const int moment = n / (places * places);
    const double x = flow.grid.x.center((flow.grid.x.cells() - 1) * column / (places - 1));
    const double y = flow.grid.y.center((flow.grid.y.cells() - 1) * row / (places - 1));
    const double t = flow.time.end * moment / (places - 1);
    const double viscosity = law(x, y, t, state);
    if (viscosity >= 0 && std::isfinite(viscosity)) continue;
    std::string where;
    for (const int input : law.inputs())
      where += fmt::format(", {} = {:.4g}", rheology_inputs(flow)[input], state[input]);
    if (law.depends_on(Variable::x)) where += fmt::format(", x = {:g}", x);
    if (law.depends_on(Variable::y)) where += fmt::format(", y = {:g}", y);
    if (law.depends_on(Variable::t)) where += fmt::format(", t = {:g}", t);
    value.fail(fmt::format("is {} at{}; bound it with max() or min()",
                           viscosity < 0 ? "negative" : "not finite", where.erase(0, 1)));
  }
}

void check_law(const Value& value, const Expression& law, const Setup& setup) {
  const std::vector<double> reference = reference_state(setup);
  check_state(value, law, setup.flow, reference);
  for (const int input : law.inputs()) {
    std::vector<double> state = reference;
    for (const double likely : likely_values(setup, input, reference[input])) {
      state[input] = likely;
      check_state(value, law, setup.flow, state);
    }
  }
}

double reference_viscosity(const Value& value, const Expression& law, const Setup& setup) {
  if (const auto& given = value.reading().reference_viscosity) return given->value;
  const Point middle = setup.flow.grid.bounds().center();
  const double viscosity = law(middle.x, middle.y, 0, reference_state(setup));
  if (!std::isnormal(viscosity) || viscosity < 0) {
    value.fail(fmt::format("is {:g} in the reference state; give reference.viscosity", viscosity));
  }
  return viscosity;
}

Expression law_of(const NamedState& named, const FlowSetup& flow) {
  const double viscosity = named.properties.dynamic_viscosity / flow.fluid.density;
  if (named.fluid.thinning.empty()) return viscosity;
  // A scalar may have the shear rate's name.
  std::vector<std::string> inputs(flow.scalars.size());
  inputs.emplace_back("shear_rate");
  return Expression::parse(named.fluid.thinning, {.inputs = inputs}) * viscosity;
}

void take_law(const Value& value, Expression law, Setup& setup) {
  Fluid& fluid = setup.flow.fluid;
  if (const auto constant = law.constant()) {
    fluid.viscosity = *constant;
    fluid.rheology.reset();
    if (const auto& given = value.reading().reference_viscosity) {
      given->location.fail(
          "reference.viscosity goes only with a viscosity that varies; the fluid's own gives the "
          "Reynolds number here");
    }
    return;
  }
  check_law(value, law, setup);
  fluid.viscosity = reference_viscosity(value, law, setup);
  fluid.rheology = std::move(law);
}

}  // namespace

void read_viscosity(const Value& value, Setup& setup) {
  const Section keys = fluid_keys(value);
  const std::vector<std::string_view> ways{"viscosity", "dynamic_viscosity", "reynolds"};
  const auto named = named_state(value);
  if (named && std::ranges::none_of(ways, [&](auto key) { return keys.find(key).has_value(); })) {
    take_law(value, law_of(*named, setup.flow), setup);
    return;
  }
  const std::string_view way = ways[keys.one_of(ways)];
  const Value given = keys[way];
  if (way == "reynolds") {
    take_law(given, viscosity_for(given, setup.reference), setup);
    return;
  }
  Expression law = given.expression_of(rheology_inputs(setup.flow));
  if (law.constant()) law = given.positive();
  if (way == "dynamic_viscosity") {
    if (!named && !keys.find("density")) given.fail("needs fluid.density too");
    law = law / setup.flow.fluid.density;
  }
  take_law(given, std::move(law), setup);
}

}  // namespace eddyline
