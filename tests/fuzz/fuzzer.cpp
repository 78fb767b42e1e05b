// What libFuzzer calls. The build says which reader.
#include <cstddef>
#include <cstdint>

#include "fuzz/trials.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  eddyline::EDDYLINE_TRIAL({reinterpret_cast<const char*>(data), size});
  return 0;
}
