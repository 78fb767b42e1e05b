// A scene's text as a person would leave it after one edit.
#pragma once

#include <string>
#include <string_view>

namespace eddyline {

/// Throws if the text lacks `before`.
inline std::string replaced(std::string_view text, std::string_view before,
                            std::string_view after) {
  return std::string(text).replace(text.find(before), before.size(), after);
}

}  // namespace eddyline
