#include "output/readers.hpp"

#include <png.h>
#include <zip.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>

namespace eddyline {
namespace {

namespace fs = std::filesystem;

void require(bool holds, const std::string& fault) {
  if (!holds) throw std::runtime_error(fault);
}

std::string between(const std::string& text, const std::string& opening, char closing) {
  require(text.find(opening) != std::string::npos, "no " + opening + " in " + text);
  const std::size_t begin = text.find(opening) + opening.size();
  return text.substr(begin, text.find(closing, begin) - begin);
}

template <class Real>
std::vector<double> values_of(std::string_view data, std::size_t count) {
  require(data.size() == count * sizeof(Real), "an array's data does not match its shape");
  std::vector<Real> values(count);
  std::memcpy(values.data(), data.data(), data.size());
  return {values.begin(), values.end()};
}

NpyArray parse_npy(const std::string& bytes) {
  require(bytes.starts_with(std::string("\x93NUMPY\x01\x00", 8)), "not .npy version 1.0");
  const std::size_t start =
      10 + static_cast<unsigned char>(bytes[8]) + 256 * static_cast<unsigned char>(bytes[9]);
  require(start % 64 == 0 && bytes[start - 1] == '\n', "an .npy header is not padded");
  const std::string header = bytes.substr(10, start - 10);
  require(between(header, "'fortran_order': ", ',') == "False", "not row after row");

  NpyArray array{.type = between(header, "'descr': '", '\'')};
  std::istringstream shape(between(header, "'shape': (", ')'));
  std::size_t count = 1;
  for (std::string length; std::getline(shape, length, ',');) {
    count *= array.shape.emplace_back(std::stoul(length));
  }
  const std::string_view data = std::string_view(bytes).substr(start);
  array.values =
      array.type == "<f4" ? values_of<float>(data, count) : values_of<double>(data, count);
  return array;
}

}  // namespace

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "eddyline-test-XXXXXX";
  require(mkdtemp(name.data()) != nullptr, "cannot make " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string read_text(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  require(file.good(), "cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void write_text(const fs::path& path, std::string_view text) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  require((std::ofstream(path, std::ios::binary) << text).good(), "cannot write " + path.string());
}

std::set<std::string> files_below(const fs::path& folder) {
  std::set<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_directory()) files.insert(entry.path().lexically_relative(folder));
  }
  return files;
}

std::vector<std::string> Csv::texts(std::string_view column) const {
  const auto index = static_cast<std::size_t>(std::ranges::find(header, column) - header.begin());
  std::vector<std::string> texts(rows.size());
  std::ranges::transform(rows, texts.begin(), [&](const auto& row) { return row.at(index); });
  return texts;
}

std::vector<double> Csv::numbers(std::string_view column) const {
  std::vector<double> numbers;
  for (const std::string& text : texts(column)) {
    char* end = nullptr;
    numbers.push_back(std::strtod(text.c_str(), &end));
    require(!text.empty() && *end == '\0', "'" + text + "' is not a number");
  }
  return numbers;
}

Csv read_csv(const fs::path& path) {
  const std::string text = read_text(path);
  require(text.ends_with('\n'), path.string() + " ends within a row");
  Csv csv;
  std::vector<std::string> row(1);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      if (!quoted && at > 0 && text[at - 1] == '"') row.back() += '"';
      quoted = !quoted;
    } else if (quoted || (letter != ',' && letter != '\n')) {
      row.back() += letter;
    } else if (letter == ',') {
      row.emplace_back();
    } else {
      (csv.header.empty() ? csv.header : csv.rows.emplace_back()) = row;
      require(row.size() == csv.header.size(), path.string() + " has a row of the wrong length");
      row = {""};
    }
  }
  return csv;
}

Image read_png(const fs::path& path) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  require(png_image_begin_read_from_file(&png, path.c_str()) != 0, "cannot open " + path.string());
  png.format = PNG_FORMAT_RGBA;
  const auto pixels = std::make_shared<std::vector<Rgba>>(std::size_t{png.width} * png.height);
  png_image_finish_read(&png, nullptr, pixels->data(), 0, nullptr);
  require(png.warning_or_error == 0, std::data(png.message));
  return {{static_cast<int>(png.width), static_cast<int>(png.height)}, *pixels, pixels};
}

std::map<std::string, NpyArray> read_npz(const fs::path& path) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(path.c_str(), ZIP_RDONLY | ZIP_CHECKCONS, nullptr), zip_discard);
  require(zip != nullptr, "cannot open " + path.string());
  std::map<std::string, NpyArray> arrays;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
    zip_stat_t entry;
    zip_stat_index(zip.get(), index, 0, &entry);
    std::string bytes(entry.size, '\0');
    zip_file_t* file = zip_fopen_index(zip.get(), index, 0);
    const zip_int64_t read = zip_fread(file, bytes.data(), bytes.size());
    require(zip_fclose(file) == 0 && read == std::ssize(bytes), "cannot read " + path.string());
    require(fs::path(entry.name).extension() == ".npy", "an entry is not an array");
    arrays[fs::path(entry.name).stem()] = parse_npy(bytes);
  }
  return arrays;
}

}  // namespace eddyline
