// A PNG encoder that favours speed: one fixed filter, and libdeflate at a low level.
#pragma once

#include <string>

#include "render/image.hpp"

namespace eddyline {

/// The bytes of an 8-bit sRGB file. It has an alpha channel if the image is transparent.
std::string encode_png(const Image& image);

}  // namespace eddyline
