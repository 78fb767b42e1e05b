// Random damage to a file.
#pragma once

#include <array>
#include <random>
#include <string>

namespace eddyline {

inline std::string mutated(std::string text, std::mt19937& random) {
  constexpr std::array insertions{"0",  "-",   ".",     ",", " ", "\n",
                                  "\"", "e29", "e-300", "9", "z", "%"};
  for (auto edits = 1 + random() % 3; edits > 0 && !text.empty(); --edits) {
    const std::size_t at = random() % text.size();
    const std::size_t span = 1 + random() % 12;
    switch (random() % 5) {
      case 0:
        text.erase(at, span);
        break;
      case 1:
        text[at] = static_cast<char>(random());
        break;
      case 2:
        text.insert(random() % text.size(), text.substr(at, span));
        break;
      default:
        text.insert(at, insertions[random() % insertions.size()]);
    }
  }
  return text;
}

}  // namespace eddyline
