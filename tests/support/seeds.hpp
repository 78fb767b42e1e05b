// Which seeds a test of random cases tries.
#pragma once

#include <cstdlib>
#include <string>
#include <utility>

namespace eddyline {

/// The first and how many: so many from 0, unless that variable is set to FIRST:COUNT.
inline std::pair<int, int> seeds_to_try(const char* variable, int usual) {
  const char* asked = std::getenv(variable);
  if (asked == nullptr) return {0, usual};
  const std::string range = asked;
  return {std::stoi(range), std::stoi(range.substr(range.find(':') + 1))};
}

}  // namespace eddyline
