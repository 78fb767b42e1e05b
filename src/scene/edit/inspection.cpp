#include "scene/edit/inspection.hpp"

#include "scene/read/bodies/bodies.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/units/units.hpp"
#include "scene/yaml/key_path.hpp"
#include "scene/yaml/layout.hpp"

namespace eddyline {

std::vector<Parameter> parameters_of(const Scene& scene) {
  const Node* section = scene.document->entry("parameters");
  if (section == nullptr) return {};
  SceneReading reading;
  Setup unused;
  read_parameters(Value(*section, "parameters", reading), unused);
  std::vector<Parameter> parameters;
  parameters.reserve(section->children.size());
  for (const Node& entry : section->children) {
    parameters.push_back({entry.key, entry.text, reading.parameters.at(entry.key)});
  }
  return parameters;
}

std::optional<std::string> text_at(const Scene& scene, std::string_view path) {
  const Trail trail = follow(*scene.document, path);
  if (!trail.rest.empty()) return std::nullopt;
  const Node* node = scene.document.get();
  for (const std::size_t step : trail.steps) node = &node->children[step];
  if (node->kind == Node::Kind::null) return std::nullopt;
  return node->kind == Node::Kind::scalar ? node->text : one_line(*node);
}

BodyForm form_of(const Scene& scene, std::string_view body) {
  const Node* bodies = scene.document->entry("bodies");
  const auto index = bodies != nullptr ? find_item(*bodies, body) : std::nullopt;
  if (!index) return {};
  return {shape_key_in(bodies->children[*index]), resizing_of(bodies->children[*index])};
}

std::optional<double> number_at(const Scene& scene, std::string_view path) {
  const std::optional<std::string> text = text_at(scene, path);
  if (!text) return std::nullopt;
  if (const std::optional<Measure> measure = measure_in(*text)) return measure->value;
  Scope::Parameters values;
  for (const Parameter& parameter : parameters_of(scene)) values[parameter.name] = parameter.value;
  try {
    return Expression::parse(*text, {false, false, &values}).constant();
  } catch (const ExpressionError&) {
    return std::nullopt;
  }
}

}  // namespace eddyline
