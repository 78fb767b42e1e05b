// A scalar inside the bodies that conduct it:
//
//     capacity·∂s/∂t = ∇·(conductivity·κ·∇s) + source
//
// The fluid takes half a step with the solid's values as they are. The solid then takes the whole
// step, implicitly, and the fluid its second half with the new values. That is of second order, and
// the solid never shortens a step.
#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "flow/scalars/conduction/conduction_kernels.hpp"
#include "flow/scalars/scalars.hpp"
#include "grid/part_grid.hpp"

namespace eddyline {

template <class Backend, class Real>
class Conduction {
 public:
  Conduction(const ScalarHost<Backend, Real>& host, int number, const FluidSide<Real>& fluid)
      : host_(host), number_(number), fluid_(fluid), inertia_(backend(), 1) {
    const SolidMesh mesh = make_mesh();
    const auto count = static_cast<int>(mesh.cells.size());
    numbers_ = {backend(), mesh.box};
    numbers_.upload(mesh.numbers.data());
    cells_ = {backend(), mesh.cells};
    rims_ = {backend(), mesh.rims};
    contacts_ = {backend(), mesh.contacts};
    links_ = {backend(), mesh.links};
    sources_ = {backend(), sources_of(mesh)};
    supplied_ = {backend(), mesh.cells.size()};
    before_ = {backend(), mesh.cells.size()};
    expected_ = {backend(), mesh.cells.size()};
    state() = {backend(), box_of({greater(greater(count, contacts_.size()), 1), SolidState::rows})};
    lay_out_reports(mesh);
  }

  void start_walls(Program initial) {
    backend().for_each(row_of(links_.size()), StartWallFluid<Real>{kernel(), initial});
  }

  /// Follows whatever has set the scalar's field since the last survey.
  void adopt_values() { backend().for_each(all_cells(), AdoptSolidValues<Real>{kernel()}); }
  /// Into the dry cells of that field.
  void write_values() { backend().for_each(all_cells(), WriteSolidValues<Real>{kernel()}); }
  void write_walls() { backend().for_each(row_of(links_.size()), WriteWallTerms<Real>{kernel()}); }

  /// After the scalar's mesh has been fitted anew.
  void follow_fit() {
    write_walls();
    for (std::optional<Solver>& solver : solvers_) {
      if (solver) solver->is_linked = false;
    }
  }

  void step(const LinkScalar<Real>& in_fluid, double middle, double dt) {
    if (cells_.size() == 0) return;
    Solver& solver = solver_for(in_fluid, dt);
    backend().for_each(
        box_of(solver.box.extent()),
        StartSolidStep<Real>{kernel(), step_of(middle, dt), sources_.data(), solver.box.begin,
                             solver.equations.right_side(), inertia_.data(), alpha_for(dt)});
    solver.solve();
    backend().for_each(all_cells(),
                       TakeSolidStep<Real>{kernel(), step_of(middle, dt), solver.box.begin,
                                           solver.equations.solution(), alpha_for(dt)});
    write_walls();
  }

  /// Ends a step, unless dt is 0. The next two go by it, once the back end has synchronized.
  void survey(double middle, double dt) {
    backend().reduce(
        pieces_, SurveySolids<Real>{kernel(), step_of(middle, dt), reports_.data(), sums_.data()});
  }

  [[nodiscard]] double total() const {
    double all = 0;
    for (const SolidSums& piece : sums_.span()) all += piece.total;
    if (std::isfinite(all)) return all;
    throw SetupError("scalars." + scalar().name,
                     fmt::format("{} is not a finite number everywhere in the bodies that conduct "
                                 "it; check their sources",
                                 scalar().name));
  }

  /// To the sums at each of scalar_places().
  void add_to(std::vector<PlaceSums>& places) const {
    const std::size_t first_body = places.size() - setup().bodies.size();
    for (std::size_t piece = 0; const int body : bodies_of_pieces_)
      places[first_body + body].add(sums_[piece++].inside);
    for (const auto& [contact, place, area] : reported_contacts_) {
      const auto [amount, value] = reports_[contact];
      places[place].add({{amount, 0}, WeightedSums::of(value, area), {}, value});
    }
  }

  [[nodiscard]] SolidValues solids() const {
    return {numbers_.box(), numbers_.view(), {state().view()}};
  }

  void show(double level, FieldView<Real> shown) const {
    backend().for_each(all_cells(), ShowSolids<Real>{kernel(), level, shown});
  }

 private:
  struct Solver {
    Solver(Backend& backend, const Grid& grid, Box cells, const Real* inertia)
        : box(cells), part(part_of(grid, cells)), equations(backend, part, inertia) {}

    Box box;
    Grid part;
    Helmholtz<Backend, Real> equations;
    typename Backend::Graph solve;
    bool is_linked = false;
  };

  struct ReportedContact {
    int contact;
    int place;
    double area;
  };

  [[nodiscard]] Backend& backend() const { return *host_.backend; }
  [[nodiscard]] const FlowSetup& setup() const { return *host_.setup; }
  [[nodiscard]] const Scalar& scalar() const { return setup().scalars[number_]; }
  [[nodiscard]] Field<double, Backend>& state() const { return (*host_.conductors)[number_]; }
  [[nodiscard]] Box all_cells() const { return row_of(cells_.size()); }
  [[nodiscard]] double alpha_for(double dt) const {
    return 1 / (solid_implicit_share * dt * scalar().diffusivity);
  }
  [[nodiscard]] SolidStep step_of(double middle, double dt) {
    return {middle, dt, supplied_.data(), before_.data(), expected_.data()};
  }

