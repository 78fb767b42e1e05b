#include "scene/stage.hpp"

#include <fmt/format.h>

#include <utility>

#include "expression/spelling.hpp"
#include "scene/read/sections.hpp"
#include "scene/yaml/node.hpp"

namespace eddyline {
namespace {

void take(Setup setup, SceneReading reading, SceneStage& stage) {
  stage.setup = std::make_shared<const Setup>(std::move(setup));
  stage.parameters = std::move(reading.parameters);
  stage.uses = std::move(reading.uses);
  stage.tables = std::move(reading.tables);
  stage.defaults = reading.defaults;
  stage.body_length = reading.body_length;
  stage.warnings = std::move(reading.warnings);
}

/// Lines stay where they were at the start.
void check_lines(const Setup& setup, const Node& domain) {
  const auto [low, high] = setup.flow.grid.bounds();
  for (const Line& line : setup.lines) {
    for (const Point end : {line.from, line.to}) {
      if (end.x >= low.x && end.x <= high.x && end.y >= low.y && end.y <= high.y) continue;
      domain.key_location.fail(
          fmt::format("domain no longer holds the line {}", in_quotes(line.name)));
    }
  }
}

void give_scale(Node& root, const char* key, double scale) {
  if (root.entry("reference") == nullptr) {
    const auto after_fluid = root.entry("fluid") - root.children.data() + 1;
    root.children.insert(root.children.begin() + after_fluid, map_node("reference"));
  }
  Node& reference = *root.entry("reference");
  if (reference.entry(key) == nullptr) reference.put(number_node(key, scale));
}

}  // namespace

SceneStage start_stage(const Node& root, std::shared_ptr<ShapeLibrary> library) {
  SceneStage stage{.library = std::move(library)};
  SceneReading reading{.library = stage.library.get()};
  Setup setup = read_setup(root, reading);
  take(std::move(setup), std::move(reading), stage);
  stage.starting_parameters = stage.parameters;
  stage.document = make_node(Node::Kind::map, "", "", root.location);
  for (const Node& section : root.children) {
    if (lower_case(section.key) != "events") stage.document.children.push_back(section);
  }
  return stage;
}

void reread(SceneStage& stage) {
  SceneReading reading{
      .defaults = stage.defaults, .earlier = stage.setup.get(), .library = stage.library.get()};
  Setup setup = read_setup(stage.document, reading);
  check_lines(setup, *stage.document.entry("domain"));
  take(std::move(setup), std::move(reading), stage);
}

Node with_reference(const SceneStage& stage, const Reference& wanted,
                    const std::optional<Reference>& before) {
  Node root = stage.document;
  const Reference defaults = default_reference(stage.setup->flow, stage.body_length, before);
  if (defaults.length != wanted.length) give_scale(root, "length", wanted.length);
  if (wanted.velocity && defaults.velocity != wanted.velocity) {
    give_scale(root, "velocity", *wanted.velocity);
  }
  return root;
}

}  // namespace eddyline
