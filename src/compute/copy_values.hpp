// The kernel that copies one field to another.
#pragma once

#include "compute/field_view.hpp"

namespace eddyline {

template <class T>
struct CopyValues {
  FieldView<const T> from;
  FieldView<T> to;

  EDDY_KERNEL void operator()(Index at) const { to(at) = from(at); }
};

template <class T>
struct FillValues {
  T value;
  FieldView<T> values;

  EDDY_KERNEL void operator()(Index at) const { values(at) = value; }
};

}  // namespace eddyline
