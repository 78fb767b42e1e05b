#include "app/program.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace eddyline {

ProgramTest::ProgramTest() {
  write_text(folder / "channel.yaml", small_channel);
}

std::string ProgramTest::beside_tests(const std::string& program) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / program;
}

pid_t ProgramTest::start(const std::string& program, Arguments arguments) const {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> words;
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  const std::string out = streams_ / "out";
  const std::string err = streams_ / "err";

  const pid_t process = fork();
  if (process < 0) throw std::runtime_error("cannot start eddyline");
  if (process > 0) return process;
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // a failed test leaves no run behind
  dup2(creat(out.c_str(), S_IRUSR | S_IWUSR), STDOUT_FILENO);
  dup2(creat(err.c_str(), S_IRUSR | S_IWUSR), STDERR_FILENO);
  if (chdir(folder.path().c_str()) == 0) execv(words.front(), words.data());
  _exit(127);
}

Outcome ProgramTest::finish(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_text(streams_ / "out"),
          read_text(streams_ / "err")};
}

Arguments ProgramTest::run_channel(const Arguments& more) {
  Arguments arguments{"run", "channel.yaml", "--backend", "cpu", "--threads", "1"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

}  // namespace eddyline
