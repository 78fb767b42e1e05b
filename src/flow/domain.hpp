// Where a flow is solved: its grid, the cells that bodies cut, and its sides.
#pragma once

#include <optional>

#include "flow/boundary/boundary_layout.hpp"
#include "flow/state.hpp"
#include "geometry/cut/cut_cells.hpp"
#include "geometry/cut/footprint.hpp"
#include "geometry/moving/placement.hpp"
#include "geometry/moving/recut.hpp"
#include "geometry/solid/blunting.hpp"

namespace eddyline {

inline MediumLayout medium_layout(const FlowSetup& setup) {
  MediumLayout layout{setup.fluid.rheology.has_value(), setup.is_turbulent()};
  // Only the Marked form lets a scalar's diffusivity vary. The eddy viscosity is one of them.
  if (setup.is_turbulent() && setup.scalars.size() > 1) layout.zones = {setup.grid.corners()};
  for (const Zone& zone : setup.zones) {
    const auto boxes = footprints(setup.grid, Solids({zone.region}, setup.grid), 1);
    layout.zones.insert(layout.zones.end(), boxes[0].begin(), boxes[0].end());
  }
  return layout;
}

template <class Backend, class Real>
struct Domain {
  /// Bodies that move stand as at `time`, but are not yet cut from the grid. The arguments must
  /// outlive it.
  Domain(Backend& host, const FlowSetup& given, FlowHistory& history, double time)
      : backend(host),
        setup(given),
        wall_motion(wall_motion_of(setup.bodies)),
        solids(solids_to_cut(setup.bodies, setup.grid, WallMotion::sliding)),
        geometry(backend, setup.grid, solids, wall_motion, side_stretches(setup),
                 have_surfaces(setup.bodies), medium_layout(setup)),
        layout(setup, geometry.open_faces()) {
    if (wall_motion == WallMotion::at_rest) return;
    moving.emplace(setup, solids, history.motion.emplace(), time);
    recut.emplace(backend, moving->movers(), geometry, wall_motion);
  }

  [[nodiscard]] bool walls_cross_cells() const { return wall_motion == WallMotion::moving; }
  /// Whether friction resists the projections of explicit steps too.
  [[nodiscard]] bool weights_projections() const { return moving || has_porous_zones(setup); }
  /// In the step in hand.
  [[nodiscard]] bool walls_may_touch() const { return moving && moving->may_touch(); }
  /// The host then looks for pockets at each stage, so the step is not recorded.
  [[nodiscard]] bool walls_may_enclose() const { return moving && moving->may_enclose(); }

  /// On the host, where they are at the end of that step.
  [[nodiscard]] MoversView walls() const {
    return moving ? moving->view() : MoversView{solids.view()};
  }
  /// The same for kernels, which need only the velocities.
  [[nodiscard]] MoversView movers() const { return recut ? recut->at(stage_count) : MoversView{}; }
  /// The patches that walls sweep in that step, if any cross cells.
  [[nodiscard]] const Array<Box, Backend>* swept() const {
    return walls_cross_cells() ? &recut->patches() : nullptr;
  }

  Backend& backend;
  const FlowSetup& setup;
  WallMotion wall_motion;
  Solids solids;  ///< Of the bodies that keep their place.
  CutCells<Backend, Real> geometry;
  BoundaryLayout layout;
  std::optional<MovingBodies> moving;  ///< This and the next unless all walls are at rest.
  std::optional<Recut<Backend, Real>> recut;
};

}  // namespace eddyline
