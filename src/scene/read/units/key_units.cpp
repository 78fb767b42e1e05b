#include "scene/read/units/key_units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "expression/spelling.hpp"

namespace eddyline {
namespace {

namespace measures {

struct Kind {
  std::string_view name;
  std::string_view unit;
  /// About an axis, for what a plane flow has for each metre of its span.
  std::string_view whole_unit;
};

constexpr Kind anything{};
constexpr Kind plain{"a plain number", ""};
constexpr Kind length{"a length", "m"};
constexpr Kind area{"an area", "m^2"};
constexpr Kind time{"a time", "s"};
constexpr Kind rate{"a rate", "1/s"};
constexpr Kind angle{"an angle", "deg"};
constexpr Kind spin{"an angular speed", "deg/s"};
constexpr Kind speed{"a speed", "m/s"};
constexpr Kind acceleration{"an acceleration", "m/s^2"};
constexpr Kind pressure{"a pressure", "Pa"};
constexpr Kind density{"a density", "kg/m^3"};
constexpr Kind diffusivity{"a kinematic viscosity or a diffusivity", "m^2/s"};
constexpr Kind dynamic_viscosity{"a dynamic viscosity", "Pa*s"};
constexpr Kind temperature{"a temperature", "degC"};
constexpr Kind conductivity{"a thermal conductivity", "W/(m*K)"};
constexpr Kind heat_capacity{"a specific heat capacity", "J/(kg*K)"};
constexpr Kind expansion{"a coefficient of expansion", "1/K"};
constexpr Kind heat_flux{"a heat flux", "W/m^2"};
constexpr Kind transfer{"a heat transfer coefficient", "W/(m^2*K)"};
constexpr Kind body_force{"a force on unit volume", "N/m^3"};
constexpr Kind loss{"a loss per length", "1/m"};
constexpr Kind power{"a power", "W/m", "W"};
constexpr Kind flow_rate{"a flow rate", "m^2/s", "m^3/s"};
constexpr Kind mass{"a mass", "kg/m", "kg"};
constexpr Kind force{"a force", "N/m", "N"};
constexpr Kind stiffness{"a stiffness", "N/m^2", "N/m"};
constexpr Kind damping{"a damping", "N*s/m^2", "N*s/m"};
constexpr Kind inertia{"a moment of inertia", "kg*m", "kg*m^2"};
constexpr Kind moment{"a moment", "N*m/m", "N*m"};
/// The angle in their equation is in radians, so "/rad" must not scale them.
constexpr Kind torsional_damping{"a torsional damping", "N*m*s/m", "N*m*s"};

/// What a unit of the wrong kind is called.
constexpr std::array named{
    length,      area,         time,          rate,      angle,       spin,
    speed,       acceleration, pressure,      density,   diffusivity, dynamic_viscosity,
    temperature, conductivity, heat_capacity, heat_flux, transfer};

struct Rule {
  std::string_view sections;  ///< Each list has a space after every word.
  std::string_view endings;   ///< Of the path; with none, any will do.
  Kind kind;
};

constexpr std::string_view shaped = "bodies dye zones ";

/// The first that fits counts. A key that none fits is a plain number.
constexpr auto rules = std::to_array<Rule>({
    {"parameters results ", "", anything},
    {"domain ", "x y cell_size ", length},
    {"stream ", "speed ", speed},
    {"stream reference ", "angle ", angle},
    {"time ", "end step ", time},
    {"fluid reference ", "viscosity ", diffusivity},
    {"fluid ", "dynamic_viscosity ", dynamic_viscosity},
    {"fluid heat ", "density ", density},
    {"fluid heat ", "conductivity ", conductivity},
    {"fluid heat ", "heat_capacity ", heat_capacity},
    {"fluid ", "expansion ", expansion},
    {"fluid ", "temperature ", temperature},
    {"reference initial ", "length ", length},
    {"reference initial boundaries events ", "velocity u v w amplitude ", speed},
    {"reference boundaries ", "pressure p ", pressure},
    {"boundaries ", "from to roughness turbulence.length ", length},
    {"boundaries ", "flow_rate ", flow_rate},
    {"forcing ", "drag ", rate},
    {"forcing gravity ", "", acceleration},
    {"heat ", "flux ", heat_flux},
    {"heat ", "transfer ", transfer},
    {"heat ", "power ", power},
    {"heat ", "", temperature},
    {"scalars ", "diffusivity ", diffusivity},
    {"scalars ", "transfer ", speed},
    {"scalars ", "solid.conductivity solid.capacity ", plain},
    {"scalars ", "", anything},
    {"zones ", "permeability ", area},
    {"zones ", "inertial_loss ", loss},
    {"zones ", "force ", body_force},
    {shaped, "mount.angle.velocity ", spin},
    {shaped, "mount.angle.stiffness mount.angle.load ", moment},
    {shaped, "mount.angle.damping ", torsional_damping},
    {shaped, "velocity normal tangential w ", speed},
    {shaped, "stiffness ", stiffness},
    {shaped, "damping ", damping},
    {shaped, "load ", force},
    {shaped, "mass ", mass},
    {shaped, "inertia ", inertia},
    {shaped, "angle angle_of_attack ", angle},
    // These two are in the units of the file.
    {shaped, "stl.x stl.y stl.z dxf.gap ", plain},
    {shaped,
     "center radius radii size points plate.from to thickness leading_edge chord x y scale pivot "
     "offset step roughness ",
     length},
    {"probes ", "", length},
    {"lines ", "from to ", length},
    {"output ", "grid.every ", plain},
    {"output ", "x y spacing length ", length},
    {"output ", "range levels ", anything},
    {"output dye statistics events ", "every from until t trail ", time},
    {"solver ", "fade ", rate},
    {"events ", "at to radius ", length},
    {"events ", "angle ", angle},
    {"events ", "", anything},
});

template <class Test>
bool any_word(std::string_view words, const Test& test) {
  for (; !words.empty(); words.remove_prefix(words.find(' ') + 1)) {
    if (test(words.substr(0, words.find(' ')))) return true;
  }
  return false;
}

Kind kind_at(const std::string& path) {
  const std::string section = path.substr(0, path.find('.'));
  const auto is_section = [&](std::string_view word) { return word == section; };
  const auto ends_path = [&](std::string_view word) {
    return path.ends_with(fmt::format(".{}", word));
  };
  const auto* const rule = std::ranges::find_if(rules, [&](const Rule& one) {
    return any_word(one.sections, is_section) &&
           (one.endings.empty() || any_word(one.endings, ends_path));
  });
  return rule != rules.end() ? rule->kind : plain;
}

}  // namespace measures

}  // namespace

std::optional<std::string> mismatch_at(std::string_view path, const Dimension& dimension,
                                       std::optional<bool> is_axisymmetric) {
  // A value that is read apart from its scene has been checked there.
  if (path.empty()) return std::nullopt;
  const measures::Kind kind = measures::kind_at(lower_case(path));
  const bool is_per_span = !kind.whole_unit.empty();
  const std::string_view unit =
      is_per_span && is_axisymmetric == true ? kind.whole_unit : kind.unit;
  if (kind.name.empty() || dimension == dimension_of(unit)) return std::nullopt;
  if (is_per_span && !is_axisymmetric.has_value() && dimension == dimension_of(kind.whole_unit))
    return std::nullopt;
  if (unit.empty()) return "must be a plain number, with no unit";
  if (is_per_span && is_axisymmetric != true) {
    return fmt::format(
        "must be {} for each metre of span, as in {}, since the flow is plane; divide by the "
        "depth",
        kind.name, unit);
  }
  const auto* const given = std::ranges::find_if(measures::named, [&](const measures::Kind& one) {
    return dimension_of(one.unit) == dimension;
  });
  const bool is_other_viscosity = given != measures::named.end() && path == "fluid.viscosity" &&
                                  given->unit == measures::dynamic_viscosity.unit;
  return fmt::format("must be {}, as in {}{}{}", kind.name, unit,
                     given != measures::named.end() ? fmt::format(", not {}", given->name) : "",
                     is_other_viscosity ? "; give that as fluid.dynamic_viscosity" : "");
}

}  // namespace eddyline
