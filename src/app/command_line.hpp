// The grammar of the command line.
#pragma once

namespace eddyline {

/// Parses the arguments and runs the command that they name. Returns the exit status.
int run_command_line(int argc, const char* const* argv);

}  // namespace eddyline
