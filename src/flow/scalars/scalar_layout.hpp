// The places through which a scalar enters the fluid, and what holds at each.
#pragma once

#include <string>
#include <vector>

#include "flow/boundary/boundary_layout.hpp"

namespace eddyline {

/// The row of the boundary's pieces for each of scalar_places() that is no body.
std::vector<Box> pieces_of_places(const FlowSetup& setup, const BoundaryLayout& layout);

inline constexpr int faces_beyond_side = 2;
/// For each face across an axis, and those beyond its sides: the inverse of the distance between
/// the values on both sides of it.
std::vector<double> closeness_of_faces(const GridAxis& line);

ScalarCondition condition_on(const Scalar& scalar, const Boundary& boundary);

// In these two lists, null stands where the scalar gives nothing.
/// For the four sides, where no boundary covers them, and then for each boundary.
std::vector<const ScalarCondition*> conditions_on_sides(const Scalar& scalar,
                                                        const FlowSetup& setup);
/// A piece's place in that list.
EDDY_KERNEL inline int condition_number(const BoundaryPiece& piece) {
  return piece.boundary < 0 ? piece.face.j : static_cast<int>(all_sides.size()) + piece.boundary;
}
/// For the fluid far from any body, and then for each body.
std::vector<const ScalarCondition*> conditions_on_bodies(const Scalar& scalar,
                                                         const FlowSetup& setup);

double diffusivity_of(const Scalar& scalar, const FlowSetup& setup);

/// Throws a SetupError if the flow has something that its swirl or its conductors cannot heed.
void check_scalars(const FlowSetup& setup);

/// The inverse of the longest Euler step in which a scalar's diffusion makes no new extremes.
double diffusion_rate(const Scalar& scalar, const FlowSetup& setup);

/// How half of a step is taken.
struct ScalarSteps {
  int count = 1;  ///< Euler steps that span it.
  bool implicit = false;
};

ScalarSteps plan_scalar_steps(const Scalar& scalar, const FlowSetup& setup, double span,
                              double turnover);

/// Whether diffusion across the domain has begun to matter, yet does so little in a step that
/// single precision would stop it more than 0.1% short of its end.
bool is_creeping(const Scalar& scalar, const FlowSetup& setup, double time, double dt);

/// What values in that range are stored less: `level` still, unless that leaves them few digits.
double level_for(double lowest, double highest, double level);
double starting_level(const Scalar& scalar, const FlowSetup& setup);

/// Whether the flow's step reads any.
bool flow_feels_scalars(const FlowSetup& setup);

/// Whether diffusion alone can make no new extremes: there is no source, given flux or conductor.
bool keeps_its_bounds(const Scalar& scalar);
bool has_fixed_values(const Scalar& scalar);

}  // namespace eddyline
