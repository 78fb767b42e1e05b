#include "output/npz.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <array>
#include <bit>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "output/file.hpp"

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

zip_buffer_fragment_t fragment_of(std::span<const std::byte> bytes) {
  // libzip only reads a fragment, but its type does not say so.
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
  void* data = const_cast<std::byte*>(bytes.data());
  return {static_cast<zip_uint8_t*>(data), bytes.size()};
}

/// libzip writes nothing before close(), and cleans up if that fails. Its own temporary names vary
/// with its version, so it is given an unfinished name to base them on.
class Archive {
 public:
  explicit Archive(std::filesystem::path path) : path_(std::move(path)) {
    int code = 0;
    zip_.reset(zip_open(unfinished_name(path_).c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code));
    if (zip_) return;
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::string reason = zip_error_strerror(&error);
    zip_error_fini(&error);
    fail_to_write(path_, reason);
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

std::vector<double> centers_of(const GridAxis& axis) {
  std::vector<double> centers(axis.cells());
  for (int cell = 0; cell < axis.cells(); ++cell) centers[cell] = axis.center(cell);
  return centers;
}

}  // namespace

void write_npz(const std::filesystem::path& path, const Grid& grid, const HostSnapshot& snapshot) {
  const std::vector<double> x = centers_of(grid.x);
  const std::vector<double> y = centers_of(grid.y);
  const std::string field_header =
      npy_header(snapshot.precision == Precision::single_precision ? float32 : float64,
                 fmt::format("{}, {}", snapshot.extent.ny, snapshot.extent.nx));

  Archive archive(path);
  archive.add("t", npy_header(float64, ""), std::as_bytes(std::span(&snapshot.time, 1)));
  archive.add("x", npy_header(float64, fmt::format("{},", x.size())), std::as_bytes(std::span(x)));
  archive.add("y", npy_header(float64, fmt::format("{},", y.size())), std::as_bytes(std::span(y)));
  archive.add("u", field_header, snapshot.fields.u);
  archive.add("v", field_header, snapshot.fields.v);
  archive.add("p", field_header, snapshot.fields.pressure);
  archive.add("vorticity", field_header, snapshot.fields.vorticity);
  archive.add("solid", field_header, snapshot.fields.solid);
  archive.close();
}

}  // namespace eddyline
