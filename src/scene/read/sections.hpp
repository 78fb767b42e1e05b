// The top-level keys of a scene. Each has a reader, which fills its part of the Setup and may
// rely on the parts before it; sections.cpp lists them in that order. The reader of an absent key
// gets a null, and sets the defaults. A key that depends in part on later ones has a second reader.
#pragma once

#include <string_view>
#include <vector>

#include "scene/read/value.hpp"
#include "setup/dye_setup.hpp"
#include "setup/setup.hpp"

namespace eddyline {

/// All but `events`. Throws InputError.
Setup read_setup(const Node& root, SceneReading& reading);

std::vector<std::string_view> top_level_keys();
bool counts_only_at_start(std::string_view top_level_key);

void read_parameters(const Value& value, Setup& setup);
void read_tables(const Value& value, Setup& setup);
void read_domain(const Value& value, Setup& setup);
void read_stream(const Value& value, Setup& setup);
void read_boundaries(const Value& value, Setup& setup);
void read_bodies(const Value& value, Setup& setup);
void spread_flow_rates(const Value& boundaries, Setup& setup);
void read_zones(const Value& value, Setup& setup);
void read_reference(const Value& value, Setup& setup);
void read_fluid(const Value& value, Setup& setup);
void read_viscosity(const Value& value, Setup& setup);
void read_initial(const Value& value, Setup& setup);
void read_forcing(const Value& value, Setup& setup);
void read_heat(const Value& value, Setup& setup);
void read_gravity(const Value& value, Setup& setup);
void read_scalars(const Value& value, Setup& setup);
void read_dye(const Value& value, Setup& setup);
void read_time(const Value& value, Setup& setup);
void read_solver(const Value& value, Setup& setup);
void read_turbulence(const Value& value, Setup& setup);
void read_statistics(const Value& value, Setup& setup);
void read_probes(const Value& value, Setup& setup);
void read_lines(const Value& value, Setup& setup);
void read_results(const Value& value, Setup& setup);
void read_output(const Value& value, Setup& setup);

/// The length and velocity that hold where `reference` gives none. After an event the length stays
/// as it was `before`, and so does the velocity if the boundaries give none.
Reference default_reference(const FlowSetup& flow, std::optional<double> body_length,
                            const std::optional<Reference>& before);

/// Refuses what cannot revolve about the axis, and makes that a boundary. It needs the whole flow.
void fit_to_axis(const Value& scene, Setup& setup);

/// As read_reference, with the defaults that the reading has.
void read_reference_keys(const Value& value, Setup& setup);

/// Warns if `time.step` is too long to be stable. It needs the whole flow.
void check_fixed_step(const Value& step, const Setup& setup);

/// "#rgb", "#rrggbb" or a name. A complaint also offers `other_words`, which the caller reads.
Color read_color(const Value& value, std::initializer_list<std::string_view> other_words = {});

/// `solver.dye`.
void read_dye_solver(const Value& value, DyeSetup& dye);

}  // namespace eddyline
