// The two kinds of failure that every layer may report. Each has its own exit status.
#pragma once

#include <stdexcept>

namespace eddyline {

/// The scene or the command line is wrong, and the user can mend it.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// There is no device, or not enough memory or disk.
class ResourceError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace eddyline
