// An Ensemble for Python, of which eddyline.Simulation and eddyline.Batch are two views.
#pragma once

#include <nanobind/nanobind.h>

namespace eddyline {

void define_flows(nanobind::module_& module);

}  // namespace eddyline
