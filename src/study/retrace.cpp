#include "study/retrace.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include "output/layout.hpp"
#include "simulation/itinerary.hpp"

namespace eddyline {

Retrace::Retrace(const Setup& setup, const std::filesystem::path& folder)
    : setup_(&setup), waiting_(setup.events), standing_(setup.flow) {
  const auto is_stop = [](const Event& event) {
    return std::holds_alternative<Stop>(event.action);
  };
  if (const auto stop = std::ranges::find_if(waiting_, is_stop); stop != waiting_.end()) {
    waiting_ = {waiting_.begin(), std::ranges::upper_bound(waiting_, stop->time, {}, &Event::time)};
  }
  history_.open(folder / layout::history);
  std::string header;
  if (!std::getline(history_, header) || !header.starts_with("step,t,")) history_.close();
}

double Retrace::start_of_step_to(double time) {
  for (std::string row; last_row_ < time && std::getline(history_, row);) {
    row_before_ = last_row_;
    std::from_chars(&row[row.find(',') + 1], row.data() + row.size(), last_row_);
  }
  return last_row_ == time ? row_before_ : std::nextafter(time, -1.0);
}

void Retrace::play(const Event& event) {
  const Setup* next = setup_after(event);
  if (next == nullptr) return;
  if (const auto* drag = std::get_if<Drag>(&event.action)) {
    glides_.begin(drag->body, event.time, drag->until, setup_->flow);
  }
  standing_ = glides_.retarget(next->flow, setup_->flow, standing_);
  setup_ = next;
}

void Retrace::advance(double time, bool after_events) {
  if (!waiting_.empty()) {
    const double limit = after_events ? time : start_of_step_to(time);
    for (; !waiting_.empty() && waiting_.front().time <= limit; waiting_ = waiting_.subspan(1)) {
      play(waiting_.front());
    }
  }
  if (glides_.empty()) return;
  if (auto move = glides_.move(setup_->flow, standing_, time, std::numeric_limits<double>::max())) {
    standing_ = std::move(move->standing);
    glides_.arrive(time);
  }
}

}  // namespace eddyline
