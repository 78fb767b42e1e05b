// Writes NumPy archives, and reads them, also if NumPy has saved them again, compressed or not.

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "output/fields/field_file.hpp"
#include "output/fields/field_reader.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

using namespace std::string_view_literals;

static_assert(std::endian::native == std::endian::little, "the type codes below say so");
constexpr std::string_view float32 = "<f4";
constexpr std::string_view float64 = "<f8";

/// What precedes the data in version 1.0 of the .npy format.
std::string npy_header(std::string_view type, std::string_view shape) {
  constexpr std::string_view magic = "\x93NUMPY\x01\x00"sv;
  constexpr std::size_t alignment = 64;
  std::string description =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
  const std::size_t unpadded = magic.size() + 2 + description.size() + 1;
  description.append((alignment - unpadded % alignment) % alignment, ' ') += '\n';
  return std::string(magic) + static_cast<char>(description.size() % 256) +
         static_cast<char>(description.size() / 256) + description;
}

/// Why zip_open() has failed.
std::string reason_for(int code) {
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  std::string reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  return reason;
}

zip_buffer_fragment_t fragment_of(std::span<const std::byte> bytes) {
  // libzip only reads a fragment, but its type does not say so.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
  void* data = const_cast<std::byte*>(bytes.data());
  return {static_cast<zip_uint8_t*>(data), bytes.size()};
}

/// libzip writes nothing before close(), and cleans up if that fails. Its own temporary names vary
/// with its version, so it is given an unfinished name to base them on.
class ZipFile {
 public:
  explicit ZipFile(std::filesystem::path path) : path_(std::move(path)) {
    int code = 0;
    zip_.reset(zip_open(unfinished_name(path_).c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code));
    if (!zip_) fail_to_write(path_, reason_for(code));
  }

  /// `data` is not copied, and must last until close().
  void add(const std::string& name, std::string header, std::span<const std::byte> data) {
    const std::span<const char> kept = headers_.emplace_back(std::move(header));
    const std::array fragments{fragment_of(std::as_bytes(kept)), fragment_of(data)};
    zip_source_t* source =
        zip_source_buffer_fragment(zip_.get(), fragments.data(), fragments.size(), 0);
    require(source != nullptr);
    const zip_int64_t index = zip_file_add(zip_.get(), (name + ".npy").c_str(), source, 0);
    if (index < 0) zip_source_free(source);
    require(index >= 0);
    // Deflate would take many times as long, and gains little on floating-point data.
    require(zip_set_file_compression(zip_.get(), index, ZIP_CM_STORE, 0) == 0);
    constexpr zip_uint16_t first_of_january_1980 = (1U << 5U) | 1U;
    require(zip_file_set_dostime(zip_.get(), index, 0, first_of_january_1980, 0) == 0);
  }

  void close() {
    require(zip_close(zip_.get()) == 0);
    std::ignore = zip_.release();  // zip_close has freed it
    publish(path_);
  }

 private:
  void require(bool succeeded) const {
    if (!succeeded) fail_to_write(path_, zip_strerror(zip_.get()));
  }

  std::filesystem::path path_;
  std::deque<std::string> headers_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

/// One .npy file of the archive, which is read from start to end.
class Member {
 public:
  Member(zip_t* zip, zip_int64_t index, std::string name)
      : name_(std::move(name)), file_(zip_fopen_index(zip, index, 0), zip_fclose) {
    if (!file_) fail(zip_strerror(zip));
  }

  ArchiveEntry read(std::size_t most_bytes) {
    const std::string header = read_header();
    const std::string_view code = after(header, "'descr': ");
    const bool is_single = code.starts_with("'<f4'");
    if (!is_single && !code.starts_with("'<f8'")) fail("it is not of float32 or float64");
    if (!after(header, "'fortran_order': ").starts_with("False")) fail("it is in Fortran order");

    const ElementType type = is_single ? ElementType::float32 : ElementType::float64;
    std::vector<std::size_t> shape = shape_in(after(header, "'shape': ("));
    auto bytes = static_cast<double>(size_of(type));  // which cannot overflow
    for (const std::size_t length : shape) bytes *= static_cast<double>(length);
    if (!(bytes <= static_cast<double>(most_bytes))) fail("it is too large for the scene's grid");

    ArchiveEntry entry = ArchiveEntry::blank(type, std::move(shape));
    fill(entry.bytes);
    std::byte more{};  // libzip compares the checksum only when it meets the end
    if (take({&more, 1}) != 0) fail("it is longer than its header says");
    return entry;
  }

