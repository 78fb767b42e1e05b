// Another program, started from a list of arguments with no shell.
//
// Only its owner stops it. Ctrl-C and a batch system's SIGTERM do not reach it, so that it can be
// told to finish; and it is killed when this process ends, even by SIGKILL.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "storage/file.hpp"

namespace eddyline {

class ChildProcess {
 public:
  struct Outcome {
    std::string output;
    std::string errors;
    int signal = 0;  ///< The one that stopped it, if any did.
    /// Unless it succeeded: how it ended, and the first of its errors.
    std::optional<std::string> failure;
  };

  /// It inherits the open files `shared`. Throws ResourceError if it cannot be started.
  ChildProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments,
               const std::vector<int>& shared = {});
  /// Kills it, unless it has been waited for.
  ~ChildProcess();

  /// A path by which the program can open shared[index], whatever that file is called.
  static std::string shared_path(int index);

  /// Writes to its standard input, as fast as it reads. False if it has stopped reading.
  [[nodiscard]] bool feed(std::span<const std::byte> bytes);
  /// Closes its input, and waits for its end. Call it once.
  Outcome wait();

 private:
  /// None if the system has not kept it.
  std::optional<int> reap();

  std::string name_;
  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Descriptor lifeline_;
  pid_t id_ = 0;
};

/// Empty if it is not set.
std::string environment_variable(const char* name);

/// Eddyline's programs lie in one folder, and so does its Python module.
std::filesystem::path program_beside_this(std::string_view name);

/// A file with no name, in memory, to share with a child. Throws ResourceError.
Descriptor memory_file(std::string_view content = {});
std::string content_of(const Descriptor& file);

}  // namespace eddyline
