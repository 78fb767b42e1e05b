#include "storage/child_process.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <link.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "compute/errors.hpp"

namespace eddyline {
namespace {

constexpr int first_shared = 3;

[[noreturn]] void fail_to(std::string_view what, int error = errno) {
  throw ResourceError(fmt::format("cannot {}: {}", what, std::generic_category().message(error)));
}

/// The first lines name the cause, and those after them its consequences.
std::string first_lines(std::string text) {
  constexpr int most_lines = 4;
  std::size_t end = 0;
  for (int line = 0; line < most_lines && end != std::string::npos; ++line) {
    end = text.find('\n', end + 1);
  }
  text = text.substr(0, end);
  return text.erase(text.find_last_not_of(" \r\n") + 1);
}

/// Makes `files` the child's descriptors 0, 1, 2 and so on.
pid_t spawn(std::vector<std::string> words, const std::vector<int>& files) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  // Copies above all the targets, so that no move overwrites the source of a later one.
  const int count = static_cast<int>(files.size());
  std::vector<Descriptor> copies;
  for (const int file : files) {
    if (copies.emplace_back(::fcntl(file, F_DUPFD_CLOEXEC, count)).number() < 0) {
      fail_to("start " + words[0]);
    }
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; target < count; ++target) {
    posix_spawn_file_actions_adddup2(&actions, copies[target].number(), target);
  }

  // A group of its own escapes the terminal. A batch system signals every process of a job, and a
  // program can undo the ignoring of a signal by setting a handler, but that does not unblock it.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&blocked, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);

  pid_t id = 0;
  const int error = posix_spawn(&id, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to("start " + words[0], error);
  return id;
}

/// Has the kernel kill a process group once the other end of a pipe that it holds is closed.
void kill_when_closed(const Descriptor& read_end, pid_t group) {
  ::fcntl(read_end.number(), F_SETOWN, -group);
  ::fcntl(read_end.number(), F_SETSIG, SIGKILL);
  ::fcntl(read_end.number(), F_SETFL, O_ASYNC);
}

}  // namespace

std::filesystem::path program_beside_this(std::string_view name) {
  Dl_info symbol{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(program_beside_this), &symbol, reinterpret_cast<void**>(&module),
          RTLD_DL_LINKMAP);
  const bool is_program = module == nullptr || module->l_name[0] == '\0';
  return std::filesystem::canonical(is_program ? "/proc/self/exe" : module->l_name)
      .replace_filename(name);
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Descriptor memory_file(std::string_view content) {
  Descriptor file(::memfd_create("eddyline", MFD_CLOEXEC));
  if (file.number() < 0) fail_to("make a file in memory");
  if (!write_all(file, content)) fail_to("fill a file in memory");
  return file;
}

std::string content_of(const Descriptor& file) {
  std::string text;
  std::array<char, 16384> block{};
  while (true) {
    const ssize_t count =
        ::pread(file.number(), block.data(), block.size(), static_cast<off_t>(text.size()));
    if (count <= 0) return text;
    text.append(block.data(), static_cast<std::size_t>(count));
  }
}

ChildProcess::ChildProcess(const std::filesystem::path& program,
                           const std::vector<std::string>& arguments,
                           const std::vector<int>& shared)
    : name_(program.filename()), output_(memory_file()), errors_(memory_file()) {
  std::array<int, 2> ends{};
  // A socket, unlike a pipe, can be written to with no risk of SIGPIPE.
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_to("start " + name_);
  }
  const Descriptor its_input(ends[0]);
  input_ = Descriptor(ends[1]);
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_to("start " + name_);
  const Descriptor its_lifeline(ends[0]);
  lifeline_ = Descriptor(ends[1]);

  std::vector<std::string> words{program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<int> files{its_input.number(), output_.number(), errors_.number()};
  files.insert(files.end(), shared.begin(), shared.end());
  files.push_back(its_lifeline.number());
  id_ = spawn(std::move(words), files);
  kill_when_closed(its_lifeline, id_);
}

ChildProcess::~ChildProcess() {
  if (id_ == 0) return;
  ::kill(-id_, SIGKILL);
  reap();
}

std::string ChildProcess::shared_path(int index) {
  return fmt::format("/proc/self/fd/{}", first_shared + index);
}

bool ChildProcess::feed(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
  return true;
}

ChildProcess::Outcome ChildProcess::wait() {
  input_.close();
  const std::optional<int> status = reap();
  Outcome outcome{.output = content_of(output_), .errors = content_of(errors_)};
  const std::string errors = first_lines(outcome.errors);
  if (status ? *status == 0 : errors.empty()) return outcome;

  std::string ending = "failed";
  if (status && WIFSIGNALED(*status)) {
    outcome.signal = WTERMSIG(*status);
    ending = fmt::format("was stopped by signal {}", outcome.signal);
  } else if (status && errors.empty()) {
    ending = fmt::format("ended with status {}", WEXITSTATUS(*status));
  }
  outcome.failure = fmt::format("{} {}{}{}", name_, ending, errors.empty() ? "" : ":\n", errors);
  return outcome;
}

std::optional<int> ChildProcess::reap() {
  const pid_t id = std::exchange(id_, 0);
  int status = 0;
  while (::waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) return std::nullopt;  // whoever started us had SIGCHLD ignored
  }
  return status;
}

}  // namespace eddyline
