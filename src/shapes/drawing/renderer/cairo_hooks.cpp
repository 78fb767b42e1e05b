#include "shapes/drawing/renderer/cairo_hooks.hpp"

#include <cairo.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "shapes/drawing/renderer/canvas.hpp"
#include "shapes/drawing/renderer/original.hpp"

namespace eddyline {
namespace {

using Operation = void (*)(cairo_t*);

using Path = std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)>;

/// What cairo_path_extents or one of its kin gives, in pixels.
Bounds pixels_of(decltype(&cairo_path_extents) measure, cairo_t* context) {
  Bounds bounds;
  cairo_save(context);
  cairo_identity_matrix(context);
  measure(context, &bounds.low.x, &bounds.low.y, &bounds.high.x, &bounds.high.y);
  cairo_restore(context);
  return bounds;
}

/// How many lines and curves start with a move.
int count_subpaths(const Path& path) {
  int count = 0;
  for (int n = 0; n < path->num_data; n += path->data[n].header.length) {
    const bool is_last = n + path->data[n].header.length == path->num_data;
    count += path->data[n].header.type == CAIRO_PATH_MOVE_TO && !is_last ? 1 : 0;
  }
  return count;
}

void note_pieces(cairo_t* context, bool is_dashed) {
  if (!cairo_hooks().is_trial) return;
  std::array<double, 3> color{};
  cairo_pattern_get_rgba(cairo_get_source(context), color.data(), &color[1], &color[2], nullptr);
  if (255 * (1 - std::ranges::min(color)) < least_solid_darkness) return;
  if (!is_dashed && count_subpaths({cairo_copy_path(context), cairo_path_destroy}) < 2) return;
  const Bounds path = pixels_of(cairo_path_extents, context);
  const Bounds clip = pixels_of(cairo_clip_extents, context);
  if (!meet(path, clip)) return;
  cairo_hooks().pieces.push_back(
      {{std::max(path.low.x, clip.low.x), std::max(path.low.y, clip.low.y)},
       {std::min(path.high.x, clip.high.x), std::min(path.high.y, clip.high.y)}});
}

/// Cairo 1.16 crashes on replaying a clip of several upright boxes into a gap between them. With a
/// slanting edge, which encloses nothing, it takes the clip for a polygon.
void add_slant(cairo_t* context) {
  constexpr int longest_box = 13;  // in Cairo's words: a move, four lines, a close and a move
  if (Path(cairo_copy_path(context), cairo_path_destroy)->num_data <= longest_box) return;
  cairo_save(context);
  cairo_identity_matrix(context);
  cairo_rel_move_to(context, 0, 0);
  cairo_rel_line_to(context, 1, 1);
  cairo_close_path(context);
  cairo_restore(context);
}

void sampled(Operation operation, cairo_t* context) {
  if (cairo_hooks().is_crisp) {
    cairo_set_antialias(context, CAIRO_ANTIALIAS_NONE);
    cairo_set_tolerance(context, 0.02);  // in pixels; chords lie within a curve and shrink it
  }
  operation(context);
}

void filled(Operation fill, cairo_t* context) {
  note_pieces(context, false);
  sampled(fill, context);
}

void stroked(Operation stroke, cairo_t* context) {
  note_pieces(context, cairo_get_dash_count(context) > 0);
  cairo_matrix_t map;
  cairo_get_matrix(context, &map);
  const double scale = std::sqrt(std::abs(map.xx * map.yy - map.xy * map.yx));
  const double width = cairo_get_line_width(context);
  if (width > 0) {
    cairo_set_line_width(context, std::max(width, cairo_hooks().thinnest_stroke / scale));
  }
  sampled(stroke, context);
  cairo_set_line_width(context, width);
}

/// The same gradient, in coordinates that run to some thousands over the canvas. Pixman maps pixels
/// to them in 16.16 bits, which would put the stops of one from 0 to 1 far from their places.
cairo_pattern_t* rescaled(cairo_pattern_t* gradient, cairo_t* context) {
  const bool is_linear = cairo_pattern_get_type(gradient) == CAIRO_PATTERN_TYPE_LINEAR;
  std::array<double, 6> numbers{};
  auto& [x0, y0, r0, x1, y1, r1] = numbers;
  if (is_linear) {
    cairo_pattern_get_linear_points(gradient, &x0, &y0, &x1, &y1);
  } else {
    cairo_pattern_get_radial_circles(gradient, &x0, &y0, &r0, &x1, &y1, &r1);
  }
  cairo_matrix_t map;
  cairo_pattern_get_matrix(gradient, &map);
  Bounds canvas;
  cairo_clip_extents(context, &canvas.low.x, &canvas.low.y, &canvas.high.x, &canvas.high.y);
  double reach = 1e-30;
  for (const double number : numbers) reach = std::max(reach, std::abs(number));
  for (Point corner :
       {canvas.low, canvas.high, {canvas.low.x, canvas.high.y}, {canvas.high.x, canvas.low.y}}) {
    cairo_matrix_transform_point(&map, &corner.x, &corner.y);
    reach = std::max(reach, length(corner));
  }
  const double scale = 4096 / reach;

  for (double& number : numbers) number *= scale;
  cairo_pattern_t* const copy = is_linear ? cairo_pattern_create_linear(x0, y0, x1, y1)
                                          : cairo_pattern_create_radial(x0, y0, r0, x1, y1, r1);
  cairo_matrix_t scaling;
  cairo_matrix_init_scale(&scaling, scale, scale);
  cairo_matrix_multiply(&map, &map, &scaling);
  cairo_pattern_set_matrix(copy, &map);
  cairo_pattern_set_extend(copy, cairo_pattern_get_extend(gradient));
  std::array<double, 5> stop{};
  auto& [at, red, green, blue, alpha] = stop;
  for (int n = 0; cairo_pattern_get_color_stop_rgba(gradient, n, &at, &red, &green, &blue,
                                                    &alpha) == CAIRO_STATUS_SUCCESS;
       ++n) {
    cairo_pattern_add_color_stop_rgba(copy, at, red, green, blue, alpha);
  }
  return copy;
}

}  // namespace

