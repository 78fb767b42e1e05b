// The `eddyline` program: runs the command line, and turns each kind of failure into its status.

#include <csignal>
#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <system_error>

#include "app/command_line.hpp"
#include "app/commands.hpp"
#include "app/terminal.hpp"
#include "compute/errors.hpp"
#include "flow/step_report.hpp"

namespace {

int fail(int status, std::string_view message) {
  eddyline::print_error(message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  namespace status = eddyline::exit_status;
  // Past a limit on file size, a write then fails like any other, and does not kill the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return eddyline::run_command_line(argc, argv);
  } catch (const eddyline::InputError& error) {
    return fail(status::bad_input, error.what());
  } catch (const eddyline::Diverged& error) {
    return fail(status::diverged, error.what());
  } catch (const eddyline::ResourceError& error) {
    return fail(status::no_resource, error.what());
  } catch (const std::system_error& error) {
    return fail(status::no_resource, error.what());
  } catch (const std::bad_alloc&) {
    return fail(status::no_resource, "out of memory");
  } catch (const std::exception& error) {
    return fail(status::internal_fault, std::string("internal fault: ") + error.what());
  }
}
