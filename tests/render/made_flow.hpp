// Snapshots filled from formulas, so that a picture has a known answer.
#pragma once

#include <cmath>
#include <functional>
#include <utility>
#include <vector>

#include "geometry/solid/solids.hpp"
#include "render/renderer.hpp"

namespace eddyline {

using FlowFormula = std::function<Variables<double>(Point)>;

/// Named so because a test's fixture has a member called Setup.
using SceneSetup = Setup;

inline Setup setup_on(Grid grid, std::vector<Body> bodies = {}) {
  return {.flow = {.grid = std::move(grid), .bodies = std::move(bodies)},
          .reference = {.length = 1}};
}

template <class Backend = Cpu, class Real = float>
class MadeFlow {
 public:
  explicit MadeFlow(const Setup& setup) : flow_(setup.flow) {}

  /// A cell whose centre lies half a cell deep in a body is solid, and holds zeros.
  Snapshot snapshot(const FlowFormula& formula, double time = 0) {
    const Grid& grid = flow_.grid;
    const Solids solids(flow_.bodies, grid);
    std::vector<Variables<double>> cells;
    for (int j = 0; j < grid.y.cells(); ++j) {
      for (int i = 0; i < grid.x.cells(); ++i) {
        const Point at{grid.x.center(i), grid.y.center(j)};
        const bool solid = solids.view().nearest(at, 1).distance < -grid.x.width(i) / 2;
        cells.push_back(solid ? Variables<double>{.solid = 1} : formula(at));
      }
    }
    fields_.clear();
    using Values = Variables<double>;
    return SnapshotOn<Backend, Real>{
        &backend_,
        time,
        &grid,
        &flow_.bodies,
        {upload(cells, &Values::u), upload(cells, &Values::v), upload(cells, &Values::pressure),
         upload(cells, &Values::vorticity), upload(cells, &Values::solid)}};
  }

 private:
  FieldView<const Real> upload(const std::vector<Variables<double>>& cells,
                               double Variables<double>::* variable) {
    std::vector<Real> values;
    values.reserve(cells.size());
    for (const Variables<double>& cell : cells) values.push_back(static_cast<Real>(cell.*variable));
    Field<Real, Backend>& field = fields_.emplace_back(backend_, flow_.grid.cells());
    field.upload(values.data());
    backend_.synchronize();
    return field.view();
  }

  Backend backend_{{.backend = Backend::kind, .threads = 1}};
  FlowSetup flow_;
  std::vector<Field<Real, Backend>> fields_;
};

template <class Backend = Cpu, class Real = float>
Image picture_of(const Setup& setup, const PictureSetup& picture, const FlowFormula& formula) {
  MadeFlow<Backend, Real> flow(setup);
  return Renderer(setup, picture).render(flow.snapshot(formula));
}

// Compiled apart, because nvcc cannot read the CPU back end.
extern template Image picture_of<Cpu, float>(const Setup&, const PictureSetup&, const FlowFormula&);
extern template Image picture_of<Cpu, double>(const Setup&, const PictureSetup&,
                                              const FlowFormula&);

/// Cells that each are `growth` times as wide as the one before.
inline GridAxis stretched_axis(double low, double high, int cells, double growth,
                               bool periodic = false) {
  std::vector<double> edges;
  for (int n = 0; n <= cells; ++n) {
    edges.push_back(
        std::lerp(low, high, (std::pow(growth, n) - 1) / (std::pow(growth, cells) - 1)));
  }
  return GridAxis(std::move(edges), periodic);
}

}  // namespace eddyline
