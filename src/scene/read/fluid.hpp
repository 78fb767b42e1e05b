// What the readers of `fluid` and of `heat` share.
#pragma once

#include "scene/read/value.hpp"

namespace eddyline {

Section fluid_keys(const Value& fluid);

}  // namespace eddyline
