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
  const bool has_y_plus = setup.flow.is_turbulent();
  std::string text = "loop,s,x,y,cp,cf,p,shear,nx,ny,tx,ty,ds,area";
  text += has_y_plus ? ",y_plus\n" : "\n";
  for (const SurfaceRow& row : rows) {
    const auto append = [&](const auto&... more) {
      const SurfacePoint& point = row.point;
      append_row(text, row.loop, point.s, point.at.x, point.at.y,
                 coefficient(row.pressure - setup.reference.pressure), coefficient(row.shear),
                 known(row.pressure), row.shear, point.normal.x, point.normal.y, point.tangent.x,
                 point.tangent.y, point.length, area_of(point, setup.flow.grid), more...);
    };
    has_y_plus ? append(known(row.y_plus)) : append();
  }
  write_whole(path, text);
}

}  // namespace eddyline
