#include "output/png.hpp"

#include <libdeflate.h>

#include <cstdint>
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
constexpr std::size_t channels = 3;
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

/// Each row as its difference from the row above, which is near zero in a smooth picture.
std::vector<std::uint8_t> filtered(const Image& image) {
  const std::size_t width = image.size.nx;
  const std::size_t height = image.size.ny;
  std::vector<std::uint8_t> bytes((1 + channels * width) * height);
  const std::vector<Rgba> zeros(width);
  std::span<const Rgba> above = zeros;
  auto out = bytes.begin();
  for (std::size_t y = 0; y < height; ++y) {
    const std::span<const Rgba> row = image.pixels.subspan(y * width, width);
    *out++ = up_filter;
    for (std::size_t x = 0; x < width; ++x) {
      const Rgba pixel = row[x];
      const Rgba upper = above[x];
      *out++ = pixel.r - upper.r;
      *out++ = pixel.g - upper.g;
      *out++ = pixel.b - upper.b;
    }
    above = row;
  }
  return bytes;
}

std::string compressed(std::span<const std::uint8_t> bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(compression_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string stream(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
  stream.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                         stream.data(), stream.size()));
  return stream;
}

}  // namespace

std::string encode_png(const Image& image) {
  const std::string stream = compressed(filtered(image));

  std::string header;
  append_big_endian(header, image.size.nx);
  append_big_endian(header, image.size.ny);
  header += bit_depth;
  header += truecolor;
  header += "\0\0\0"sv;  // deflate, the standard filters, no interlacing

  std::string file(signature);
  append_chunk(file, "IHDR", header);
  append_chunk(file, "sRGB", "\0"sv);  // perceptual intent
  for (std::size_t start = 0; start < stream.size(); start += longest_chunk) {
    append_chunk(file, "IDAT", std::string_view(stream).substr(start, longest_chunk));
  }
  append_chunk(file, "IEND", "");
  return file;
}

}  // namespace eddyline
