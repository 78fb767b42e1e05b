#include "scene/inspection.hpp"

#include "scene/key_path.hpp"
#include "scene/sections.hpp"
#include "scene/yaml_layout.hpp"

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

std::string as_yaml_scalar(std::string_view text) {
  return scalar_text(text);
}

}  // namespace eddyline
