#include "scene/read/sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "expression/spelling.hpp"
#include "scene/read/names.hpp"
#include "scene/read/varying.hpp"

namespace eddyline {
namespace {

constexpr int format_version = 1;

struct TopLevelKey {
  std::string_view word;
  void (*read)(const Value&, Setup&);
  bool required = false;
};

/// They count only at the start of a run, as does `solver.precision`.
constexpr std::array<std::string_view, 6> starting_keys{"version", "initial", "statistics",
                                                        "lines",   "output",  "events"};

void read_grid(const Value& domain, Setup& setup) {
  read_domain(domain, setup);
  domain.reading().is_axisymmetric = setup.flow.grid.axisymmetric;
}

constexpr auto sections = std::to_array<TopLevelKey>({
    {"parameters", read_parameters}, {"tables", read_tables},
    {"domain", read_grid, true},     {"stream", read_stream},
    {"time", read_time, true},       {"boundaries", read_boundaries},
    {"bodies", read_bodies},         {"boundaries", spread_flow_rates},
    {"zones", read_zones},           {"reference", read_reference},
    {"fluid", read_fluid, true},     {"initial", read_initial},
    {"forcing", read_forcing},       {"heat", read_heat},
    {"gravity", read_gravity},       {"scalars", read_scalars},
    {"fluid", read_viscosity},       {"dye", read_dye},
    {"solver", read_solver},         {"turbulence", read_turbulence},
    {"statistics", read_statistics}, {"probes", read_probes},
    {"lines", read_lines},           {"results", read_results},
    {"output", read_output},
});

/// It comes before any other check, since a newer scene is likely to have keys unknown here.
void check_version(const Value& scene) {
  const Node* node = scene.node().entry("version");
  if (node == nullptr) return;
  const Value value = scene.child(*node, "version");
  const auto version = value.integer(1, std::numeric_limits<int>::max());
  if (version > format_version) {
    value.fail(fmt::format("{} needs a newer Eddyline; this one reads scenes of version {}",
                           version, format_version));
  }
}

std::string read_one_line(const Value& value) {
  std::string line = value.text();
  if (line.ends_with('\n')) line.pop_back();  // as after "name: >"
  if (!is_printable(line))
    value.fail("must be one line of UTF-8 text; save the file as UTF-8 if it is not");
  return line;
}

void keep_what_counts_at_the_start(const Setup& earlier, Setup& setup) {
  setup.flow.initial = earlier.flow.initial;
  setup.statistics_from = earlier.statistics_from;

  setup.lines = earlier.lines;
  setup.frames = earlier.frames;
  setup.fields = earlier.fields;
  setup.mean_fields = earlier.mean_fields;
  setup.table_interval = earlier.table_interval;
}

}  // namespace

bool counts_only_at_start(std::string_view top_level_key) {
  return std::ranges::find(starting_keys, lower_case(top_level_key)) != starting_keys.end();
}

std::vector<std::string_view> top_level_keys() {
  std::vector<std::string_view> keys{"version", "name", "description", "events"};
  for (const TopLevelKey& section : sections) {
    if (std::ranges::find(keys, section.word) == keys.end()) keys.push_back(section.word);
  }
  return keys;
}

Setup read_setup(const Node& root, SceneReading& reading) {
  const Value scene(root, "", reading);
  reading.root = &root;
  check_version(scene);
  const Section keys(scene, top_level_keys());

  Setup setup;
  if (const auto name = keys.find("name")) setup.name = read_one_line(*name);
  if (const auto text = keys.find("description")) setup.description = read_one_line(*text);
  const Node absent = make_node(Node::Kind::null, "", "", root.location);
  for (const auto& [key, read, required] : sections) {
    if (reading.earlier != nullptr && counts_only_at_start(key)) continue;
    read(required ? keys[key] : keys.find(key).value_or(scene.child(absent, key)), setup);
  }
  if (reading.earlier != nullptr) keep_what_counts_at_the_start(*reading.earlier, setup);
  setup.is_in_si = reading.is_in_si || (reading.earlier != nullptr && reading.earlier->is_in_si);
  if (reading.is_trial) return setup;
  check_table_calls(reading, setup.flow);
  if (setup.flow.grid.axisymmetric) fit_to_axis(scene, setup);
  if (const Value time = keys["time"]; setup.flow.time.step) {
    check_fixed_step(time.child(*time.node().entry("step"), "step"), setup);
  }
  return setup;
}

}  // namespace eddyline
