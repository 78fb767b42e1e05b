#include "python/flows.hpp"

#include <fmt/format.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <utility>

#include "app/options.hpp"
#include "control/readings.hpp"
#include "output/png.hpp"
#include "python/buffer.hpp"

namespace eddyline {
namespace {

using Column = nb::ndarray<const double, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using Columns = std::map<std::string, Column>;
using Mask = std::optional<nb::ndarray<const bool, nb::ndim<1>, nb::c_contig, nb::device::cpu>>;
using Table = nb::ndarray<nb::numpy, double>;

struct SavedFlows {
  std::vector<std::optional<SteeredFlow::Saved>> members;
};

/// Lets Python handle its signals, such as that of Ctrl+C, some twenty times a second.
Ensemble::Poll polling_for_signals() {
  using Clock = std::chrono::steady_clock;
  return [next = Clock::now()]() mutable {
    if (Clock::now() < next) return;
    next = Clock::now() + std::chrono::milliseconds(50);
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  };
}

StatePart state_part(std::string_view name) {
  if (name == "p") return &StateRows::pressure;
  return [axis = name == "u" ? Axis::x : Axis::y](const StateRows& rows) {
    return rows.velocity[axis];
  };
}

class Flows {
 public:
  Flows(const std::string& name, const std::optional<std::string>& text,
        std::vector<std::vector<std::string>> overrides, const std::string& backend,
        std::optional<int> device, int threads) {
    const nb::gil_scoped_release released;
    flows_.emplace(EnsemblePlan{text ? *text : read_scene_text(name), name, std::move(overrides),
                                choose_placement({backend, threads, device}).placement},
                   polling_for_signals());
  }

  /// Throws if another thread has it, or a signal's handler has been called from within it.
  Ensemble& all() {
    if (is_busy_) throw std::runtime_error("this flow is being stepped; wait for that call to end");
    return *flows_;
  }
  const FlowSetup& setup_of(int member) { return all()[member].simulation()->setup()->flow; }

  /// Other Python threads run meanwhile.
  template <class Work>
  auto released(const Work& work) {
    Ensemble& flows = all();
    is_busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> busy(&is_busy_, [](bool* flag) { *flag = false; });
    const nb::gil_scoped_release release;
    return work(flows);
  }

  /// A row for each member, with these further axes.
  template <class Read>
  Table table(std::initializer_list<std::size_t> shape, const Read& read) {
    return new_table(shape, [&](std::span<double> values) {
      const std::size_t each = values.size() / count();
      for (std::size_t n = 0; n < count(); ++n)
        read(all()[static_cast<int>(n)], values.subspan(n * each, each));
    });
  }
  std::size_t count() { return all().size(); }

  std::function<Parameters(int)> rows_in(const Columns& columns) {
    for (const auto& [name, column] : columns) {
      if (column.size() != count()) throw nb::value_error("there must be a value for each member");
    }
    return [&columns](int member) {
      Parameters row;
      for (const auto& [name, column] : columns) row[name] = column(member);
      return row;
    };
  }

  Buffer buffer_of(const FieldStack& stack) {
    const auto nx = static_cast<std::size_t>(stack.extent.nx);
    return {stack.memory,
            stack.memory.get(),
            {count(), static_cast<std::size_t>(stack.extent.ny), nx},
            stack.value_bytes,
            nx,
            all().gpu()};
  }

