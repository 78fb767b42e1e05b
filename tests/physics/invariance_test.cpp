// What cannot matter to a flow does not, in single precision, on random scenes.

#include <fmt/ranges.h>

#include <map>
#include <random>

#include "geometry/bounds.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

/// One way to write down a scene.
struct Telling {
  Point x{1, 0};  ///< Where its axes point.
  Point y{0, 1};
  double pressure = 0;
  double temperature = 0;
  double gravity = 0;

  [[nodiscard]] Point operator()(Point of) const { return x * of.x + y * of.y; }
  [[nodiscard]] double handedness() const { return cross(x, y); }
  [[nodiscard]] std::string list(Point of) const {
    return fmt::format("[{}, {}]", (*this)(of).x, (*this)(of).y);
  }
  [[nodiscard]] std::string velocity(Point of) const {
    return fmt::format("u: {}, v: {}", (*this)(of).x + 0.0, (*this)(of).y + 0.0);
  }
};

/// A warm ellipse in a tunnel, a duct or a cavity of 2 by 1, with speeds of about 1.
class RandomScene {
 public:
  RandomScene(unsigned seed, const Telling& told) : random_(seed), told_(told) {
    enum Kind { to_outflow, to_pressure, two_outflows, duct, cavity, kinds };
    const auto kind = static_cast<Kind>(seed % kinds);
    const std::string outlet = fmt::format("type: pressure, p: {}", told.pressure);
    const double low = draw(0, 0.3);
    const double high = draw(0.6, 1);
    if (kind == duct) {
      add({0, 0}, {0, 1}, {-1, 0},
          fmt::format("name: in, type: pressure, p: {}", told.pressure + draw(0.5, 1)));
    } else if (kind != cavity) {
      add({0, low}, {0, high}, {-1, 0},
          "name: in, type: inflow, " + told.velocity({1, draw(-0.3, 0.3)}));
    }
    if (kind != cavity) {
      add({2, 0}, {2, 1}, {1, 0}, kind == duct || kind == to_pressure ? outlet : "type: outflow");
    }
    if (kind == two_outflows) add({1.5, 1}, {2, 1}, {0, 1}, "type: outflow");
    add({0, 1}, {draw(0.8, 1.4), 1}, {0, 1}, "type: wall, " + told.velocity({draw(0.5, 1), 0}));
    if (draw(0, 1) < 0.5) add({0, 0}, {2, 0}, {0, -1}, "type: slip");

    // Between two given pressures, gravity along the duct would drive it.
    const Point gravity = told({kind == duct ? 0 : draw(-1, 1), -1}) * told.gravity;
    const Bounds domain = hull(Bounds{}, told({2, 1}));
    const Point center{draw(0.5, 1.2), draw(0.35, 0.45)};
    const Point axis = told({1, draw(0.3, 0.8)});
    const bool has_inlet = kind != cavity;
    yaml = fmt::format("domain: {{x: [{}, {}], y: [{}, {}], cell_size: 1/24}}\n", domain.low.x,
                       domain.high.x, domain.low.y, domain.high.y);
    yaml += fmt::format("fluid: {{viscosity: {}, density: 1.2}}\n", draw(0.005, 0.05));
    yaml += fmt::format("forcing: {{x: {}, y: {}}}\n", gravity.x, gravity.y);
    yaml += fmt::format(
        "bodies: [{{name: b, ellipse: {{center: {}, radii: [0.25, 0.15]}}, angle: deg({})}}]\n",
        told.list(center), std::atan2(axis.y, axis.x));
    yaml += fmt::format(
        "scalars: {{T: {{diffusivity: 0.01, initial: {}, buoyancy: {}, bodies: {{b: {}}}{}}}}}\n",
        told.temperature, told.list({0, draw(0, 2)}), told.temperature + 1,
        has_inlet ? fmt::format(", boundaries: {{in: {}}}", told.temperature + 0.25) : "");
    yaml += fmt::format("probes: {{a: {}, b: {}, c: {}}}\n", told.list({0.1, 0.5}),
                        told.list({1, 0.8}), told.list({1.9, 0.2}));
    yaml += "time: {end: 2}\nboundaries:\n";
    for (const auto& [side, segments] : sides_)
      yaml += fmt::format("  {}: [{}]\n", side, fmt::join(segments, ", "));
  }

  std::string yaml;

 private:
  double draw(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  void add(Point from, Point to, Point outward, const std::string& keys) {
    const Point normal = told_(outward);
    const Axis along = normal.x != 0 ? Axis::y : Axis::x;
    const char* vertical = normal.x > 0 ? "right" : "left";
    const char* horizontal = normal.y > 0 ? "top" : "bottom";
    const Bounds ends = hull({told_(from), told_(from)}, told_(to));
    sides_[along == Axis::y ? vertical : horizontal].push_back(
        fmt::format("{{{}, from: {}, to: {}}}", keys, ends.low[along], ends.high[along]));
  }

  std::mt19937 random_;
  Telling told_;
  std::map<std::string, std::vector<std::string>> sides_;
};

class Invariance : public Physics {
 protected:
  static void expect_same_flow(const Telling& told) {
    constexpr unsigned scenes = 10;
    constexpr double tolerance = 2e-4;  // the solves stop at 1e-5, in each of some 100 steps
    for (unsigned seed = 0; seed < scenes; ++seed) {
      const std::string yaml = RandomScene(seed, told).yaml;
      SCOPED_TRACE(yaml);
      const StepReport plain = run(RandomScene(seed, {}).yaml).last();
      const Trial trial = run(yaml);
      const StepReport& other = trial.last();
      ASSERT_GT(plain.max_speed, 0.3);
      for (std::size_t n = 0; n < plain.probes.size(); ++n) {
        const Point velocity = told({plain.probes[n].u, plain.probes[n].v});
        EXPECT_NEAR(other.probes[n].u, velocity.x, tolerance);
        EXPECT_NEAR(other.probes[n].v, velocity.y, tolerance);
        EXPECT_NEAR(other.scalars_at_probes[n] - told.temperature, plain.scalars_at_probes[n],
                    tolerance);
        if (told.gravity != 0) continue;
        EXPECT_NEAR(other.probes[n].pressure - other.probes[0].pressure,
                    plain.probes[n].pressure - plain.probes[0].pressure, 5 * tolerance);
      }
      const BodyLoad& load = other.bodies[0];
      const Point force = told(plain.bodies[0].force - plain.bodies[0].buoyancy);
      EXPECT_LT(length(load.force - load.buoyancy - force), 5 * tolerance);
      if (told.gravity != 0) continue;
      EXPECT_NEAR(load.moment, told.handedness() * plain.bodies[0].moment, tolerance);
    }
  }
};

TEST_P(Invariance, UnderAConstantAddedToAllPressures) {
  expect_same_flow({.pressure = 101'325});
}

TEST_P(Invariance, UnderAConstantAddedToAScalar) {
  expect_same_flow({.temperature = 29'315});
}

TEST_P(Invariance, UnderUniformGravity) {
  expect_same_flow({.gravity = 9810});
}

TEST_P(Invariance, UnderAQuarterTurn) {
  expect_same_flow({.x = {0, 1}, .y = {-1, 0}});
}

TEST_P(Invariance, UnderMirroring) {
  expect_same_flow({.x = {-1, 0}});
}

ON_EACH_BACKEND(Invariance);

}  // namespace
}  // namespace eddyline
