// Reads the quantity that a picture shows from the fields of a snapshot.
#pragma once

#include <cmath>

#include "simulation/setup.hpp"
#include "simulation/snapshot.hpp"

namespace eddyline {

template <class Real>
EDDY_KERNEL inline Real value_of(Quantity quantity, const Variables<FieldView<const Real>>& fields,
                                 Index cell) {
  switch (quantity) {
    case Quantity::vorticity:
    case Quantity::stream_function:  // DerivedFields puts it in the place of the vorticity
      return fields.vorticity(cell);
    case Quantity::pressure:
      return fields.pressure(cell);
    case Quantity::u:
      return fields.u(cell);
    case Quantity::v:
      return fields.v(cell);
    case Quantity::dye:
    case Quantity::none:
      return 0;
    case Quantity::speed:
      break;
  }
  return std::sqrt(square(fields.u(cell)) + square(fields.v(cell)));
}

}  // namespace eddyline
