// The smallest valid scene, to which tests add lines or overrides.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace eddyline {

/// `more` starts on line 4.
inline std::string small_scene(const std::string& more = "") {
  return "domain: {x: [0, 4], y: [0, 2], cells: [40, 20]}\n"
         "fluid: {viscosity: 0.01}\n"
         "time: {end: 1}\n" +
         more;
}

inline Scene read_small(const std::string& more, const std::vector<std::string>& overrides = {}) {
  return parse_scene(small_scene(more), "s.yaml", overrides);
}

/// The message with which a scene is refused.
inline std::string refusal(const std::string& text,
                           const std::vector<std::string>& overrides = {}) {
  try {
    parse_scene(text, "s.yaml", overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace eddyline
