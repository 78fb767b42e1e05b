#include "shapes/drawing/renderer/canvas.hpp"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "shapes/drawing/renderer/cairo_hooks.hpp"
#include "shapes/drawing/renderer/librsvg.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {

std::string_view renderer_asset(std::string_view name);

namespace {

using Handle = std::unique_ptr<RsvgHandle, decltype(&g_object_unref)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

/// Bold and italic letters are made from the upright ones.
constexpr const char* font_rules = R"(<fontconfig>
  <match target="font">
    <test target="pattern" name="weight" compare="more_eq"><const>demibold</const></test>
    <edit name="embolden"><bool>true</bool></edit>
  </match>
  <match target="font">
    <test target="pattern" name="slant" compare="not_eq"><const>roman</const></test>
    <edit name="matrix"><times><name>matrix</name><matrix>
      <double>1</double><double>0.2</double><double>0</double><double>1</double>
    </matrix></times></edit>
  </match>
</fontconfig>)";

void check(const GError* error) {
  if (error != nullptr) throw ShapeError(error->message);
}

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) throw ShapeError(cairo_status_to_string(status));
}

/// The document has no address, so librsvg follows none of its links but those to `data:`.
Handle load(std::string document, const Lattice& lattice) {
  const auto [low, size] = std::pair(lattice.frame.low, lattice.frame.size());
  document.replace(document.find('\0'), 1,
                   fmt::format(" width='{}' height='{}' viewBox='{} {} {} {}'", lattice.size.nx,
                               lattice.size.ny, low.x, low.y, size.x, size.y));
  const std::unique_ptr<GInputStream, decltype(&g_object_unref)> stream(
      g_memory_input_stream_new_from_data(document.data(), std::ssize(document), nullptr),
      g_object_unref);
  GError* error = nullptr;
  Handle handle(rsvg_handle_new_from_stream_sync(stream.get(), nullptr, rsvg_handle_flag_unlimited,
                                                 nullptr, &error),
                g_object_unref);
  check(error);
  rsvg_handle_set_dpi(handle.get(), 96);
  return handle;
}

RsvgRectangle viewport_of(const Lattice& lattice) {
  return {0, 0, static_cast<double>(lattice.size.nx), static_cast<double>(lattice.size.ny)};
}

std::shared_ptr<cairo_surface_t> image_of(Extent size) {
  return {cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.nx, size.ny), cairo_surface_destroy};
}

}  // namespace

Lattice Lattice::over(Bounds frame, double pixels) {
  const Point size = frame.size();
  const auto count = [&](double aspect) {
    return static_cast<int>(std::clamp(std::sqrt(pixels * aspect), 8.0, 32000.0));
  };
  return {frame, {count(size.x / size.y), count(size.y / size.x)}};
}

Point Lattice::point(Point place) const {
  return {std::lerp(frame.low.x, frame.high.x, place.x / size.nx),
          std::lerp(frame.low.y, frame.high.y, place.y / size.ny)};
}

Box Lattice::pixels_in(Bounds bounds) const {
  const auto place = [&](Point at, Axis axis, int count) {
    return std::clamp((at - frame.low)[axis] / pixel()[axis], 0.0, static_cast<double>(count));
  };
  return {{static_cast<int>(place(bounds.low, Axis::x, size.nx)),
           static_cast<int>(place(bounds.low, Axis::y, size.ny))},
          {static_cast<int>(std::ceil(place(bounds.high, Axis::x, size.nx))),
           static_cast<int>(std::ceil(place(bounds.high, Axis::y, size.ny)))}};
}

Bounds Lattice::bounds_of(Box pixels) const {
  const auto corner = [&](Index at) { return point({1.0 * at.i, 1.0 * at.j}); };
  return {corner(pixels.begin), corner(pixels.end)};
}

void SvgCanvas::set_font() {
  // Fontconfig takes only paths. The file stays open for as long as the program runs.
  const std::string_view font = renderer_asset("DejaVuSans.ttf");
  const int file = memfd_create("font", 0);
  const std::string path = fmt::format("/proc/self/fd/{}", file);
  FcConfig* const config = FcConfigCreate();
  const auto text = [](const char* letters) { return reinterpret_cast<const FcChar8*>(letters); };
  if (write(file, font.data(), font.size()) != std::ssize(font) ||
      FcConfigParseAndLoadFromMemory(config, text(font_rules), FcTrue) == FcFalse ||
      FcConfigAppFontAddFile(config, text(path.c_str())) == FcFalse ||
      FcConfigSetCurrent(config) == FcFalse) {
    throw ShapeError("the built-in font cannot be loaded");
  }
}

SvgCanvas::SvgCanvas(const std::string& document, const Lattice& lattice, Pass pass,
                     bool has_bitmaps) {
  // A slanting stroke of 3 pixels is unbroken, even once its sides are fitted with straight edges.
  const bool is_crisp = pass == Pass::sample;
  cairo_hooks() = {lattice.size, is_crisp, is_crisp ? 3.0 : 1.0, pass == Pass::trial};
  const RsvgRectangle viewport = viewport_of(lattice);
  const cairo_rectangle_t extents{0, 0, viewport.width, viewport.height};
  if (has_bitmaps) {
    surface_ = image_of(lattice.size);
  } else {
    surface_.reset(cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extents),
                   cairo_surface_destroy);
  }
  const Context context(cairo_create(surface_.get()), cairo_destroy);
  GError* error = nullptr;
  rsvg_handle_render_document(load(document, lattice).get(), context.get(), &viewport, &error);
  check(error);
  check(cairo_status(context.get()));
}

Bounds SvgCanvas::ink_of(const std::string& document, const Lattice& lattice) {
  cairo_hooks() = {lattice.size};
  const RsvgRectangle viewport = viewport_of(lattice);
  RsvgRectangle ink{};
  GError* error = nullptr;
  rsvg_handle_get_geometry_for_layer(load(document, lattice).get(), nullptr, &viewport, &ink,
                                     nullptr, &error);
  check(error);
  return {lattice.point({ink.x, ink.y}), lattice.point({ink.x + ink.width, ink.y + ink.height})};
}

std::vector<std::uint8_t> SvgCanvas::darkness(Box pixels) const {
  const Extent size{pixels.end.i - pixels.begin.i, pixels.end.j - pixels.begin.j};
  const std::shared_ptr<cairo_surface_t> image = image_of(size);
  const Context context(cairo_create(image.get()), cairo_destroy);
  cairo_set_source_surface(context.get(), surface_.get(), -pixels.begin.i, -pixels.begin.j);
  cairo_set_operator(context.get(), CAIRO_OPERATOR_SOURCE);
  cairo_paint(context.get());
  check(cairo_status(context.get()));
  cairo_surface_flush(image.get());

  // Rows of 32-bit pixels have no padding. Colours are multiplied by alpha.
  const auto* colors =
      reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(image.get()));
  std::vector<std::uint8_t> values(static_cast<std::size_t>(size.nx) * size.ny);
  std::transform(colors, colors + values.size(), values.begin(), [](std::uint32_t color) {
    const auto part = [&](int shift) { return static_cast<std::uint8_t>(color >> shift); };
    return part(24) - lesser(lesser(part(16), part(8)), part(0));
  });
  return values;
}

}  // namespace eddyline
