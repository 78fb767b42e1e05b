// A solver's loop that a test turns by hand, on a clock of its own, and a small scene for it.
#pragma once

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "live/solver/solver_loop.hpp"
#include "output/readers.hpp"

namespace eddyline {

inline constexpr std::string_view small_tunnel = R"(# A small tunnel.
parameters: {Re: 80}
domain: {x: [0, 8], y: [0, 4], cells: [48, 24]}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies:
  - {name: post, circle: {center: [2, 2.1], radius: 0.5}}
initial: {u: 1}
dye:
  - {circle: {center: [0.6, 2], radius: 0.4}, color: orange}
time: {end: 2}
probes: {wake: [4, 2]}
output: {frames: {every: 0.7, width: 32}}
)";

inline command::MakeEdit set_key(std::string key, std::string value,
                                 std::uint64_t gesture = no_gesture) {
  return {SetKeys{{{std::move(key), std::move(value)}}}, gesture};
}

inline Framing framing_of(Quantity quantity, Extent size = {96, 48}) {
  return {{.quantity = quantity}, size};
}

/// Writes a scene into a folder, and returns the options that open it, paused.
inline LiveRun::Options opening(const ScratchFolder& folder, Placement placement = {.threads = 1},
                                std::string_view text = small_tunnel,
                                std::vector<std::string> overrides = {}) {
  write_text(folder / "scene.yaml", text);
  return {(folder / "scene.yaml").string(), std::move(overrides), std::move(placement), true};
}

class DrivenLoop {
 public:
  explicit DrivenLoop(const LiveRun::Options& options)
      : loop_(options, mailbox, [this] { return now; }) {
    turn();
  }

  /// After a frame of the screen. Returns the rest that the loop asks for.
  double turn(double seconds = 0.02) {
    now += seconds;
    return loop_.turn().value();
  }

  void turns(int count, double seconds = 0.02) {
    for (int n = 0; n < count; ++n) turn(seconds);
  }

  template <class Condition>
  void turn_until(Condition met) {
    for (int n = 0; !met(status()); ++n) {
      if (n == 5000) throw std::runtime_error("it never happened; " + status().trouble);
      turn();
    }
  }

  void send(Command command) {
    mailbox.send(std::move(command));
    turn();
  }

  /// Returns once all files are written.
  void close() {
    mailbox.close();
    EXPECT_FALSE(loop_.turn());
  }

  [[nodiscard]] LiveStatus status() const { return mailbox.status(); }
  [[nodiscard]] Setup setup() const { return status().scene->setup; }

  /// Takes all notices, and returns the texts of those of one kind.
  std::vector<std::string> notices(Notice::Kind kind) {
    std::vector<std::string> texts;
    for (const Notice& notice : mailbox.take_notices()) {
      if (notice.kind == kind) texts.push_back(notice.text);
    }
    return texts;
  }
  std::vector<std::string> errors() { return notices(Notice::Kind::error); }

  std::optional<Picture> picture(const PictureOrder& order) {
    mailbox.order_picture(order);
    turn();
    return mailbox.take_picture();
  }

  double now = 0;
  double seconds_to_wake = 0;
  Mailbox mailbox{[this] { now += seconds_to_wake; }};

 private:
  SolverLoop loop_;
};

}  // namespace eddyline
