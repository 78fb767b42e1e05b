#include "output/tables/surface_table.hpp"

#include <cmath>
#include <optional>
#include <string>

#include "output/coefficients.hpp"
#include "output/tables/csv.hpp"

namespace eddyline {

void write_surface(const std::filesystem::path& path, std::span<const SurfaceRow> rows,
                   const Setup& setup) {
  const auto known = [](double value) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
  };
  const std::optional<CoefficientFactors> factors = coefficient_factors(setup);
  const auto coefficient = [&](double stress) {
    return factors ? known(stress * factors->force * reference_area(setup)) : std::nullopt;
  };
  std::string text = "loop,s,x,y,cp,cf,p,shear,nx,ny,tx,ty,ds,area\n";
  for (const auto& [loop, point, pressure, shear] : rows) {
    append_row(text, loop, point.s, point.at.x, point.at.y,
               coefficient(pressure - setup.reference.pressure), coefficient(shear),
               known(pressure), shear, point.normal.x, point.normal.y, point.tangent.x,
               point.tangent.y, point.length, area_of(point, setup.flow.grid));
  }
  write_whole(path, text);
}

}  // namespace eddyline
