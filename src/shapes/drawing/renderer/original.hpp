// A function that a program defines takes the place of a shared library's of the same name, for
// all the libraries that call it. Such a hook can do its part and then call the library's own.
#pragma once

#include <dlfcn.h>

namespace eddyline {

template <auto* hook>
auto* original(const char* name) {
  static auto* const function = reinterpret_cast<decltype(hook)>(dlsym(RTLD_NEXT, name));
  return function;
}

}  // namespace eddyline

#define EDDY_ORIGINAL(hook) eddyline::original<hook>(#hook)
