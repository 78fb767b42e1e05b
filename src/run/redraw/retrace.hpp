// The set-up and the bodies that a finished run had at a time, worked out from its events.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "output/tables/csv.hpp"
#include "setup/setup.hpp"

namespace eddyline {

class Retrace {
 public:
  /// `setup` is the run's, and must outlive this object. `folder` holds its results.
  Retrace(const Setup& setup, const std::filesystem::path& folder);

  /// Goes on to the end of the step that ended at `time`, before or after the events that were due.
  void advance(double time, bool after_events);

  [[nodiscard]] const Setup& setup() const { return *setup_; }
  /// As far as drags have taken them.
  [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
  /// The same, displaced by their motions and their mounts.
  [[nodiscard]] std::vector<Body> placed_bodies() const;

 private:
  /// Events wait for the start of a step, and only the history knows when those were.
  double start_of_step_to(double time);
  void play(const Event& event);
  /// Only the table of forces knows where the flow has taken a mounted body.
  void read_places(double time);

  const Setup* setup_;
  std::span<const Event> waiting_;
  std::vector<Body> held_;  // with their glides
  std::vector<Body> bodies_;
  CsvReader history_;
  double step_ = -1;  // of the last row read, with its end and its start
  double step_end_ = -1;
  double step_start_ = -1;
  double time_ = 0;
  CsvReader forces_;
  bool has_row_ = false;                            // one that is still to come
  std::map<std::string, Coordinates> first_poses_;  // from which that table counts
  std::map<std::string, Coordinates> places_;
};

}  // namespace eddyline
