#include "elliptic/helmholtz.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "grid/stretching.hpp"

namespace eddyline {
namespace {

void for_each(Box box, const std::function<void(Index)>& task) {
  for (int j = box.begin.j; j < box.end.j; ++j) {
    for (int i = box.begin.i; i < box.end.i; ++i) task({i, j});
  }
}

/// Diffusion with a known random solution, which is 0 in a disc and beyond the bottom and the top.
class Diffusion {
 public:
  Diffusion(Grid grid, double radius) : grid_(std::move(grid)), radius_(radius) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      for_each({{}, grid_.cells().end + unit(axis)}, [&](Index face) { link(axis, face); });
    }
    std::mt19937 random(7);
    for_each(grid_.cells(), [&](Index at) {
      if (is_solid(at)) return;
      solver_.masses()(at) = grid_.x.width(at.i) * grid_.y.width(at.j);
      exact_.view()(at) = 1 + 0.1 * std::generate_canonical<double, 53>(random);
    });
    solver_.coarsen();
  }

  /// The largest error.
  double solve(double alpha, double reduction) {
    alpha_ = alpha;
    for_each(grid_.cells(), [&](Index at) { solver_.right_side()(at) = image_of_exact(at); });
    solver_.solve(reduction);
    double largest = 0;
    for_each(grid_.cells(), [&](Index at) {
      const double error = std::abs(solver_.solution()(at) - exact_.view()(at));
      if (!(error <= largest)) largest = error;
    });
    return largest;
  }

  bool turn_back_beyond(double reach) { return solver_.turn_back_beyond(reach); }
  [[nodiscard]] int cycles() const { return solver_.status()->cycles; }

 private:
  [[nodiscard]] bool is_solid(Index at) const {
    return std::hypot(grid_.x.center(at.i), grid_.y.center(at.j)) < radius_;
  }

  void link(Axis axis, Index face) {
    const Index before = face - unit(axis);
    double open = grid_[other(axis)].width(face[other(axis)]) / grid_[axis].gap(face[axis]);
    if (!grid_[axis].periodic() && face[axis] % grid_[axis].cells() == 0) {
      open *= axis == Axis::y ? 2 : 0;
    } else if (is_solid(face) || is_solid(before)) {
      if (!is_solid(face)) solver_.sinks()(face) += open;
      if (!is_solid(before)) solver_.sinks()(before) += open;
      open = 0;
    }
    solver_.conductances()[axis](face) = open;
  }

  double image_of_exact(Index at) {
    const LevelShape shape{grid_.extent(), grid_.periodic()};
    const FieldView<const double> x = exact_.view();
    double image = -(solver_.sinks()(at) + alpha_ * solver_.masses()(at)) * x(at);
    for (const Axis axis : {Axis::x, Axis::y}) {
      for (const int far : {0, 1}) {
        const Index next = shape.image_of(at + unit(axis) * (2 * far - 1));
        image += solver_.conductances()[axis](at + unit(axis) * far) *
                 ((shape.holds(next) ? x(next) : 0) - x(at));
      }
    }
    return image;
  }

  Grid grid_;
  double radius_;
  double alpha_ = 0;
  Cpu backend_{{.threads = 1}};
  Helmholtz<Cpu, double> solver_{backend_, grid_, &alpha_};
  Field<double, Cpu> exact_{backend_, grid_.cells()};
};

TEST(Helmholtz, ConvergesQuicklyForAnyAlphaAroundABodyOfAnySize) {
  const GridAxis stretched = stretched_axis(-30, 30, {-2, 2, 0.1, 1.1});
  for (const Grid& grid :
       {Grid{{-6.4, 6.4, 128}, {-3.2, 3.2, 64}}, Grid{{-5, 5, 101, true}, {-4, 4, 37, true}},
        Grid{stretched, stretched}}) {
    for (const double radius : {0.1, 1.5}) {
      Diffusion problem(grid, radius);
      for (const double alpha : {1e4, 10.0, 1e-2, 0.0}) {
        // The error may exceed the residual by the root of the condition number.
        EXPECT_LT(problem.solve(alpha, 1e-9), 1e-6) << radius << ", " << alpha;
        EXPECT_LE(problem.cycles(), 14) << radius << ", " << alpha;
      }
    }
  }
}

TEST(Helmholtz, NeedsNoLevelsBeyondTheReachOfDiffusion) {
  Diffusion problem(Grid{{-12.8, 12.8, 256}, {-6.4, 6.4, 128}}, 1.5);
  // From many levels to few, so that those which are left out hold an old solution.
  for (const double reach : {0.75, 0.35, 0.09}) {
    const double alpha = 4 / square(reach);
    problem.turn_back_beyond(HUGE_VAL);
    problem.solve(alpha, 1e-9);
    const int with_all_levels = problem.cycles();
    EXPECT_TRUE(problem.turn_back_beyond(reach));
    EXPECT_FALSE(problem.turn_back_beyond(reach));
    EXPECT_LT(problem.solve(alpha, 1e-9), 1e-6) << reach;
    EXPECT_LE(problem.cycles(), with_all_levels + 1) << reach;
  }
}

}  // namespace
}  // namespace eddyline