 private:
  std::optional<Ensemble> flows_;
  bool is_busy_ = false;  // guarded by the GIL
};

/// Raises the first fault, but only one of another kind than Diverged unless `all` are wanted.
void raise_fault(Ensemble& flows, bool all) {
  for (int n = 0; n < flows.size(); ++n) {
    if (!flows[n].fault()) continue;
    try {
      std::rethrow_exception(flows[n].fault());
    } catch (const Diverged&) {
      if (all) throw;
    } catch (const InputError& error) {
      if (all) throw;
      throw InputError(fmt::format("member {}: {}", n, error.what()));
    }
  }
}

void define_stepping(nb::class_<Flows>& flows) {
  flows
      .def(
          "advance",
          [](Flows& self, std::optional<double> duration, std::int64_t steps, const Columns& goals,
             std::optional<double> time_constant, bool raises_diverged) {
            const auto rows = self.rows_in(goals);
            return self.released([&](Ensemble& all) {
              all.advance({duration, steps, time_constant}, rows);
              raise_fault(all, raises_diverged);
              return all.take_warnings();
            });
          },
          nb::arg().none(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("set_one",
           [](Flows& self, const Parameters& values) {
             self.released([&](Ensemble& all) {
               all.for_each([&](SteeredFlow& flow, int /*member*/) { flow.set(values); });
             });
           })
      .def("set_each",
           [](Flows& self, const Columns& values) {
             const auto rows = self.rows_in(values);
             self.released([&](Ensemble& all) {
               all.for_each([&](SteeredFlow& flow, int member) { flow.set(rows(member)); });
             });
           })
      .def("project",
           [](Flows& self, bool raises_diverged) {
             self.released([&](Ensemble& all) {
               all.for_each([](SteeredFlow& flow, int /*member*/) { flow.project(); });
               raise_fault(all, raises_diverged);
             });
           })
      .def("save",
           [](Flows& self) {
             return self.released([](Ensemble& all) {
               const auto saved = std::make_shared<SavedFlows>();
               saved->members.resize(all.size());
               all.for_each([&](SteeredFlow& flow, int n) {
                 if (!flow.fault() || all.size() == 1) saved->members[n].emplace(flow.save());
               });
               return saved;
             });
           })
      .def(
          "restore",
          [](Flows& self, const SavedFlows& saved, const Mask& mask) {
            const std::size_t count = saved.members.size();
            if ((count != 1 && count != self.count()) || (mask && mask->size() != self.count()))
              throw nb::value_error("a saved state or a mask is of another count of members");
            self.released([&](Ensemble& all) {
              const auto restore = [&](SteeredFlow& flow, int member) {
                const auto& own = saved.members[count > 1 ? member : 0];
                if (!own) throw InputError("it had diverged when this state was saved");
                flow.restore(*own);
              };
              all.for_each(restore,
                           mask ? std::span(mask->data(), mask->size()) : std::span<const bool>{});
            });
          },
          nb::arg(), nb::arg().none());
}

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& all) {
  std::vector<std::string> names;
  names.reserve(all.size());
  for (const Named& one : all) names.push_back(one.name);
  return names;
}

void define_tables(nb::class_<Flows>& flows) {
  flows.def("bodies", [](Flows& self) { return names_in(self.setup_of(0).bodies); })
      .def("probes", [](Flows& self) { return names_in(self.setup_of(0).probes); })
      .def("scalars", [](Flows& self) { return names_in(self.setup_of(0).scalars); })
      .def("parameters", [](Flows& self, int member) { return self.all()[member].parameters(); })
      .def("parameter",
           [](Flows& self, const std::string& name) {
             return self.table({self.count()}, [&](const SteeredFlow& flow, std::span<double> row) {
               Tuning::check(name, 0, flow.parameters());
               row[0] = flow.parameters().at(name);
             });
           })
      .def("progress",
           [](Flows& self) {
             return self.table(
                 {self.count(), 7}, [](const SteeredFlow& flow, std::span<double> row) {
                   const StepReport& now = flow.simulation()->report();
                   std::ranges::copy(std::array{now.time, static_cast<double>(now.step), now.dt,
                                                flow.fault() ? 1.0 : 0.0, now.kinetic_energy,
                                                now.enstrophy, now.max_speed},
                                     row.begin());
                 });
           })
      .def("loads",
           [](Flows& self, std::string_view body, bool is_mean) {
             return self.table({self.count(), load_columns.size()},
                               [&](const SteeredFlow& flow, std::span<double> row) {
                                 read_loads(flow, body, is_mean, row);
                               });
           })
      .def("probe",
           [](Flows& self, std::string_view name) {
             return self.table({self.count(), 4 + self.setup_of(0).scalars.size()},
                               [&](const SteeredFlow& flow, std::span<double> row) {
                                 read_probe(flow, name, row);
                               });
           })
      .def("all_probes",
           [](Flows& self, std::size_t column) {
             return self.table({self.count(), self.setup_of(0).probes.size()},
                               [&](const SteeredFlow& flow, std::span<double> row) {
                                 read_all_probes(flow, column, row);
                               });
           })
      .def("edges", [](Flows& self, bool is_y) {
        const GridAxis& line = self.setup_of(0).grid[is_y ? Axis::y : Axis::x];
        return new_table({static_cast<std::size_t>(line.cells() + 1)},
                         [&](std::span<double> edges) {
                           for (int n = 0; double& edge : edges) edge = line.edge(n++);
                         });
      });
}

void define_fields(nb::class_<Flows>& flows) {
  const auto draw = [](Flows& self, int member, std::string_view keys) {
    return self.released([&](Ensemble& all) {
      const auto current = select_gpu(all.gpu());
      return draw_picture(all[member], keys);
    });
  };
  flows
      .def("field",
           [](Flows& self, std::string_view name, bool is_stacked) {
             Buffer buffer = self.buffer_of(
                 self.released([&](Ensemble& all) { return stack_field(all, name); }));
             if (!is_stacked) buffer.shape.erase(buffer.shape.begin());
             return buffer;
           })
      .def("lend_state",
           [](Flows& self, std::string_view name) {
             Simulation& simulation = *self.all()[0].simulation();
             simulation.synchronize();
             const StateRows all = simulation.state_rows();
             const auto [data, extent, pitch_bytes] = state_part(name)(all);
             const std::size_t bytes = value_bytes_of(*simulation.setup());
             return Buffer{
                 self.all().lend(0, all),
                 data,
                 {static_cast<std::size_t>(extent.ny), static_cast<std::size_t>(extent.nx)},
                 bytes,
                 pitch_bytes / bytes,
                 self.all().gpu()};
           })
      .def("stack_state",
           [](Flows& self, std::string_view name) {
             return self.buffer_of(
                 self.released([&](Ensemble& all) { return stack_state(all, state_part(name)); }));
           })
      .def("unstack_state",
           [](Flows& self, std::string_view name, const Buffer& buffer) {
             const FieldStack stack{
                 {buffer.owner, buffer.data},
                 {static_cast<int>(buffer.shape.at(2)), static_cast<int>(buffer.shape[1])},
                 buffer.value_bytes};
             self.released([&](Ensemble& all) { unstack_state(all, state_part(name), stack); });
           })
      .def("picture",
           [draw](Flows& self, int member, std::string_view keys) {
             const Image image = draw(self, member, keys);
             const auto pixels =
                 std::make_shared<std::vector<Rgba>>(image.pixels.begin(), image.pixels.end());
             return nb::ndarray<nb::numpy, std::uint8_t>(
                 pixels->data(),
                 {static_cast<std::size_t>(image.size.ny), static_cast<std::size_t>(image.size.nx),
                  4},
                 keeping(pixels));
           })
      .def("png", [draw](Flows& self, int member, std::string_view keys) {
        const std::string file = encode_png(draw(self, member, keys));
        return nb::bytes(file.data(), file.size());
      });
}

}  // namespace

void define_flows(nb::module_& module) {
  const nb::class_<SavedFlows> saved(
      module, "Saved", "A moment of a flow, or of a batch, in the memory of its back end.");
  nb::class_<Flows> flows(module, "Flows");
  flows
      .def(nb::init<const std::string&, const std::optional<std::string>&,
                    std::vector<std::vector<std::string>>, const std::string&, std::optional<int>,
                    int>(),
           nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg())
      .def("gpu", [](Flows& self) { return self.all().gpu(); })
      .def("name", [](Flows& self) { return self.all()[0].simulation()->setup()->name; })
      .def("end_time", [](Flows& self) { return self.setup_of(0).time.end; })
      .def("take_warnings", [](Flows& self) { return self.all().take_warnings(); });
  define_stepping(flows);
  define_tables(flows);
  define_fields(flows);
}

}  // namespace eddyline
