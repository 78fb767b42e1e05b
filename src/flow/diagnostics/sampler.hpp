// The flow at given points: probes, and the points of lines.
#pragma once

#include <span>
#include <vector>

#include <utility>
#include "compute/jobs.hpp"
#include "compute/posted.hpp"
#include "flow/diagnostics/sites.hpp"
#include "flow/diagnostics/vorticity.hpp"
#include "flow/scalars/scalars.hpp"
#include "flow/spectral/spectral.hpp"
#include "flow/step_report.hpp"
#include "grid/bilinear.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

template <class Real>
struct SiteReader {
  AnyMesh<Real> mesh;

  [[nodiscard]] EDDY_KERNEL Bracket between_edges(Axis axis, const Reading& reading) const {
    const double* edges = mesh.edges[axis] + reading.cell[axis];
    return {reading.cell[axis], (reading.at[axis] - edges[0]) / (edges[1] - edges[0])};
  }

  /// Without ghost cells, the last half cell before a side is extrapolated.
  [[nodiscard]] EDDY_KERNEL Bracket between_centers(Axis axis, const Reading& reading,
                                                    bool ghosts) const {
    const auto center = [&](int cell) {
      return (mesh.edges[axis][cell] + mesh.edges[axis][cell + 1]) / 2;
    };
    int first = reading.cell[axis] - (reading.at[axis] < center(reading.cell[axis]) ? 1 : 0);
    if (!ghosts) first = clamped(first, 0, mesh.cells[axis] - 2);
    return {first, (reading.at[axis] - center(first)) / (center(first + 1) - center(first))};
  }

  [[nodiscard]] EDDY_KERNEL double in_cells(const Reading& reading, FieldView<const Real> values,
                                            double offset) const {
    return bilinear(
        between_centers(Axis::x, reading, mesh.periodic.x),
        between_centers(Axis::y, reading, mesh.periodic.y),
        [&](Index cell) { return is_wet(mesh, cell); },
        [&](Index cell) {
          return offset + values(wrapped(cell.i, mesh.cells.nx), wrapped(cell.j, mesh.cells.ny));
        });
  }
};

template <class Real>
struct SampleFlow : SiteReader<Real> {
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  double density;
  const Site* sites;
  Sample* samples;
  const bool* is_skipped;  ///< It may be null.

  /// Index {site, quantity}: the quantities run side by side, since a step waits for the slowest.
  static constexpr int quantities = 4;

  EDDY_KERNEL void operator()(Index at) const {
    if (is_skipped != nullptr && *is_skipped) return;
    const auto weighted = [&](double Reading::* weight, const auto& read) {
      double sum = 0;
      for (const Reading& reading : sites[at.i].readings) {
        if (reading.*weight != 0) sum += reading.*weight * read(reading);
      }
      return sum;
    };
    Sample& sample = samples[at.i];
    if (at.j < 2) {
      const Axis axis = at.j == 0 ? Axis::x : Axis::y;
      (axis == Axis::x ? sample.u : sample.v) =
          of_wall(axis, sites[at.i]) +
          weighted(&Reading::velocity_weight, [&](const Reading& reading) {
            return component(axis, reading, velocity[axis]);
          });
    } else if (at.j == 2) {
      sample.pressure = density * weighted(&Reading::weight, [&](const Reading& reading) {
                          return this->in_cells(reading, pressure, 0);
                        });
    } else {
      sample.vorticity =
          weighted(&Reading::weight, [&](const Reading& reading) { return vorticity_at(reading); });
    }
  }

  [[nodiscard]] EDDY_KERNEL double of_wall(Axis axis, const Site& site) const {
    if (site.on_wall.velocity_weight == 0) return site.wall_velocity[axis];
    return site.on_wall.velocity_weight * component(axis, site.on_wall, [&](Index face) {
             return this->mesh.wall_velocity(axis, face);
           });
  }

  template <class Values>
  [[nodiscard]] EDDY_KERNEL double component(Axis axis, const Reading& reading,
                                             const Values& values) const {
    const auto along = [&](Axis line) {
      return line == axis ? this->between_edges(line, reading)
                          : this->between_centers(line, reading, true);
    };
    return bilinear(along(Axis::x), along(Axis::y), [](Index) { return true; }, values);
  }

  [[nodiscard]] EDDY_KERNEL double vorticity_at(const Reading& reading) const {
    return bilinear(
        this->between_edges(Axis::x, reading), this->between_edges(Axis::y, reading),
        [&](Index corner) { return this->mesh.distance(corner) > 0; },
        [&](Index corner) { return corner_vorticity(this->mesh, velocity, corner); });
  }
};

template <class Backend, class Real>
class Sampler {
 public:
  Sampler(Backend& backend, const FlowSetup& setup, const MoversView& walls,
          const AnyMesh<Real>& mesh, const std::vector<Point>& points)
      : backend_(&backend),
        setup_(&setup),
        mesh_(mesh),
        density_(setup.fluid.density),
        points_(points),
        sites_(backend),
        samples_(backend, points.size()),
        scalars_(backend, points.size() * setup.scalars.size()) {
    follow(walls);
  }

  /// Lays the sites out for walls that have moved.
  void follow(const MoversView& walls) {
    std::vector<Site> sites;
    sites.reserve(points_.size());
    for (const Point point : points_)
      sites.push_back(site_at(point, setup_->grid, walls, setup_->bodies));
    if (sites == laid_out_) return;
    laid_out_ = std::move(sites);
    backend_->synchronize();
    sites_.write(laid_out_);
    sites_.post();
  }

  [[nodiscard]] Visit<SampleFlow<Real>> measurement(const FlowFields<Backend, Real>& state,
                                                    const bool* is_skipped = nullptr) {
    return {box_of({sites_.list().size(), SampleFlow<Real>::quantities}),
            {{mesh_},
             state.velocity.view(),
             state.pressure.view(),
             density_,
             sites_.list().data(),
             samples_.data(),
             is_skipped}};
  }

  void measure(const FlowFields<Backend, Real>& state) {
    const auto [box, kernel] = measurement(state);
    backend_->for_each(box, kernel);
  }

  void measure(const Spectral<Backend, Real>& flow) {
    flow.sample(sites_.list().data(), sites_.list().size(), samples_.data());
  }

  void measure(const Scalars<Backend, Real>& scalars) {
    scalars.sample(sites_.list().data(), sites_.list().size(), scalars_.data());
  }

  // Once the back end has synchronized.
  /// Each of them at one point, then at the next.
  [[nodiscard]] std::span<const double> scalars() const { return scalars_.span(); }
  void read(const PressureDatum& datum, std::vector<Sample>& samples) const {
    samples.assign(samples_.span().begin(), samples_.span().end());
    for (std::size_t n = 0; n < samples.size(); ++n)
      samples[n].pressure += density_ * datum.at(points_[n]);
  }

 private:
  Backend* backend_;
  const FlowSetup* setup_;
  AnyMesh<Real> mesh_;
  double density_;
  std::vector<Point> points_;
  std::vector<Site> laid_out_;
  Posted<Site, Backend> sites_;
  Pinned<Sample, Backend> samples_;
  Pinned<double, Backend> scalars_;
};

}  // namespace eddyline
