// What the readers of `scalars` and of `heat` share.
#pragma once

#include "scene/read/value.hpp"

namespace eddyline {

// These two read conditions by the names of places: a value, {flux} or {transfer, ambient}.
void read_sides(const Value& value, const FlowSetup& flow, Scalar& scalar);
void read_walls(const Value& value, const FlowSetup& flow, Scalar& scalar);

double median_of(const Expression& expression, const Grid& grid);

}  // namespace eddyline
