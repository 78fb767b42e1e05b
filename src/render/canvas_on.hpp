// The canvas of one back end and precision.
#pragma once

#include <memory>
#include <variant>

#include "compute/pinned_pool.hpp"
#include "render/canvas.hpp"
#include "render/painter.hpp"

namespace eddyline {

template <class Backend, class Real>
class CanvasOn final : public Canvas {
 public:
  CanvasOn(const SnapshotOn<Backend, Real>& first, const Subject& subject)
      : quantity_(subject.quantity),
        painter_(*first.backend, *first.grid, *first.bodies, subject.viewport, subject.palette),
        pixels_(*first.backend, box_of(subject.viewport.size)),
        downloads_(*first.backend, subject.viewport.size.count()),
        survey_cells_(*first.backend, survey_cells(*first.grid, subject.viewport.region)),
        readings_(*first.backend, survey_cells_.size()) {}

  std::span<const Reading> survey(const Snapshot& snapshot) override {
    const auto& flow = std::get<SnapshotOn<Backend, Real>>(snapshot);
    flow.backend->for_each(
        row_of(survey_cells_.size()),
        TakeReadings<Real>{flow.fields, quantity_, survey_cells_.data(), readings_.data()});
    flow.backend->synchronize();
    return readings_.span();
  }

  Image paint(const Snapshot& snapshot, ValueRange range) override {
    const auto& flow = std::get<SnapshotOn<Backend, Real>>(snapshot);
    painter_.paint(flow, quantity_, range, pixels_.view());
    const auto download = downloads_.borrow();
    pixels_.download(download->data());
    flow.backend->synchronize();
    return {pixels_.box().extent(), download->span(), download};
  }

 private:
  Quantity quantity_;
  Painter<Backend> painter_;
  Field<Rgba, Backend> pixels_;
  PinnedPool<Rgba, Backend> downloads_;
  Array<Index, Backend> survey_cells_;
  Pinned<Reading, Backend> readings_;
};

template <class Backend, class Real>
std::unique_ptr<Canvas> make_canvas(const SnapshotOn<Backend, Real>& first,
                                    const Subject& subject) {
  return std::make_unique<CanvasOn<Backend, Real>>(first, subject);
}

}  // namespace eddyline