CairoHooks& cairo_hooks() {
  static CairoHooks hooks;
  return hooks;
}

}  // namespace eddyline

using eddyline::cairo_hooks;

void cairo_clip(cairo_t* cr) {
  eddyline::Bounds& clips = cairo_hooks().clips;
  clips = hull(clips, eddyline::pixels_of(cairo_path_extents, cr));
  eddyline::add_slant(cr);
  eddyline::sampled(EDDY_ORIGINAL(cairo_clip), cr);
}

void cairo_fill(cairo_t* cr) {
  eddyline::filled(EDDY_ORIGINAL(cairo_fill), cr);
}

void cairo_fill_preserve(cairo_t* cr) {
  eddyline::filled(EDDY_ORIGINAL(cairo_fill_preserve), cr);
}

void cairo_stroke(cairo_t* cr) {
  eddyline::stroked(EDDY_ORIGINAL(cairo_stroke), cr);
}

void cairo_stroke_preserve(cairo_t* cr) {
  eddyline::stroked(EDDY_ORIGINAL(cairo_stroke_preserve), cr);
}

/// Wide bounds will do, and the exact ones take as long as there are crossings.
void cairo_stroke_extents(cairo_t* cr, double* x1, double* y1, double* x2, double* y2) {
  const bool is_mitred = cairo_get_line_join(cr) == CAIRO_LINE_JOIN_MITER;
  const double reach = cairo_get_line_width(cr) *
                       std::clamp(is_mitred ? cairo_get_miter_limit(cr) / 2 : 1, 1.0, 50.0);
  cairo_path_extents(cr, x1, y1, x2, y2);
  *x1 -= reach;
  *y1 -= reach;
  *x2 += reach;
  *y2 += reach;
}

/// A layer is as large as the canvas. Only what is drawn on it need be blended.
void cairo_paint_with_alpha(cairo_t* cr, double alpha) {
  cairo_save(cr);
  cairo_surface_t* layer = nullptr;
  cairo_pattern_get_surface(cairo_get_source(cr), &layer);
  if (layer != nullptr && cairo_surface_get_type(layer) == CAIRO_SURFACE_TYPE_RECORDING) {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    cairo_recording_surface_ink_extents(layer, &x, &y, &width, &height);
    cairo_new_path(cr);
    cairo_rectangle(cr, x, y, width, height);
    cairo_clip(cr);
  }
  EDDY_ORIGINAL(cairo_paint_with_alpha)(cr, alpha);
  cairo_restore(cr);
}

void cairo_set_source(cairo_t* cr, cairo_pattern_t* source) {
  const cairo_pattern_type_t type = cairo_pattern_get_type(source);
  const bool is_gradient = type == CAIRO_PATTERN_TYPE_LINEAR || type == CAIRO_PATTERN_TYPE_RADIAL;
  cairo_pattern_t* const used =
      is_gradient ? eddyline::rescaled(source, cr) : cairo_pattern_reference(source);
  EDDY_ORIGINAL(cairo_set_source)(cr, used);
  cairo_pattern_destroy(used);
}

cairo_surface_t* cairo_surface_create_similar(cairo_surface_t* other, cairo_content_t content,
                                              int width, int height) {
  eddyline::CairoHooks& hooks = cairo_hooks();
  // Any other size is that of a pattern's tile.
  ++(width == hooks.canvas.nx && height == hooks.canvas.ny ? hooks.layers : hooks.bitmaps);
  return EDDY_ORIGINAL(cairo_surface_create_similar)(other, content, width, height);
}

unsigned char* cairo_image_surface_get_data(cairo_surface_t* surface) {
  ++cairo_hooks().bitmaps;
  return EDDY_ORIGINAL(cairo_image_surface_get_data)(surface);
}
