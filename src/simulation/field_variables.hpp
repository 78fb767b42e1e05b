// What a file of fields may hold, and the formats that it may have.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace eddyline {

enum class FieldFormat : std::uint8_t { npz, vtk, hdf5 };

/// Those after `dye` exist only for a flow that is averaged over time.
enum class FieldVariable : std::uint8_t {
  u,
  v,
  pressure,
  vorticity,
  solid,
  dye,
  u_rms,
  v_rms,
  pressure_rms,
  vorticity_rms,
  uv,  ///< The mean of u'·v'.
};

/// In the order above, and none twice.
using FieldVariables = std::vector<FieldVariable>;

/// In scenes and in files.
constexpr std::string_view name_of(FieldVariable variable) {
  constexpr std::array<std::string_view, 11> names{
      "u", "v", "p", "vorticity", "solid", "dye", "u_rms", "v_rms", "p_rms", "vorticity_rms", "uv"};
  return names.at(static_cast<std::size_t>(variable));
}

/// Those of a snapshot, which a file holds unless the scene chooses.
inline FieldVariables flow_variables() {
  return {FieldVariable::u, FieldVariable::v, FieldVariable::pressure, FieldVariable::vorticity,
          FieldVariable::solid};
}

inline bool chooses(const FieldVariables& variables, FieldVariable one) {
  return std::ranges::find(variables, one) != variables.end();
}

}  // namespace eddyline
