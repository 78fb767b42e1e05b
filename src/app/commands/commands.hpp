// The commands of `eddyline`. Each returns the exit status, or throws for main to report.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/options.hpp"
#include "campaign/communicator.hpp"
#include "campaign/convergence/convergence.hpp"
#include "run/redraw/redraw_plan.hpp"

namespace eddyline {

namespace exit_status {
inline constexpr int done = 0;
inline constexpr int missed = 1;  ///< A case of a sweep or of validation failed, or a target.
inline constexpr int bad_input = 2;
inline constexpr int diverged = 3;
inline constexpr int no_resource = 4;
inline constexpr int internal_fault = 70;  ///< EX_SOFTWARE of sysexits.h.
inline constexpr int signal_base = 128;    ///< Plus the signal's number.
}  // namespace exit_status

struct RunOptions {
  SceneOptions scene;
  PlacementOptions placement;
  Destination destination;
  bool quiet = false;
};

struct SweepOptions : RunOptions {
  std::vector<std::string> variations;
  std::optional<std::string> cases;
  std::optional<std::string> shard;
  int jobs = 0;
  bool converges = false;
  ConvergencePlan study;  ///< For each case, if it does.
};

struct ConvergeOptions : RunOptions {
  ConvergencePlan plan;  ///< Without its scene.
};

struct ValidateOptions {
  std::vector<std::string> cases;
  bool quick = false;
  PlacementOptions placement;
  Destination destination;
  bool quiet = false;
};

struct RenderOptions {
  RedrawRequest request;
  PlacementOptions placement;
  std::optional<std::string> out;
  bool overwrite = false;
  bool quiet = false;
};

struct CheckOptions {
  SceneOptions scene;
  PlacementOptions placement;
  std::optional<std::string> preview;
};

struct ViewOptions {
  SceneOptions scene;  ///< With no name, the gallery opens.
  PlacementOptions placement;
  bool paused = false;
};

struct BenchOptions {
  std::vector<std::string> cases;
  PlacementOptions placement;
  std::string precision = "single";
  std::string json;
  bool quiet = false;
};

int run_command(const RunOptions& options);
int sweep_command(const SweepOptions& options, Communicator& communicator);
int converge_command(const ConvergeOptions& options);
int validate_command(const ValidateOptions& options);
int render_command(const RenderOptions& options);
int check_command(const CheckOptions& options);
int bench_command(const BenchOptions& options);
int scenes_command(const std::optional<std::string>& name);
int schema_command();
int info_command();
/// Gives way to eddyline-view, with these arguments.
[[noreturn]] void view_command(std::span<const char* const> arguments);

/// The cases that `bench` knows.
std::vector<std::string> bench_cases();

}  // namespace eddyline
