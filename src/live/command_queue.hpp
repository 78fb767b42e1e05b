// Commands that wait for the solver. A gesture's edits are merged, so that they cannot pile up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "live/command.hpp"

namespace eddyline {

class CommandQueue {
 public:
  struct Entry {
    Command command;
    std::uint64_t number = 0;  ///< How many commands had been sent, with this one.
  };

  /// A longer stroke is thinned.
  static constexpr std::size_t most_stirs = 32;

  void push(Entry entry);
  /// Empties the queue.
  std::vector<Entry> take();

  [[nodiscard]] bool empty() const { return entries_.empty(); }
  /// Whether there is nothing here but edits of that gesture.
  [[nodiscard]] bool only_continues(std::uint64_t gesture) const;
  /// Drops all that no saving waits for.
  void keep_up_to_last_save();

 private:
  void thin_stroke(std::uint64_t gesture);

  std::vector<Entry> entries_;
};

}  // namespace eddyline
