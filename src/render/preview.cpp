#include "render/preview.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <vector>

#include "compute/cpu/cpu.hpp"
#include "geometry/solid/edges.hpp"
#include "render/layers/coverage.hpp"
#include "render/preview_layout.hpp"

namespace eddyline {
namespace {

constexpr Rgba page{255, 255, 255};
constexpr Rgba outside{238, 240, 244};
constexpr Rgba grid_ink{52, 92, 150};
constexpr Rgba solid{44, 50, 66};
constexpr Rgba frame_ink{245, 130, 20};
constexpr Rgba pivot_ink{255, 214, 60};
constexpr Rgba probe_ink{226, 44, 60};
/// In the order of BoundaryType.
constexpr std::array<Rgba, 6> side_inks{
    {{10, 10, 14}, {160, 164, 174}, {24, 110, 245}, {60, 178, 60}, {0, 184, 184}, {160, 70, 220}}};

/// How much of each column or row of pixels the grid's lines cover. Where they are too close to be
/// told apart, they give way to an even tone, which is the darker the finer the cells.
std::vector<double> line_cover(const GridAxis& line, const Viewport& viewport, Axis axis) {
  const double pixel = std::abs(viewport.step(axis));
  std::vector<double> cover(viewport.size[axis]);
  for (int n = 0; n < viewport.size[axis]; ++n) {
    const double at = viewport.center(axis, n);
    const int cell = line.cell_at(at);
    const double width = line.width(cell) / pixel;
    const double away = std::min(at - line.edge(cell), line.edge(cell + 1) - at) / pixel;
    const double sharpness = std::clamp((width - 2.5) / 1.5, 0.0, 1.0);
    cover[n] = std::lerp(1 / (width + 1), std::clamp(1 - away, 0.0, 1.0), sharpness);
  }
  return cover;
}

/// One panel of the picture, drawn on in the scene's units. Widths are in pixels.
class Sketch {
 public:
  Sketch(const Viewport& viewport, FieldView<Pixel> pixels)
      : viewport_(viewport), pixels_(pixels) {}

  void grid(const Grid& grid) const {
    constexpr double strength = 0.5;
    const Box domain = viewport_.pixels_over(grid.bounds());
    const std::vector<double> columns = line_cover(grid.x, viewport_, Axis::x);
    const std::vector<double> rows = line_cover(grid.y, viewport_, Axis::y);
    cover(box_of(viewport_.size), outside, [&](Index at) { return domain.contains(at) ? 0 : 1; });
    cover(domain, grid_ink,
          [&](Index at) { return strength * (1 - (1 - columns[at.i]) * (1 - rows[at.j])); });
  }

  void bodies(Cpu& backend, const Solids& solids, const Grid& grid, float opacity = 1) const {
    BodyPainter<Cpu> painter;
    painter.aim(backend, solids, viewport_, viewport_.pixels_over(grid.bounds()));
    painter.paint(backend, solid, pixels_, opacity);
  }

  /// With round ends, so that one of no length is a dot.
  void line(Point from, Point to, double width, Rgba ink) const {
    const double pixel = viewport_.pixel_size();
    const Edge edge{from, to};
    cover(viewport_.pixels_over(grown(extent_of(edge), width * pixel)), ink, [&](Index at) {
      const Point center{viewport_.center(Axis::x, at.i), viewport_.center(Axis::y, at.j)};
      const double away = std::sqrt(edge.squared_distance(center)) / pixel;
      return std::clamp((width + 1) / 2 - away, 0.0, 1.0);
    });
  }

  void frame(const Bounds& bounds, double width, Rgba ink) const {
    const auto [low, high] = bounds;
    for (const Point corner : {Point{low.x, high.y}, Point{high.x, low.y}}) {
      line(low, corner, width, ink);
      line(corner, high, width, ink);
    }
  }

  /// A band just outside the domain.
  void side(const Bounds& domain, Side side, double from, double to, BoundaryType type) const {
    constexpr double width = 6;
    const Axis normal = normal_of(side);
    const double edge = (inward_of(side) > 0 ? domain.low : domain.high)[normal];
    const double beyond = edge - inward_of(side) * width * viewport_.pixel_size();
    Bounds band{{from, from}, {to, to}};
    band.low[normal] = std::min(edge, beyond);
    band.high[normal] = std::max(edge, beyond);
    cover(viewport_.pixels_over(band), side_inks[static_cast<int>(type)], [](Index) { return 1; });
  }

 private:
  template <class Share>
  void cover(Box box, Rgba ink, const Share& share_at) const {
    for (int j = box.begin.j; j < box.end.j; ++j) {
      for (int i = box.begin.i; i < box.end.i; ++i) {
        const auto share = static_cast<float>(share_at(Index{i, j}));
        const Pixel beneath = pixels_(i, j);
        pixels_(i, j) = pixel_from([&](unsigned channel) {
          return std::lerp(level_of(beneath, channel), level_of(pixel_of(ink), channel), share);
        });
      }
    }
  }

  Viewport viewport_;
  FieldView<Pixel> pixels_;
};

void draw_sides(const Sketch& sketch, const FlowSetup& flow) {
  const Bounds domain = flow.grid.bounds();
  for (const Side side : all_sides) {
    const Axis along = other(normal_of(side));
    sketch.side(domain, side, domain.low[along], domain.high[along], BoundaryType::wall);
  }
  for (const Boundary& boundary : flow.boundaries) {
    sketch.side(domain, boundary.side, boundary.from, boundary.to, boundary.type);
  }
}

void draw_marks(const Sketch& sketch, const Setup& setup, double pixel) {
  constexpr double smallest_marked_body = 24;  // pixels
  for (const Line& line : setup.lines) sketch.line(line.from, line.to, 1.5, probe_ink);
  for (const Probe& probe : setup.flow.probes) sketch.line(probe.at, probe.at, 7, probe_ink);
  for (const Body& body : setup.flow.bodies) {
    if (length(bounds_of(body).size()) < smallest_marked_body * pixel) continue;
    sketch.line(body.pivot, body.pivot, 7, solid);
    sketch.line(body.pivot, body.pivot, 5, pivot_ink);
  }
}

}  // namespace

Image draw_preview(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  const auto [size, panels] = lay_out_preview(flow);
  std::vector<Pixel> pixels(size.count(), pixel_of(page));
  const Solids solids(flow.bodies, flow.grid);
  const Solids zones(regions_of(flow.zones), flow.grid);
  Cpu backend;
  for (std::size_t n = 0; n < panels.size(); ++n) {
    const auto& [viewport, corner] = panels[n];
    const Sketch sketch(viewport, {&pixels[corner.j * size.nx + corner.i], size.nx});
    sketch.grid(flow.grid);
    sketch.bodies(backend, zones, flow.grid, zone_opacity);
    sketch.bodies(backend, solids, flow.grid);
    draw_sides(sketch, flow);
    draw_marks(sketch, setup, viewport.pixel_size());
    if (n > 0) sketch.frame(viewport.region, 4, frame_ink);
    if (n + 1 < panels.size()) sketch.frame(panels[n + 1].viewport.region, 1.5, frame_ink);
  }
  const auto colors = std::make_shared<std::vector<Rgba>>(pixels.size());
  std::ranges::transform(pixels, colors->begin(),
                         [](Pixel pixel) { return std::bit_cast<Rgba>(pixel); });
  return {size, *colors, colors};
}

}  // namespace eddyline