 private:
  [[noreturn]] void fail(std::string_view reason) const {
    throw InputError(fmt::format("cannot read its array '{}': {}", name_, reason));
  }

  std::size_t take(std::span<std::byte> bytes) {
    const zip_int64_t count = zip_fread(file_.get(), bytes.data(), bytes.size());
    if (count < 0) fail(zip_file_strerror(file_.get()));
    return count;
  }

  void fill(std::span<std::byte> bytes) {
    if (take(bytes) != bytes.size()) fail("it is cut short");
  }

  std::string read_text(std::size_t length) {
    std::string text(length, '\0');
    fill(std::as_writable_bytes(std::span(text)));
    return text;
  }

  /// NumPy writes a later version than 1 only for types with names.
  std::string read_header() {
    const std::string start = read_text(10);
    if (!start.starts_with("\x93NUMPY\x01")) fail("it is not in version 1 of NumPy's format");
    return read_text(static_cast<unsigned char>(start[8]) +
                     256 * static_cast<unsigned char>(start[9]));
  }

  [[nodiscard]] std::string_view after(std::string_view header, std::string_view key) const {
    const std::size_t place = header.find(key);
    if (place == std::string_view::npos) fail("its header is damaged");
    return header.substr(place + key.size());
  }

  [[nodiscard]] std::vector<std::size_t> shape_in(std::string_view text) const {
    std::vector<std::size_t> shape;
    while (!text.starts_with(')')) {
      const char* end = text.data() + text.size();
      const auto [stop, error] =
          std::from_chars(text.data(), text.data() + text.size(), shape.emplace_back());
      if (error != std::errc()) fail("its header is damaged");
      text = {stop, end};
      text.remove_prefix(std::min(text.find_first_not_of(", "), text.size()));
    }
    return shape;
  }

  std::string name_;
  std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file_;
};

class NpzFile final : public ArrayFile {
 public:
  explicit NpzFile(const std::filesystem::path& path) {
    int code = 0;
    zip_.reset(zip_open(path.c_str(), ZIP_RDONLY, &code));
    if (zip_) return;
    throw InputError(fmt::format("it is not a whole NumPy archive ({})", reason_for(code)));
  }

  [[nodiscard]] std::optional<ArchiveEntry> read(const std::string& name,
                                                 std::size_t most_bytes) const override {
    const zip_int64_t index = zip_name_locate(zip_.get(), (name + ".npy").c_str(), 0);
    if (index < 0) return std::nullopt;
    return Member(zip_.get(), index, name).read(most_bytes);
  }

 private:
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, zip_discard};
};

}  // namespace

void write_npz(const std::filesystem::path& path, const FieldSet& set) {
  const PerAxis<std::vector<double>> centers{centers_of(set.grid.x), centers_of(set.grid.y)};
  const PerAxis<std::vector<double>> edges{edges_of(set.grid.x), edges_of(set.grid.y)};
  const std::string field_header =
      npy_header(set.precision == Precision::single_precision ? float32 : float64,
                 fmt::format("{}, {}", set.grid.y.cells(), set.grid.x.cells()));

  ZipFile zip(path);
  const auto add_list = [&](const std::string& name, std::span<const double> list) {
    zip.add(name, npy_header(float64, fmt::format("{},", list.size())), std::as_bytes(list));
  };
  zip.add("t", npy_header(float64, ""), std::as_bytes(std::span(&set.time, 1)));
  add_list("x", centers.x);
  add_list("y", centers.y);
  for (const FieldArray& array : set.arrays) {
    zip.add(std::string(array.name), field_header, array.values);
  }
  // Scripts may take every other entry of a plain file for a field, so it has none of these.
  if (set.coarsened || set.window) {
    add_list("x_edges", edges.x);
    add_list("y_edges", edges.y);
  }
  if (set.window) add_list("window", *set.window);
  if (set.grid.axisymmetric) add_list("axisymmetric", std::array{1.0});
  zip.close();
}

void write_npz(const std::filesystem::path& path, const Grid& grid, const HostSnapshot& snapshot) {
  FieldSet set = field_set_of(snapshot, flow_variables());
  set.grid = grid;
  write_npz(path, with_levels(set));
}

std::unique_ptr<ArrayFile> open_npz(const std::filesystem::path& path) {
  return std::make_unique<NpzFile>(path);
}

}  // namespace eddyline
