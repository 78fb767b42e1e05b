// Reads back what Eddyline writes, with none of the code that wrote it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "render/image.hpp"

namespace eddyline {

/// A fresh folder that is removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// The readers throw if the file is missing or malformed.
std::string read_text(const std::filesystem::path& path);
/// Makes the folders on the way too.
void write_text(const std::filesystem::path& path, std::string_view text);
/// The relative paths of all files below a folder.
std::set<std::string> files_below(const std::filesystem::path& folder);

struct Csv {
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  [[nodiscard]] std::vector<std::string> texts(std::string_view column) const;
  [[nodiscard]] std::vector<double> numbers(std::string_view column) const;
};

Csv read_csv(const std::filesystem::path& path);

/// Through libpng.
Image read_png(const std::filesystem::path& path);

struct NpyArray {
  std::string type;
  std::vector<std::size_t> shape;
  std::vector<double> values;

  [[nodiscard]] double at(std::size_t row, std::size_t column) const {
    return values.at(row * shape.at(1) + column);
  }
};

std::map<std::string, NpyArray> read_npz(const std::filesystem::path& path);

}  // namespace eddyline
