// Runs the real window on an X server of its own, and works it with real mouse and key events.
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "output/readers.hpp"
#include "viewer/viewer.hpp"

namespace eddyline {

/// A cylinder in a stream, on a grid that steps in no time.
inline constexpr std::string_view small_tunnel = R"(# A tunnel for tests.
name: Small tunnel
parameters:
  U: 1   # the wind
domain: {x: [0, 8], y: [0, 4], cells: [96, 48]}
fluid: {reynolds: 20}
boundaries: {left: {type: inflow, u: U}, right: outflow, bottom: slip, top: slip}
bodies:
  - name: rod
    circle: {center: [2, 2], radius: 0.5}
initial: {u: U}
time: {end: 5}
)";

/// A child process, which ends when this does.
class Process {
 public:
  explicit Process(std::vector<std::string> words);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Returns its exit status.
  int wait();

 private:
  pid_t id_;
};

/// It works in a scratch folder that holds small_tunnel as tunnel.yaml, and uses a GPU if there is
/// one.
class WindowTest : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  void start(ViewerOptions options);
  /// Opens tunnel.yaml, and waits for its first picture.
  void open_tunnel(bool paused = true);
  static std::string program(const std::string& name);

  /// Draws frames until the condition holds, and throws if it never does.
  void until(std::string_view what, const std::function<bool()>& condition);
  /// Until the window has taken all input, and the run has done all that it was asked.
  void settle();

  // Each of these settles.
  void xdotool(std::vector<std::string> words);
  void press(const std::string& keys) { xdotool({"key", keys}); }
  void type(const std::string& text) { xdotool({"type", "--delay", "1", "--", text}); }
  void point_at(Point on_screen);
  void click(std::string_view label);
  void click_at(Point in_scene);
  /// Through places in the scene.
  void drag(const std::vector<Point>& path, int button = 1);
  void fill_in(std::string_view field, const std::string& text);
  /// Under the mouse, as the desktop would tell of it.
  void drop(const std::string& file);
  /// Answers the file dialog that `keys` open.
  void answer(const std::string& keys, const std::string& name);

  [[nodiscard]] bool shows(std::string_view label) const;
  [[nodiscard]] bool has_said(std::string_view words) const;
  [[nodiscard]] Point place_of(std::string_view label, double share_of_width = 0.5);
  /// What the screenshot key saves.
  Image screenshot();

  [[nodiscard]] Workbench& bench() const { return *viewer->bench(); }
  [[nodiscard]] const LiveStatus& status() const { return bench().status(); }
  [[nodiscard]] const Body& body(std::size_t index) const {
    return bench().flow().bodies.at(index);
  }
  /// The length of a pixel in the scene, to which the mouse is exact.
  [[nodiscard]] double pixel() const { return bench().camera.unit(); }

  ScratchFolder folder;
  std::unique_ptr<Viewer> viewer;
  bool running = true;

 private:
  void start_display();

  std::unique_ptr<Process> display_;
  std::filesystem::path first_folder_;
  std::vector<std::string> said_;
};

}  // namespace eddyline
