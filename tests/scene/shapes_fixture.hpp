// The scene that has every shape, with its files, in a folder of its own.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "output/readers.hpp"
#include "scene/scene.hpp"

namespace eddyline {

/// The bytes of a file of shapes-1/. The build defines it.
std::string_view shapes_fixture(std::string_view file_name);

inline const Body& body_named(const Setup& setup, std::string_view name) {
  const auto found = std::ranges::find(setup.flow.bodies, name, &Body::name);
  return setup.flow.bodies.at(found - setup.flow.bodies.begin());
}

inline testing::AssertionResult are_near(Point found, Point wanted, double tolerance = 1e-12) {
  if (length(found - wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << found.x << ", " << found.y;
}

inline testing::AssertionResult are_near(Bounds found, Bounds wanted, double tolerance = 1e-12) {
  const testing::AssertionResult low = are_near(found.low, wanted.low, tolerance);
  return low ? are_near(found.high, wanted.high, tolerance) : low;
}

class ShapesFixture : public testing::Test {
 protected:
  ShapesFixture() {
    for (const char* name : {"scene.yaml", "wing.dat", "wedge.csv", "ring.png", "mark.svg"}) {
      write_text(home / name, shapes_fixture(name));
    }
  }

  [[nodiscard]] Scene load(const std::vector<std::string>& overrides = {}) const {
    return load_scene(home / "scene.yaml", overrides);
  }

  ScratchFolder folder;
  std::filesystem::path home = folder / "home";
};

}  // namespace eddyline
