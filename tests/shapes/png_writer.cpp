#include "png_writer.hpp"

#include <png.h>

#include <cmath>
#include <vector>

namespace eddyline {
namespace {

double coverage_of(Index pixel, const std::function<bool(Point)>& is_solid, int samples) {
  int solid = 0;
  for (int j = 0; j < samples; ++j) {
    for (int i = 0; i < samples; ++i) {
      if (is_solid({pixel.i + (i + 0.5) / samples, pixel.j + (j + 0.5) / samples})) ++solid;
    }
  }
  return 1.0 * solid / samples / samples;
}

/// Each from 0 to 1.
std::vector<double> channels_of(PngKind kind, double coverage) {
  switch (kind) {
    case PngKind::grey:
      return {1 - coverage};
    case PngKind::grey_with_clear_black:
      return {coverage > 0.5 ? 0.1 : 0};
    case PngKind::dark_blue_on_cream:
      return {1 - 0.9 * coverage, 0.95 - 0.7 * coverage, 0.8 - 0.2 * coverage};
    case PngKind::black_with_alpha:
      return {0, coverage};
    case PngKind::red_with_alpha:
      return {1, 0, 0, coverage};
    default:
      return {coverage};
  }
}

void describe(png_structp png, png_infop info, Extent size, PngFormat format) {
  const bool clear = format.kind == PngKind::palette_with_alpha;
  const bool indexed = clear || format.kind == PngKind::palette;
  const std::size_t channels = channels_of(format.kind, 0).size();
  const int type =
      (channels > 2 ? PNG_COLOR_MASK_COLOR : 0) | (channels % 2 == 0 ? PNG_COLOR_MASK_ALPHA : 0);
  png_set_IHDR(png, info, size.nx, size.ny, format.bits, indexed ? PNG_COLOR_TYPE_PALETTE : type,
               format.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  if (format.kind == PngKind::grey_with_clear_black) {
    png_color_16 black{};
    png_set_tRNS(png, info, nullptr, 0, &black);
  }
  if (!indexed) return;
  const int count = 1 << format.bits;
  std::vector<png_color> colors;
  std::vector<png_byte> alphas;
  for (int n = 0; n < count; ++n) {
    alphas.push_back(n * 255 / (count - 1));
    const png_byte grey = clear ? 0 : 255 - alphas.back();
    colors.push_back({grey, grey, grey});
  }
  png_set_PLTE(png, info, colors.data(), count);
  if (clear) png_set_tRNS(png, info, alphas.data(), count, nullptr);
}

}  // namespace

std::string png_of(Extent size, const std::function<bool(Point)>& is_solid, PngFormat format) {
  std::vector<std::vector<png_byte>> rows(size.ny);
  std::vector<png_bytep> starts;
  for (int j = 0; j < size.ny; ++j) {
    for (int i = 0; i < size.nx; ++i) {
      const double coverage = coverage_of({i, j}, is_solid, format.samples);
      for (const double channel : channels_of(format.kind, coverage)) {
        const long value = std::lround(channel * ((1 << format.bits) - 1));
        if (format.bits == 16) rows[j].push_back(value / 256);
        rows[j].push_back(value % 256);
      }
    }
    starts.push_back(rows[j].data());
  }

  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  describe(png, info, size, format);
  png_set_rows(png, info, starts.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

}  // namespace eddyline
