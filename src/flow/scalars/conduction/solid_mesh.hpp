// The inside of the bodies that conduct a scalar, as lists of cells and of the contacts between
// those and all else. Conductances are in units of the fluid's diffusivity.
//
// A cell that a wall cuts has two values: the fluid's and the solid's. Each lies on the wall's
// normal through the cell's centre, at a distance δ from the wall, so that the two resistances δ/k
// are in series. A face's flux takes values to be at the centres, and so errs by q·Δσ, where q is
// the wall's flux and σ how far a value is from its centre. To mend that, a cell passes a share of
// its wall's heat on to the neighbours with a smaller σ. The scheme is then exact for a field that
// is linear on each side of a straight wall.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "flow/boundary/boundary_layout.hpp"
#include "flow/scalars/conduction/materials.hpp"
#include "grid/finite_volume.hpp"

namespace eddyline {

template <class T>
using PerFace = std::array<T, CellFace::count>;

/// The number of the same face in the cell beyond it.
EDDY_KERNEL constexpr int opposite_face(int face) {
  return face % 2 == 0 ? face + 1 : face - 1;
}

struct SolidCell {
  Index cell;
  PerFace<int> neighbors{};  ///< Its own number where it has none.
  PerFace<float> conductances{};
  double volume = 0;
  float capacity = 0;          ///< Of unit volume.
  float stepped_capacity = 0;  ///< The same, or less if only the steady state is wanted.
  int body = 0;
  int rim = 0;  ///< Its place among the rims. The first of those is for cells far from any wall.
};

/// What only the cells near a wall have.
struct SolidRim {
  int first_contact = 0;
  int end_contact = 0;
  PerFace<double> passed{};    ///< The shares of its walls' heat that it draws from its neighbours,
  PerFace<double> received{};  ///< and those of theirs that they draw from it.
  PerFace<double> bridges{};   ///< Conductances to the fluid in the cells beside it,
  double own_link = 0;         ///< to the fluid in its own cell,
  double far_link = 0;         ///< and to any that is farther.
  bool is_wet = false;         ///< If so, the scalar's field holds the fluid's value.
  Index to_donor;              ///< To the cell of that field that tells most of its own value.
  double fraction = 1;         ///< Of the cell.
  Point to_centroid;
  int second_body = 0;
  double second_share = 0;  ///< Of its volume.
};

/// Where a solid cell meets the fluid, a side, or a body that has a condition.
struct SolidContact {
  enum class Kind : std::uint8_t { fluid, side, body };

  Kind kind = Kind::fluid;
  int number = 0;  ///< Of its link; or of its condition among those of the sides or of the bodies.
  bool is_shifted = false;  ///< Whether the cell's σ is on its account.
  double area = 0;
  double resistance = 0;  ///< Of unit area, from the cell's value to the wall.
  Point at;
};

/// A cell of fluid at the wall of a body that conducts, or beside such a cell.
struct WallLink {
  Index cell;
  int solid = -1;  ///< The cell behind its wall, if it has one, and their contact.
  int contact = -1;
  double conductance = 0;
  double pull = 0;         ///< As in WallContact.
  Point center;            ///< Where its value lies.
  double passed = 0;       ///< The share of its wall's heat that goes to its neighbours.
  PerFace<int> sources{};  ///< Their contacts, and the shares of those that come to it.
  PerFace<double> received{};
};

/// A cell near a conductor, as the flow's cut cells have it.
struct WettedCell {
  bool is_wet = false;
  bool is_conductors = false;  ///< Whether the nearest body conducts.
  double area = 0;             ///< Of its wall.
  double length = 0;
  Point middle;
  Point normal;  ///< Into the fluid.
  double standoff = 0;
  double shift = 0;
  PerFace<double> conductances{};
};

struct SolidMesh {
  /// `wetted` has an entry for each of cells_near_walls(materials).
  SolidMesh(const FlowSetup& setup, const Scalar& scalar, const BoundaryLayout& layout,
            const Materials& materials, std::span<const WettedCell> wetted);

  Box box;
  std::vector<int> numbers;      ///< Of the solid cell at each index of the box, or −1.
  std::vector<SolidCell> cells;  ///< Those of each body lie together.
  std::vector<SolidRim> rims;
  std::vector<SolidContact> contacts;
  std::vector<WallLink> links;
  std::vector<double> volumes;  ///< Of each body.
};

Materials materials_of(const FlowSetup& setup, const Scalar& scalar);
std::vector<Index> cells_near_walls(const Materials& materials);

/// The places among scalar_places() that a contact which is not the fluid's belongs to.
std::vector<int> places_of(const SolidContact& contact, const FlowSetup& setup);

}  // namespace eddyline
