#include "output/png.hpp"

#include <libdeflate.h>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <span>
#include <string_view>
#include <vector>

namespace eddyline {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";
constexpr char bit_depth = 8;
constexpr char truecolor = 2;
constexpr char truecolor_with_alpha = 6;
constexpr std::uint8_t up_filter = 2;
constexpr int compression_level = 1;
constexpr std::size_t longest_chunk = std::size_t{1} << 30;  // the format allows 2³¹ − 1 bytes

void append_big_endian(std::string& bytes, std::uint32_t value) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(value >> shift);
}

void append_chunk(std::string& file, std::string_view type, std::string_view data) {
  append_big_endian(file, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  file.append(type).append(data);
  append_big_endian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Room for a picture's rows and their compression, which a thread keeps for its next picture: to
/// have the system clear fresh pages costs about as much as the encoding.
struct Workspace {
  /// Its content is undefined.
  static std::span<std::uint8_t> lend(std::vector<std::uint8_t>& room, std::size_t bytes) {
    if (room.size() < bytes) room = std::vector<std::uint8_t>(bytes);
    return std::span(room).first(bytes);
  }

  /// What a picture beyond 4K took is too much for each thread to keep.
  void trim() {
    constexpr std::size_t most_kept = std::size_t{1} << 25;
    if (rows.size() > most_kept) *this = {};
  }

  std::vector<std::uint8_t> rows;
  std::vector<std::uint8_t> stream;
};

/// Of all four channels at once. The top bit of each is set aside, so that none borrows.
std::uint32_t difference(Rgba own, Rgba upper) {
  constexpr std::uint32_t tops = 0x80808080;
  const auto a = std::bit_cast<std::uint32_t>(own);
  const auto b = std::bit_cast<std::uint32_t>(upper);
  return ((a | tops) - (b & ~tops)) ^ ((a ^ ~b) & tops);
}

/// Each row as its difference from the row above, which is near zero in a smooth picture.
std::span<const std::uint8_t> filtered(const Image& image, std::vector<std::uint8_t>& room) {
  const std::size_t width = image.size.nx;
  const std::size_t height = image.size.ny;
  const std::size_t channels = image.transparent ? 4 : 3;
  // A pixel is stored whole, and the next one overwrites an alpha that is not wanted.
  const std::span<std::uint8_t> bytes = Workspace::lend(room, (1 + channels * width) * height + 1);
  const std::vector<Rgba> zeros(width, Rgba{0, 0, 0, 0});
  std::span<const Rgba> above = zeros;
  std::uint8_t* out = bytes.data();
  for (std::size_t y = 0; y < height; ++y) {
    const std::span<const Rgba> row = image.pixels.subspan(y * width, width);
    *out++ = up_filter;
    for (std::size_t x = 0; x < width; ++x, out += channels) {
      const std::uint32_t word = difference(row[x], above[x]);
      std::memcpy(out, &word, sizeof(word));
    }
    above = row;
  }
  return bytes.first(bytes.size() - 1);
}

std::string_view compressed(std::span<const std::uint8_t> bytes, std::vector<std::uint8_t>& room) {
  thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>
      compressor(libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::span<std::uint8_t> stream =
      Workspace::lend(room, libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  return {reinterpret_cast<const char*>(stream.data()),
          libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(),
                                   stream.size())};
}

}  // namespace

std::string encode_png(const Image& image) {
  thread_local Workspace workspace;
  const std::string_view stream = compressed(filtered(image, workspace.rows), workspace.stream);

  std::string header;
  append_big_endian(header, image.size.nx);
  append_big_endian(header, image.size.ny);
  header += bit_depth;
  header += image.transparent ? truecolor_with_alpha : truecolor;
  header += "\0\0\0"sv;  // deflate, the standard filters, no interlacing

  constexpr std::size_t framing = 128;  // more than all the rest of a file with one IDAT
  std::string file(signature);
  file.reserve(stream.size() + framing);
  append_chunk(file, "IHDR", header);
  append_chunk(file, "sRGB", "\0"sv);  // perceptual intent
  for (std::size_t start = 0; start < stream.size(); start += longest_chunk) {
    append_chunk(file, "IDAT", stream.substr(start, longest_chunk));
  }
  append_chunk(file, "IEND", "");
  workspace.trim();
  return file;
}

}  // namespace eddyline
