// The canvas of one back end and precision.
#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "compute/pinned_pool.hpp"
#include "render/canvas.hpp"
#include "render/painter.hpp"

namespace eddyline {

template <class Backend, class Real>
class CanvasOn final : public Canvas {
 public:
  std::span<const SurveyReading> survey(const Snapshot& snapshot, Quantity quantity,
                                        const Bounds& region, int count) override {
    const auto& flow = std::get<SnapshotOn<Backend, Real>>(snapshot);
    Backend& backend = *flow.backend;
    if (Survey wanted{*flow.grid, region, count}; wanted != survey_) {
      if (count > std::ssize(readings_.span()))
        readings_ = {backend, static_cast<std::size_t>(count)};
      survey_cells_ = stored_cells_.hold(backend, survey_cells(*flow.grid, region, count));
      survey_ = std::move(wanted);
    }
    backend.for_each(row_of(count),
                     TakeReadings<Real>{painter_.with(quantity, flow).fields, place_of(quantity),
                                        survey_cells_, readings_.data()});
    backend.synchronize();
    return readings_.span().first(count);
  }

  Image paint(const Snapshot& snapshot, const Subject& subject) override {
    const auto& flow = std::get<SnapshotOn<Backend, Real>>(snapshot);
    Backend& backend = *flow.backend;
    const Extent size = subject.page.size;
    const auto count = static_cast<std::size_t>(size.count());
    if (count > download_size_) {
      download_size_ = downloads_ ? count + count / 2 : count;
      downloads_.emplace(backend, download_size_);
    }
    const auto download = downloads_->borrow();
    if constexpr (Backend::kind == BackendKind::cpu) {
      painter_.paint(flow, subject, {reinterpret_cast<Pixel*>(download->data()), size.nx});
    } else {
      const FieldView<Pixel> pixels = pixels_.over(backend, box_of(size));
      painter_.paint(flow, subject, pixels);
      const std::size_t row_bytes = size.nx * sizeof(Rgba);
      backend.copy_rows({download->data(), row_bytes, &pixels(0, 0), pixels.pitch_bytes(),
                         row_bytes, static_cast<std::size_t>(size.ny)});
    }
    backend.synchronize();
    return {size, download->span().first(count), download, subject.palette.transparent};
  }

  void paint_into(const Snapshot& snapshot, const Subject& subject,
                  std::uint64_t cuda_surface) override {
    const auto& flow = std::get<SnapshotOn<Backend, Real>>(snapshot);
    const Box all = box_of(subject.page.size);
    const FieldView<Pixel> pixels = pixels_.over(*flow.backend, all);
    painter_.paint(flow, subject, pixels);
    flow.backend->for_each(all, CopyToSurface{pixels, cuda_surface});
    flow.backend->synchronize();
  }

 private:
  struct Survey {
    Grid grid;
    Bounds region;
    int count = 0;

    bool operator==(const Survey&) const = default;
  };

  Painter<Backend, Real> painter_;
  Scratch<Pixel, Backend> pixels_;
  std::optional<PinnedPool<Rgba, Backend>> downloads_;
  std::size_t download_size_ = 0;
  Survey survey_;
  Scratch<Index, Backend> stored_cells_;
  const Index* survey_cells_ = nullptr;
  Pinned<SurveyReading, Backend> readings_;
};

template <class Backend, class Real>
std::unique_ptr<Canvas> make_canvas() {
  return std::make_unique<CanvasOn<Backend, Real>>();
}

}  // namespace eddyline
