#include "shapes/drawing/svg_rendering.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
/// The renderer's descriptors, in their order.
using Streams = std::array<Stream, svg_reply_descriptor + 1>;

[[noreturn]] void fail_to_start(const std::string& program, int error) {
  throw ResourceError(fmt::format("cannot start {}, which reads SVG drawings: {}", program,
                                  std::generic_category().message(error)));
}

/// In memory. Its number is above all the renderer's, so handing it over overwrites no other.
Stream scratch_stream() {
  const int low = memfd_create("drawing", MFD_CLOEXEC);
  Stream stream(fdopen(fcntl(low, F_DUPFD_CLOEXEC, svg_reply_descriptor + 1), "w+"), std::fclose);
  if (!stream) fail_to_start("eddyline-svg", errno);
  close(low);
  return stream;
}

std::string text_of(const Stream& stream) {
  std::string text(lseek(fileno(stream.get()), 0, SEEK_END), '\0');
  std::fseek(stream.get(), 0, SEEK_SET);
  text.resize(std::fread(text.data(), 1, text.size(), stream.get()));
  return text;
}

/// Returns the signal that stopped the renderer, or 0.
int run_renderer(const Streams& streams) {
  std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("eddyline-svg");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int n = 0; n < std::ssize(streams); ++n) {
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[n].get()), n);
  }
  pid_t child = 0;
  const std::array<char*, 2> words{program.data(), nullptr};
  const int error = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) fail_to_start(program, error);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

template <class T>
bool read_into(const Stream& stream, T* values, std::size_t count = 1) {
  return std::fread(values, sizeof(T), count, stream.get()) == count;
}

bool read_reply(const Stream& stream, SvgRendering& rendering) {
  std::fseek(stream.get(), 0, SEEK_SET);
  if (!read_into(stream, &rendering.reply)) return false;
  rendering.loops.resize(rendering.reply.loops);
  for (Loop& loop : rendering.loops) {
    std::uint64_t count = 0;
    if (!read_into(stream, &count)) return false;
    loop.resize(count);
    if (!read_into(stream, loop.data(), count)) return false;
  }
  return true;
}

ShapeError refusal(int signal, std::string_view errors) {
  constexpr std::string_view cure = "simplify it, or export it as a PNG";
  if (signal == SIGXCPU) {
    return ShapeError(
        fmt::format("the drawing takes over {} s to render; {}", most_svg_seconds, cure));
  }
  const auto says = [&](std::string_view words) { return errors.find(words) != std::string::npos; };
  if (says("alloc") || says("out of memory")) {
    return ShapeError(
        fmt::format("the drawing takes over {} GiB to render; {}", most_svg_gibibytes, cure));
  }
  if (signal != 0) {
    return ShapeError(
        fmt::format("librsvg fails on the drawing, with signal {}; {}", signal, cure));
  }
  errors = without_blanks(errors);
  errors.remove_prefix(errors.rfind('\n') + 1);
  // Libxml2's place for a fault is not that in the user's file.
  constexpr std::string_view place = " of data: ";
  if (const std::size_t at = errors.find(place); at != std::string_view::npos) {
    return ShapeError(
        fmt::format("the file is not well-formed XML ({})", errors.substr(at + place.size())));
  }
  return ShapeError(fmt::format("the drawing cannot be rendered: {}", errors));
}

}  // namespace

SvgRendering render_svg(const SvgRequest& request, std::string_view document) {
  const Streams streams{scratch_stream(), scratch_stream(), scratch_stream(), scratch_stream()};
  const auto& [input, log, errors, reply] = streams;
  std::fwrite(&request, sizeof request, 1, input.get());
  std::fwrite(document.data(), 1, document.size(), input.get());
  if (std::fflush(input.get()) != 0) fail_to_start("eddyline-svg", errno);
  std::fseek(input.get(), 0, SEEK_SET);

  const int signal = run_renderer(streams);
  SvgRendering rendering{.log = text_of(log)};
  if (!read_reply(reply, rendering)) throw refusal(signal, text_of(errors));
  return rendering;
}

}  // namespace eddyline
