// What is wrong with a shape's file or description.
#pragma once

#include <string>

#include "compute/errors.hpp"

namespace eddyline {

/// The message is a sentence without a full stop. It names neither the file nor the line.
class ShapeError : public InputError {
 public:
  explicit ShapeError(const std::string& message) : InputError(message) {}
  ShapeError(int line, const std::string& message) : InputError(message), line_(line) {}

  /// From 1, or 0 if the fault is on no one line.
  [[nodiscard]] int line() const { return line_; }

 private:
  int line_ = 0;
};

}  // namespace eddyline
