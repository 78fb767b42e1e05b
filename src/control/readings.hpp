// What a program reads from steered flows: loads, probes, fields and pictures.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "control/ensemble.hpp"
#include "output/coefficients.hpp"
#include "render/image.hpp"

namespace eddyline {

// These write a row, which has no numbers if the flow has a fault. They throw InputError if there
// is no such body or probe.

/// Of the last step, or the mean over the last stride. Coefficients need a reference velocity.
void read_loads(const SteeredFlow& flow, std::string_view body, bool is_mean,
                std::span<double> row);
/// u, v, p, the vorticity and each scalar.
void read_probe(const SteeredFlow& flow, std::string_view probe, std::span<double> row);
/// One of those, at each probe.
void read_all_probes(const SteeredFlow& flow, std::size_t column, std::span<double> row);

/// Floats or doubles of one shape for each member, with no padding, where the flows are.
struct FieldStack {
  std::shared_ptr<void> memory;
  Extent extent;
  std::size_t value_bytes = 0;
};

/// A variable of field files, at the cells' centres. Throws InputError if there is none by that
/// name, or the members' grids differ.
FieldStack stack_field(Ensemble& flows, std::string_view name);

using StatePart = std::function<PitchedRows(const StateRows&)>;
/// A copy of the solver's own values, and its way back.
FieldStack stack_state(Ensemble& flows, const StatePart& part);
void unstack_state(Ensemble& flows, const StatePart& part, const FieldStack& stack);

std::size_t value_bytes_of(const Setup& setup);

/// `keys` is a YAML map of what a sequence of frames takes. Throws InputError.
Image draw_picture(const SteeredFlow& flow, std::string_view keys);

}  // namespace eddyline
