#include "scene/field_output.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace eddyline {
namespace {

using enum FieldVariable;

constexpr auto formats = std::to_array<Choice<FieldFormat>>(
    {{"npz", FieldFormat::npz}, {"vtk", FieldFormat::vtk}, {"hdf5", FieldFormat::hdf5}});

FieldVariables read_variables(const Value& value, const FieldVariables& known) {
  std::vector<std::string_view> names(known.size());
  std::ranges::transform(known, names.begin(), [](FieldVariable one) { return name_of(one); });
  FieldVariables chosen;
  for (const Value& item : value.is(Node::Kind::scalar) ? std::vector{value} : value.items()) {
    item.require_one_of(names);
    const FieldVariable variable =
        *std::ranges::find_if(known, [&](FieldVariable one) { return item.is(name_of(one)); });
    if (chooses(chosen, variable)) item.fail(fmt::format("names {} twice", name_of(variable)));
    chosen.push_back(variable);
  }
  if (chosen.empty()) value.fail("must name at least one variable, as in [u, v]");
  std::ranges::sort(chosen);
  return chosen;
}

FieldOutput read(const Section& keys, const Grid& grid, FieldOutput output,
                 const FieldVariables& known) {
  if (const auto format = keys.find("format")) output.format = format->choice(formats);
  if (const auto variables = keys.find("variables")) {
    output.variables = read_variables(*variables, known);
  }
  if (const auto coarsen = keys.find("coarsen")) {
    output.coarsen =
        static_cast<int>(coarsen->integer(1, std::max(grid.x.cells(), grid.y.cells())));
  }
  return output;
}

}  // namespace

FieldOutput read_field_output(const Section& keys, const Grid& grid) {
  return read(keys, grid, {}, {u, v, pressure, vorticity, solid, dye});
}

FieldOutput read_mean_fields(const Value& value, const Grid& grid) {
  const FieldVariables all{u,     v,     pressure,     vorticity,     solid,
                           u_rms, v_rms, pressure_rms, vorticity_rms, uv};
  return read(Section(value, {"format", "variables", "coarsen"}), grid, {.variables = all}, all);
}

}  // namespace eddyline
