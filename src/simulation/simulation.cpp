#include "simulation/simulation.hpp"

#include <cmath>

#include "elliptic/level.hpp"
#include "geometry/footprint.hpp"
#include "simulation/factory.hpp"

namespace eddyline {
namespace {

template <class Backend>
std::unique_ptr<Simulation> create_on(const Setup& setup, const Placement& placement) {
  return setup.precision == Precision::single_precision
             ? make_simulation<Backend, float>(setup, placement)
             : make_simulation<Backend, double>(setup, placement);
}

}  // namespace

std::unique_ptr<Simulation> Simulation::create(const Setup& setup, const Placement& placement) {
  if (placement.backend == BackendKind::cpu) return create_on<Cpu>(setup, placement);
#if EDDYLINE_CUDA
  return create_on<Cuda>(setup, placement);
#else
  throw ResourceError("no GPU to run on: " + survey_gpus().why_none);
#endif
}

std::vector<Point> points_of(const Line& line) {
  std::vector<Point> points(line.points);
  for (int n = 0; n < line.points; ++n) {
    const double share = line.points > 1 ? n / (line.points - 1.0) : 0;
    points[n] = {std::lerp(line.from.x, line.to.x, share),
                 std::lerp(line.from.y, line.to.y, share)};
  }
  return points;
}

std::size_t estimate_memory(const Setup& setup) {
  // How many values each part keeps for a cell.
  constexpr int flow = 8;   // velocity, its prediction and its rate; pressure; a search direction
  constexpr int level = 5;  // two conductances, the right side, and two iterates
  constexpr int geometry = 9;   // in the window around the bodies
  constexpr int face_copy = 2;  // while starting, to watch for a steady state, or of the forcing
  constexpr int snapshot = 5;

  const FlowSetup& problem = setup.flow;
  const Grid& grid = problem.grid;
  const bool takes_snapshots = setup.fields || !setup.frames.empty();
  int per_cell = flow + (takes_snapshots ? snapshot : face_copy);
  if (problem.time.steady_tolerance) per_cell += face_copy;
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (problem.forcing.acceleration[axis].depends_on(Variable::y)) ++per_cell;
  }
  std::int64_t values = per_cell * grid.extent().count();
  for (const LevelPlan& plan : plan_levels(grid)) values += level * plan.shape.extent.count();
  values += geometry * geometry_window(grid, Solids(problem.bodies, grid)).extent().count();
  return values * (setup.precision == Precision::single_precision ? sizeof(float) : sizeof(double));
}

}  // namespace eddyline
