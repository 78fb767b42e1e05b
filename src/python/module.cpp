// _eddyline.core, the compiled part of the Python package. python/_eddyline/core.pyi describes it.

#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "app/command_line.hpp"
#include "app/failures.hpp"
#include "compute/errors.hpp"
#include "flow/step_report.hpp"
#include "output/summary.hpp"
#include "python/buffer.hpp"
#include "python/flows.hpp"

namespace eddyline {
namespace {

int run_program(const std::vector<std::string>& arguments) {
  std::vector<const char*> words{"eddyline"};
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  return reporting_failures(
      [&] { return run_command_line(static_cast<int>(words.size()), words.data()); });
}

template <class Error>
void define_error(nb::module_& module, const char* name, nb::handle base, const char* meaning) {
  const nb::exception<Error> error(module, name, base);
  error.attr("__doc__") = meaning;
  error.attr("__module__") = "eddyline";
}

void define_module(nb::module_& module) {
  // Arrays of other libraries may keep flows until the very end.
  nb::set_leak_warnings(false);
  module.attr("version") = std::string(version());
  define_error<InputError>(module, "SceneError", PyExc_ValueError,
                           "A fault in a scene, or in what was asked of it.");
  define_error<Diverged>(module, "Diverged", PyExc_ArithmeticError, "The flow has blown up.");
  define_error<ResourceError>(module, "ResourceError", PyExc_RuntimeError,
                              "There is no such GPU, too little memory, or a write has failed.");
  define_buffers(module);
  define_flows(module);
  module.def("main", [](const std::vector<nb::bytes>& arguments) {
    std::vector<std::string> words;
    words.reserve(arguments.size());
    for (const nb::bytes& argument : arguments) words.emplace_back(argument.c_str());
    return run_program(words);
  });
}

}  // namespace
}  // namespace eddyline

NB_MODULE(core, module) {
  eddyline::define_module(module);
}
