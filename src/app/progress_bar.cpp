#include "app/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/terminal.hpp"
#include "run/units.hpp"

namespace eddyline {
namespace {

constexpr double drawing_interval = 0.1;
/// The pace is that of the last third of the time so far, but of no more than this many seconds.
constexpr double longest_memory = 120;
constexpr double shortest_memory = 0.3;

constexpr int widest_bar = 24;
constexpr int narrowest_bar = 8;

std::string bar(double fraction, int width, bool unicode) {
  const auto filled = static_cast<int>(fraction * width);
  std::string text;
  for (int cell = 0; cell < width; ++cell) {
    if (unicode) {
      text += cell < filled ? "█" : "░";
    } else {
      text += cell < filled ? '#' : '.';
    }
  }
  return text;
}

}  // namespace

void TimeLeft::add(double seconds, double fraction) {
  marks_.push_back({seconds, fraction});
  const double memory = std::clamp(seconds / 3, shortest_memory, longest_memory);
  while (marks_.size() > 2 && marks_[1].seconds < seconds - memory) marks_.pop_front();
}

std::optional<double> TimeLeft::seconds() const {
  if (marks_.empty()) return std::nullopt;
  const double taken = marks_.back().seconds - marks_.front().seconds;
  const double gained = marks_.back().fraction - marks_.front().fraction;
  if (taken < shortest_memory || gained <= 0) return std::nullopt;
  return (1 - marks_.back().fraction) * taken / gained;
}

std::string format_progress(double fraction, const std::string& detail, int columns, bool unicode) {
  const int room = std::max(columns - 1, 0);
  const std::string text = fmt::format("{:3.0f}%  {}", std::floor(100 * fraction), detail);
  // The bar's width depends on the terminal alone, or it would jitter as the text changes.
  constexpr int margins = 3;
  constexpr int usual_text = 54;
  const int width = std::min(room - margins - usual_text, widest_bar);
  if (width < narrowest_bar) return text.substr(0, room);
  return fmt::format("  {} {}", bar(fraction, width, unicode),
                     text.substr(0, room - margins - width));
}

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && is_terminal(stderr)) {}

void ProgressBar::draw(double fraction, std::string detail, bool upper_bound) {
  const double now = stopwatch_.seconds();
  next_drawing_ = now + drawing_interval;
  time_left_.add(now, fraction);
  if (const std::optional<double> left = time_left_.seconds()) {
    const double whole = std::ceil(*left);
    detail += fmt::format("  {}{} left", upper_bound ? "at most " : "",
                          whole < 10 ? fmt::format("{:.0f} s", whole) : format_duration(whole));
  }
  print_note(fmt::format(
      "\r{}\x1b[K", format_progress(fraction, detail, terminal_columns(stderr), speaks_utf8())));
  visible_ = true;
}

void ProgressBar::draw(const std::string& detail) {
  next_drawing_ = stopwatch_.seconds() + drawing_interval;
  print_note(
      fmt::format("\r  {}\x1b[K", detail.substr(0, std::max(terminal_columns(stderr) - 3, 0))));
  visible_ = true;
}

void ProgressBar::wipe() {
  if (visible_) print_note("\r\x1b[K");
  visible_ = false;
}

}  // namespace eddyline
