#include "output/fields/field_set.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <utility>

namespace eddyline {
namespace {

std::span<const std::byte> values_of(const HostSnapshot& snapshot, FieldVariable variable) {
  if (const auto scalar = scalar_of(variable)) return snapshot.scalars.at(*scalar);
  switch (variable) {
    case FieldVariable::u:
      return snapshot.fields.u;
    case FieldVariable::v:
      return snapshot.fields.v;
    case FieldVariable::pressure:
      return snapshot.fields.pressure;
    case FieldVariable::vorticity:
      return snapshot.fields.vorticity;
    case FieldVariable::solid:
      return snapshot.fields.solid;
    default:
      throw std::logic_error("a snapshot has no such field");
  }
}

/// One member of the dye, averaged over each cell of the flow.
template <class Real>
std::vector<Real> on_cells(const HostSnapshot& snapshot, std::uint16_t Dye::* member) {
  const int fine = snapshot.dye_refinement;
  const auto [nx, ny] = snapshot.extent;
  std::vector<Real> cells(snapshot.extent.count());
  if (snapshot.dye.empty()) return cells;
  const Dye* dye = snapshot.dye.data();
  for (int row = 0; row < ny * fine; ++row) {
    for (Real& cell : std::span(cells).subspan(static_cast<std::size_t>(row / fine) * nx, nx)) {
      for (int part = 0; part < fine; ++part) cell += (dye++)->*member;
    }
  }
  for (Real& cell : cells) cell /= Dye::full * square(fine);
  return cells;
}

template <class Real>
void add_dye(const HostSnapshot& snapshot, std::vector<FieldArray>& arrays) {
  for (const auto& [name, member] : dye_arrays) {
    arrays.push_back(
        FieldArray::owning(name, FieldVariable::dye, on_cells<Real>(snapshot, member)));
  }
}

constexpr bool is_rms(FieldVariable variable) {
  return is_deviation(variable) && variable != FieldVariable::uv;
}

GridAxis blocks_of(const GridAxis& axis, int side) {
  std::vector<double> edges;
  for (int edge = 0; edge < axis.cells(); edge += side) edges.push_back(axis.edge(edge));
  edges.push_back(axis.edge(axis.cells()));
  return GridAxis(std::move(edges), axis.periodic());
}

/// Empty if the variable has a value in bodies too.
template <class Real>
std::span<const Real> solid_for(const FieldSet& set, FieldVariable variable) {
  if (!is_undefined_in_bodies(variable)) return {};
  const FieldArray* fractions = set.find(FieldVariable::solid);
  if (fractions == nullptr) throw std::logic_error("coarsening a pressure needs the solid");
  return fractions->as<Real>();
}

template <class Real>
std::vector<Real> block_averages(const FieldSet& fine, const FieldArray& array, int side) {
  const std::span<const Real> solid = solid_for<Real>(fine, array.variable);
  const bool rms = is_rms(array.variable);
  const std::span<const Real> values = array.as<Real>();
  const auto [nx, ny] = fine.grid.extent();
  std::vector<double> widths(nx);
  for (int i = 0; i < nx; ++i) widths[i] = fine.grid.x.width(i);

  struct Block {
    double sum = 0;
    double area = 0;
  };
  std::vector<Real> averages;
  std::size_t cell = 0;
  for (int bottom = 0; bottom < ny; bottom += side) {
    std::vector<Block> row(divide_up(nx, side));
    for (int j = bottom; j < std::min(bottom + side, ny); ++j) {
      const double height = fine.grid.y.width(j) * fine.grid.depth(fine.grid.y.center(j));
      for (int i = 0; i < nx; ++i, ++cell) {
        const double value = values[cell];
        // A scalar is 0 in a body unless that conducts it.
        const bool is_whole =
            solid.empty() || (solid[cell] >= 1 && value != 0 && scalar_of(array.variable));
        const double area = widths[i] * height * (is_whole ? 1 : 1.0 - solid[cell]);
        row[i / side].sum += area * (rms ? square(value) : value);
        row[i / side].area += area;
      }
    }
    for (const Block& block : row) {
      const double average = block.area > 0 ? block.sum / block.area : 0;
      averages.push_back(static_cast<Real>(rms ? std::sqrt(average) : average));
    }
  }
  return averages;
}

}  // namespace

FieldSet with_levels(FieldSet set) {
  const auto has_level = [](const FieldArray& array) { return array.level != 0; };
  if (std::ranges::none_of(set.arrays, has_level)) return set;
  const FieldArray solid = *set.find(FieldVariable::solid);
  for (FieldArray& array : set.arrays) {
    std::vector<double> values(array.as<float>().size());
    std::ranges::transform(
        array.as<float>(), solid.as<float>(), values.begin(), [&](float value, float fraction) {
          return has_level(array) && fraction >= 1 && value == 0 ? 0 : value + array.level;
        });
    array = FieldArray::owning(array.name, array.variable, std::move(values));
  }
  set.precision = Precision::double_precision;
  return set;
}

const FieldArray* FieldSet::find(FieldVariable variable) const {
  const auto found = std::ranges::find(arrays, variable, &FieldArray::variable);
  return found == arrays.end() ? nullptr : &*found;
}

std::size_t FieldSet::size_bytes() const {
  std::size_t bytes = 0;
  for (const FieldArray& array : arrays) bytes += array.values.size();
  return bytes;
}

FieldSet field_set_of(const HostSnapshot& snapshot, const FieldVariables& variables,
                      const std::vector<Scalar>& scalars) {
  FieldSet set{.time = snapshot.time, .grid = snapshot.grid, .precision = snapshot.precision};
  for (const FieldVariable variable : snapshot.levels.needed_for(variables)) {
    if (variable != FieldVariable::dye) {
      set.arrays.push_back({name_of(variable, scalars), variable, values_of(snapshot, variable),
                            snapshot.storage, snapshot.levels.of(variable)});
    } else if (snapshot.precision == Precision::single_precision) {
      add_dye<float>(snapshot, set.arrays);
    } else {
      add_dye<double>(snapshot, set.arrays);
    }
  }
  return set;
}

std::vector<double> centers_of(const GridAxis& axis) {
  std::vector<double> centers(axis.cells());
  for (int cell = 0; cell < axis.cells(); ++cell) centers[cell] = axis.center(cell);
  return centers;
}

std::vector<double> edges_of(const GridAxis& axis) {
  std::vector<double> edges(axis.cells() + 1);
  for (int edge = 0; edge <= axis.cells(); ++edge) edges[edge] = axis.edge(edge);
  return edges;
}

FieldSet coarsened(const FieldSet& fine, int side) {
  if (side == 1) return fine;
  FieldSet coarse = fine;
  coarse.grid = {blocks_of(fine.grid.x, side), blocks_of(fine.grid.y, side),
                 fine.grid.axisymmetric};
  coarse.coarsened = true;
  for (FieldArray& array : coarse.arrays) {
    const auto owning = [&](auto values) {
      return FieldArray::owning(array.name, array.variable, std::move(values));
    };
    array = fine.precision == Precision::single_precision
                ? owning(block_averages<float>(fine, array, side))
                : owning(block_averages<double>(fine, array, side));
  }
  return coarse;
}

}  // namespace eddyline
