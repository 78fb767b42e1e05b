// Has the outlines of all letters taken at one size. FreeType refuses letters that are
// tens of thousands of pixels high, and rounds the outlines of small ones.
#include <cairo.h>

#include <algorithm>

#include "shapes/drawing/renderer/original.hpp"

extern "C" {

struct PangoContext;
struct PangoLayout;
struct PangoMatrix;

/// In 1/1024 of a unit.
void pango_layout_get_size(PangoLayout* layout, int* width, int* height);

void pango_context_set_matrix(PangoContext*, const PangoMatrix*) {}

void pango_cairo_layout_path(cairo_t* cr, PangoLayout* layout) {
  constexpr double line_pixels = 2048;
  int height = 0;
  pango_layout_get_size(layout, nullptr, &height);
  const double scale = line_pixels * 1024 / std::max(height, 1);
  double x = 0;
  double y = 0;
  cairo_get_current_point(cr, &x, &y);

  cairo_surface_t* const surface = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, nullptr);
  cairo_t* const scratch = cairo_create(surface);
  cairo_scale(scratch, scale, scale);
  cairo_translate(scratch, -x, -y);
  cairo_move_to(scratch, x, y);
  EDDY_ORIGINAL(pango_cairo_layout_path)(scratch, layout);
  cairo_path_t* const outlines = cairo_copy_path(scratch);
  cairo_append_path(cr, outlines);
  cairo_path_destroy(outlines);
  cairo_destroy(scratch);
  cairo_surface_destroy(surface);
}
}
