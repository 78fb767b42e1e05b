// The keys of `stream`. What is chosen for it is in scene/stream.cpp.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "grid/degree.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

constexpr auto resolutions = std::to_array<Choice<Resolution>>(
    {{"draft", Resolution::draft}, {"normal", Resolution::normal}, {"fine", Resolution::fine}});

}  // namespace

void read_stream(const Value& value, Setup& /*setup*/) {
  SceneReading& reading = value.reading();
  if (reading.root->entry("stream") == nullptr) return;
  const Section keys(value, {"speed", "angle", "resolution"});
  Stream stream{{keys["speed"].positive(), 0}};
  if (const auto angle = keys.find("angle")) {
    const double turns = angle->number() / 360;
    if (turns != 0 && reading.is_axisymmetric == true)
      angle->fail("must be 0 in an axisymmetric domain, where the stream runs along the axis");
    const auto exact = [](double part) { return std::abs(part) < 1e-12 ? 0 : part; };
    const double radians = 360 * degree * turns;
    stream.velocity = Point{exact(std::cos(radians)), exact(std::sin(radians))} * stream.velocity.x;
  }
  if (const auto resolution = keys.find("resolution"))
    stream.resolution = resolution->choice(resolutions);
  reading.stream = stream;
}

}  // namespace eddyline