  [[nodiscard]] SolidKernel<Real> kernel() const {
    return {host_.geometry->metric(),
            cells_.data(),
            rims_.data(),
            contacts_.data(),
            links_.data(),
            solids(),
            fluid_,
            host_.state->levels[number_],
            scalar().diffusivity};
  }

  [[nodiscard]] SolidMesh make_mesh() const {
    const Materials materials = materials_of(setup(), scalar());
    const Array<Index, Backend> near(backend(), cells_near_walls(materials));
    const Pinned<WettedCell, Backend> wetted(backend(), near.size());
    backend().for_each(row_of(near.size()),
                       MeasureWettedCells<Real>{host_.geometry->mesh(), host_.geometry->owners(),
                                                fluid_.on_bodies, near.data(), wetted.data()});
    backend().synchronize();
    return {setup(), scalar(), *host_.layout, materials, wetted.span()};
  }

  [[nodiscard]] std::vector<SolidSource> sources_of(const SolidMesh& mesh) const {
    std::vector<SolidSource> sources(setup().bodies.size());
    for (std::size_t n = 0; n < sources.size(); ++n) {
      const auto found = scalar().conductors.find(setup().bodies[n].name);
      if (found == scalar().conductors.end()) continue;
      const auto& [name, conductor] = *found;
      if (mesh.volumes[n] == 0 && conductor.total_source.constant() != 0) {
        throw SetupError(
            "bodies." + name,
            fmt::format("'{}' is a source of {}, but no part of it is on the grid: it is outside "
                        "the domain, or far smaller than a cell",
                        name, scalar().name));
      }
      sources[n] = {host_.controls->program(conductor.source),
                    host_.controls->program(conductor.total_source),
                    mesh.volumes[n] > 0 ? 1 / mesh.volumes[n] : 0};
    }
    return sources;
  }

  void lay_out_reports(const SolidMesh& mesh) {
    std::vector<Box> pieces;
    for (int first = 0, end = 0; first < cells_.size(); first = end) {
      const int body = mesh.cells[first].body;
      while (end < cells_.size() && mesh.cells[end].body == body) ++end;
      cut_into_pieces({{first, 0}, {end, 1}}, pieces);
      bodies_of_pieces_.resize(pieces.size(), body);
    }
    pieces_ = {backend(), pieces};
    sums_ = {backend(), pieces.size()};
    reports_ = {backend(), mesh.contacts.size()};
    for (int n = 0; n < contacts_.size(); ++n) {
      if (mesh.contacts[n].kind == SolidContact::Kind::fluid) continue;
      for (const int place : places_of(mesh.contacts[n], setup()))
        reported_contacts_.push_back({n, place, mesh.contacts[n].area});
    }
  }

  /// It covers the whole grid only if the fluid diffuses across more than the few cells around the
  /// solids in a step.
  Solver& solver_for(LinkScalar<Real> in_fluid, double dt) {
    constexpr int margin = 2;  // beyond that of the mesh's box
    constexpr double most_fourier_number = 12;
    constexpr double reduction = 0.03;  // what a solve leaves stays in the accounts for the next
    const Grid& grid = setup().grid;
    const bool is_whole =
        scalar().diffusivity * dt > most_fourier_number * square(grid.smallest_width());
    std::optional<Solver>& solver = solvers_.at(is_whole ? 1 : 0);
    if (!solver) {
      solver.emplace(backend(), grid,
                     is_whole ? grid.cells() : numbers_.box().grown(margin).within(grid.cells()),
                     inertia_.data());
    }
    Helmholtz<Backend, Real>& equations = solver->equations;
    if (std::exchange(solver->is_linked, true)) return *solver;
    in_fluid.conductances = equations.conductances();
    in_fluid.sinks = equations.sinks();
    in_fluid.masses = equations.masses();
    backend().for_each(solver->part.corners(), LinkSolids<Real>{kernel(), in_fluid, solver->box});
    equations.coarsen();
    if (!solver->solve)
      solver->solve = backend().record([&equations] { equations.solve(reduction); });
    return *solver;
  }

  ScalarHost<Backend, Real> host_;
  int number_;
  FluidSide<Real> fluid_;
  Array<Real, Backend> inertia_;
  Field<int, Backend> numbers_;
  Array<SolidCell, Backend> cells_;
  Array<SolidRim, Backend> rims_;
  Array<SolidContact, Backend> contacts_;
  Array<WallLink, Backend> links_;
  Array<SolidSource, Backend> sources_;
  Array<double, Backend> supplied_;
  Array<double, Backend> before_;
  Array<double, Backend> expected_;
  Array<Box, Backend> pieces_;  // of the cells' list, each of one body
  std::vector<int> bodies_of_pieces_;
  Pinned<SolidSums, Backend> sums_;
  Pinned<ContactReport, Backend> reports_;
  std::vector<ReportedContact> reported_contacts_;
  std::array<std::optional<Solver>, 2> solvers_;  // around the solids, and on the whole grid
};

}  // namespace eddyline
