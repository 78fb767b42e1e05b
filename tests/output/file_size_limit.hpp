// Makes writes fail as they do on a full disk.
#pragma once

#include <sys/resource.h>

#include <csignal>
#include <string>

namespace eddyline {

/// While it lives, no file of this process, or of one that it starts, grows beyond `bytes`.
class FileSizeLimit {
 public:
  explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  FileSizeLimit(const FileSizeLimit&) = delete;
  FileSizeLimit& operator=(const FileSizeLimit&) = delete;
  ~FileSizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

/// The message of the `Error` that `work` throws under such a limit, or "" if it throws none.
template <class Error, class Work>
std::string failure_within(rlim_t bytes, Work work) {
  const FileSizeLimit limit(bytes);
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

}  // namespace eddyline
