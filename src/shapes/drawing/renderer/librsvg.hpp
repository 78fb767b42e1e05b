// The part of librsvg's interface that is used, which has been the same since version 2.46.
//
// Its own header needs glibconfig.h, and conda has that only in a package that brings Python along.
#pragma once

#include <cairo.h>

#include <cstddef>
#include <cstdint>

extern "C" {

struct GCancellable;
struct GFile;
struct GInputStream;
struct RsvgHandle;

struct GError {
  std::uint32_t domain;
  int code;
  char* message;
};

struct RsvgRectangle {
  double x;
  double y;
  double width;
  double height;
};

/// With the second, an attribute may be over 10 MB long.
enum RsvgHandleFlags : unsigned { rsvg_handle_flags_none = 0, rsvg_handle_flag_unlimited = 1 };

void g_object_unref(void* object);
GInputStream* g_memory_input_stream_new_from_data(const void* data, std::ptrdiff_t size,
                                                  void (*destroy)(void*));

RsvgHandle* rsvg_handle_new_from_stream_sync(GInputStream* stream, GFile* base_file,
                                             RsvgHandleFlags flags, GCancellable* cancellable,
                                             GError** error);
void rsvg_handle_set_dpi(RsvgHandle* handle, double dpi);
int rsvg_handle_render_document(RsvgHandle* handle, cairo_t* context, const RsvgRectangle* viewport,
                                GError** error);
int rsvg_handle_get_geometry_for_layer(RsvgHandle* handle, const char* id,
                                       const RsvgRectangle* viewport, RsvgRectangle* ink,
                                       RsvgRectangle* logical, GError** error);
}
