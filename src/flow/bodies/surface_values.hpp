// The velocities that walls have of their own, on the faces and cells near them. The host works
// them out, since they are few.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "flow/bodies/moving_bodies.hpp"
#include "flow/bodies/surface_layout.hpp"
#include "flow/boundary/boundary_layout.hpp"

namespace eddyline {

/// A face's velocity, or the volume that a cell gets in unit time.
struct SurfaceEntry {
  SurfacePlace place;
  double value = 0;
  double before = 0;  ///< At the moment before.
};

class SurfaceValues {
 public:
  using Times = std::array<double, MovingBodies::moment_count>;
  using Entries = std::vector<SurfaceEntry>;

  /// `moving` is null if all bodies are at rest. The arguments must outlive it.
  SurfaceValues(const FlowSetup& setup, const BoundaryLayout& sides, const MovingBodies* moving);

  /// All moments are then this time.
  void stand(double time);
  /// The moments of a step. What a change of the controls has added comes in as a ramp over it.
  void plan(const Times& times);
  /// Works the entries out for the bodies' motions as they are laid out. Returns false if they are
  /// as they were. Throws a SetupError if one is not finite, or a closed region would be filled.
  bool update();

  [[nodiscard]] const Entries& entries(int moment) const { return entries_.at(moment); }
  /// What each body blows into the fluid in unit time, as the mean of the step's two ends.
  [[nodiscard]] const std::vector<double>& flow_rates() const { return flow_rates_; }

 private:
  struct Mode {
    const SurfaceMode* given;
    int body;
    int first_panel;
    std::vector<double> means;  // of its shape over the body's panels
  };

  struct PanelVelocity {
    double normal = 0;
    double tangential = 0;
  };
  using Velocities = std::vector<PanelVelocity>;
  using Amplitudes = std::array<std::vector<double>, MovingBodies::moment_count>;

  void add(int number);
  void average(Mode& mode, double time) const;
  void evaluate(int moment, Velocities& velocities);
  void lay_out(int moment);
  void gather(int moment, const Velocities& now, const Velocities& before);
  void balance(int moment);

  const FlowSetup* setup_;
  const BoundaryLayout* sides_;
  const MovingBodies* moving_;
  Solids still_;
  std::vector<SurfacePanel> panels_;  // as drawn
  std::vector<int> busy_;             // those that are not idle
  std::vector<Mode> modes_;
  bool any_moves_ = false;
  bool shapes_vary_ = false;
  SurfaceLayout layout_;
  std::vector<int> regions_;  // the closed one of each target, or -1
  Times times_{};
  Amplitudes amplitudes_;
  Amplitudes updated_for_;
  std::array<Velocities, 2> velocities_;  // of two moments in turn
  std::array<Entries, MovingBodies::moment_count> entries_;
  std::vector<double> flow_rates_;
};

}  // namespace eddyline
