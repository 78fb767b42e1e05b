#include "viewer/window_fixture.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace eddyline {
namespace {

namespace fs = std::filesystem;

bool is_installed(const std::string& name) {
  return Process({"sh", "-c", "command -v \"$0\" >/dev/null", name}).wait() == 0;
}

}  // namespace

Process::Process(std::vector<std::string> words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot start " + words.front());
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  execvp(pointers.front(), pointers.data());
  _exit(127);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGTERM);
  wait();
}

int Process::wait() {
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

void WindowTest::SetUp() {
  first_folder_ = fs::current_path();
  if (!is_installed("Xvfb") || !is_installed("xdotool")) {
    ASSERT_EQ(std::getenv("EDDYLINE_NEEDS_WINDOW_TESTS"), nullptr) << "no Xvfb or no xdotool";
    GTEST_SKIP() << "no Xvfb or no xdotool";
  }
  start_display();
  fs::current_path(folder.path());
  setenv("XDG_CONFIG_HOME", (folder / "config").c_str(), 1);
  write_text("tunnel.yaml", small_tunnel);
}

void WindowTest::TearDown() {
  viewer.reset();
  fs::current_path(first_folder_);
}

/// Xvfb finds a free display, and tells its number once it is ready.
void WindowTest::start_display() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
  display_ = std::make_unique<Process>(
      std::vector<std::string>{"Xvfb", "-displayfd", std::to_string(ends[1]), "-screen", "0",
                               "1280x720x24", "-nolisten", "tcp", "-noreset"});
  close(ends[1]);
  std::string name = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
  close(ends[0]);
  if (name == ":") throw std::runtime_error("Xvfb did not start");
  setenv("DISPLAY", name.c_str(), 1);
}

void WindowTest::start(ViewerOptions options) {
  options.placement = {survey_gpus().usable().empty() ? BackendKind::cpu : BackendKind::cuda, 1};
  viewer.reset();
  viewer = std::make_unique<Viewer>(std::move(options));
  running = true;
  point_at({640, 710});  // with no window manager, keys go to the window under the mouse
}

void WindowTest::open_tunnel(bool paused) {
  start({.scene = "tunnel.yaml", .paused = paused});
  until("a picture", [&] { return bench().screen().shown().has_value(); });
}

std::string WindowTest::program(const std::string& name) {
  return fs::read_symlink("/proc/self/exe").replace_filename(name);
}

void WindowTest::until(std::string_view what, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  do {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error(
          fmt::format("waited in vain for {}; the window said: {}", what, fmt::join(said_, "; ")));
    }
    running = running && viewer->frame();
    for (const Toasts::Toast& toast : viewer->toasts().showing()) {
      if (!has_said(toast.notice.text)) said_.push_back(toast.notice.text);
    }
  } while (!condition());
}

void WindowTest::settle() {
  int calm_frames = 0;
  until("calm", [&] {
    const bool calm = ImGui::GetCurrentContext()->InputEventsQueue.empty() &&
                      (viewer->bench() == nullptr || bench().is_settled());
    calm_frames = calm ? calm_frames + 1 : 0;
    return calm_frames >= 3 || !running;  // a dialog takes two to find its size
  });
}

void WindowTest::xdotool(std::vector<std::string> words) {
  words.insert(words.begin(), "xdotool");
  if (Process(words).wait() != 0) throw std::runtime_error("xdotool failed");
  settle();
}

void WindowTest::point_at(Point on_screen) {
  Index corner;
  glfwGetWindowPos(viewer->window().handle(), &corner.i, &corner.j);
  xdotool({"mousemove", std::to_string(corner.i + std::lround(on_screen.x)),
           std::to_string(corner.j + std::lround(on_screen.y))});
}

Point WindowTest::place_of(std::string_view label, double share_of_width) {
  until(label, [&] { return shows(label); });
  const ImRect box = viewer->ui().landmarks().find(label)->second;
  return {box.Min.x + share_of_width * box.GetWidth(), box.GetCenter().y};
}

void WindowTest::click(std::string_view label) {
  point_at(place_of(label));
  xdotool({"click", "1"});
}

void WindowTest::click_at(Point in_scene) {
  point_at(bench().camera.to_screen(in_scene));
  xdotool({"click", "1"});
}

void WindowTest::drag(const std::vector<Point>& path, int button) {
  const Camera camera = bench().camera;
  point_at(camera.to_screen(path.front()));
  xdotool({"mousedown", std::to_string(button)});
  for (std::size_t n = 1; n < path.size(); ++n) point_at(camera.to_screen(path[n]));
  xdotool({"mouseup", std::to_string(button)});
}

void WindowTest::fill_in(std::string_view field, const std::string& text) {
  click(field);
  type(text);
  press("Return");
}

void WindowTest::drop(const std::string& file) {
  GLFWwindow* window = viewer->window().handle();
  const GLFWdropfun callback = glfwSetDropCallback(window, nullptr);
  glfwSetDropCallback(window, callback);
  const char* path = file.c_str();
  callback(window, 1, &path);
  settle();
}

void WindowTest::answer(const std::string& keys, const std::string& name) {
  press(keys);
  until("the dialog", [&] { return shows("File name") && ImGui::GetIO().WantTextInput; });
  type(name);
  press("Return");
}

bool WindowTest::shows(std::string_view label) const {
  return viewer->ui().landmarks().contains(label);
}

bool WindowTest::has_said(std::string_view words) const {
  return std::ranges::any_of(
      said_, [&](const std::string& text) { return text.find(words) != std::string::npos; });
}

Image WindowTest::screenshot() {
  press("F12");
  const fs::path file =
      "out" / fs::path((viewer->bench() != nullptr ? bench().scene().stem : "gallery") + "-1.png");
  until("a screenshot", [&] { return fs::exists(file); });
  Image image = read_png(file);
  fs::remove(file);
  return image;
}

}  // namespace eddyline
