#include "scene/file_text.hpp"

#include <fstream>
#include <vector>

namespace eddyline {

std::optional<std::string> read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::vector<char> block(1 << 16);
  while (file && text.size() <= largest_file) {
    file.read(block.data(), std::ssize(block));
    text.append(block.data(), file.gcount());
  }
  if (!file.is_open() || file.bad()) return std::nullopt;
  return text;
}

}  // namespace eddyline
