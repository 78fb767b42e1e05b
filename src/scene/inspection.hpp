// What a scene says, in the words in which it says it, for forms that edit it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace eddyline {

struct Parameter {
  std::string name;
  std::string text;
  double value = 0;
};

/// In the order of the file.
std::vector<Parameter> parameters_of(const Scene& scene);

/// The text of the scalar at a dotted path, or a list or a map as one line of YAML.
std::optional<std::string> text_at(const Scene& scene, std::string_view path);

/// Any text as a YAML scalar that reads back as itself, also inside brackets.
std::string as_yaml_scalar(std::string_view text);

}  // namespace eddyline
