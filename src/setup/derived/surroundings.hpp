// The still fluid on to which a domain opens, whose pressure is the flow's datum.
//
// Open boundaries form outlets. The pressure along an outlet is hydrostatic, and its mean is the
// given one. Boundaries that give one pressure are one outlet if they touch or are outflows. A
// pressure that is given as a function of the place along its side is taken as it is.
#pragma once

#include <span>
#include <vector>

#include "setup/derived/pressure_datum.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

class Surroundings {
 public:
  /// The set-up must outlive them.
  explicit Surroundings(const FlowSetup& setup);

  /// The number of one of the boundaries of its outlet, or -1 if it belongs to none.
  [[nodiscard]] int outlet_of(int boundary) const { return outlets_[boundary]; }
  /// Of its outlet, or else of itself.
  [[nodiscard]] Point middle_of(int boundary) const { return middles_[boundary]; }

  /// Whether the same boundaries form the outlets, and the datum lies at the same place.
  [[nodiscard]] bool has_outlets_of(const Surroundings& other) const {
    return outlets_ == other.outlets_ && origin_ == other.origin_;
  }

  /// The pressure of the open boundary that is nearest to 0, or 0 if there is none.
  [[nodiscard]] double level(double time) const;
  /// The part of the forcing that holds all along the outflows, or with none all over the domain.
  [[nodiscard]] Point gravity(double time) const;
  /// For scalars that are stored less these levels.
  [[nodiscard]] PressureDatum datum(double time, std::span<const double> levels) const;
  /// What the solver leaves out of the forcing and of the buoyancy of the stored scalars. Along a
  /// periodic axis no pressure can hold their levels' buoyancy, so there it adds that.
  [[nodiscard]] Point left_out(double time, std::span<const double> levels) const;

 private:
  void find_outlets();
  void choose_datum();
  [[nodiscard]] Point buoyancy(std::span<const double> levels) const;

  const FlowSetup* setup_;
  std::vector<int> outlets_;
  std::vector<Point> middles_;
  PerAxis<std::vector<Point>> samples_;  // of the forcing
  const Boundary* datum_ = nullptr;      // the open one whose pressure is the level, if any
  Point origin_;
};

}  // namespace eddyline
