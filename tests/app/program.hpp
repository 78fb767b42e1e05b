// Runs the real `eddyline`, which lies beside the test program, in a scratch folder.
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "output/readers.hpp"

namespace eddyline {

using Arguments = std::vector<std::string>;

struct Outcome {
  int status = 0;  ///< Negative if a signal killed the program.
  std::string out;
  std::string err;
};

/// Flow past a cylinder that runs in a blink, and asks for no pictures or fields.
inline constexpr std::string_view small_channel = R"(parameters: {U: 1}
domain: {x: [0, 3], y: [0, 2], cells: [36, 24]}
fluid: {viscosity: 0.02}
boundaries:
  left: {type: inflow, u: U}
  right: outflow
bodies:
  - {name: rod, circle: {center: [1, 0.9], radius: 0.3}}
time: {end: 1}
probes: {wake: [2, 1]}
)";

/// The folder starts with small_channel in it, as channel.yaml.
class ProgramTest : public testing::Test {
 protected:
  ProgramTest();

  static std::string beside_tests(const std::string& program);
  pid_t start(const std::string& program, Arguments arguments) const;
  pid_t start(const Arguments& arguments) const {
    return start(beside_tests("eddyline"), arguments);
  }
  Outcome finish(pid_t process) const;
  Outcome eddyline(const Arguments& arguments) const { return finish(start(arguments)); }

  /// `run channel.yaml` on one CPU thread, with more arguments.
  static Arguments run_channel(const Arguments& more);

  ScratchFolder folder;

 private:
  ScratchFolder streams_;
};

}  // namespace eddyline
