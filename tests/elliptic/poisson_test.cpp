#include "elliptic/poisson.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

#include "compute/cpu.hpp"

namespace eddyline {
namespace {

/// A problem with a known random solution. Sides that are not periodic are closed, but for the
/// right one if `fixed_right`.
class Problem {
 public:
  using Blocked = std::function<bool(Axis, Index)>;

  Problem(Grid grid, bool fixed_right, const Blocked& blocked = nullptr)
      : grid_(std::move(grid)), poisson_(backend_, grid_) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      for_each({{}, grid_.cells().end + unit(axis)}, [&](Index face) {
        double open = blocked && blocked(axis, face) ? 0 : 1;
        if (!grid_[axis].periodic() && face[axis] % grid_[axis].cells() == 0) {
          open = fixed_right && axis == Axis::x && face.i > 0 ? 2 : 0;
        }
        poisson_.conductances()[axis](face) =
            open * grid_[other(axis)].width(face[other(axis)]) / grid_[axis].gap(face[axis]);
      });
    }
    poisson_.coarsen();
    Field<double, Cpu> solution(backend_, grid_.cells());
    std::mt19937 random(4);
    for_each(grid_.cells(), [&](Index at) {
      solution.view()(at) = std::cos(2.0 * at.i / grid_.x.cells()) +
                            0.01 * std::generate_canonical<double, 53>(random);
    });
    subtract_image_of(solution.view());
    initial_ = largest_residual();
  }

  /// The mean factor by which each of a few plain cycles lowers the residual.
  double factor_per_cycle(int cycles = 6) {
    for (int cycle = 0; cycle < cycles; ++cycle) {
      poisson_.cycle();
      subtract_image_of(poisson_.correction());
    }
    return std::pow(largest_residual() / initial_, 1.0 / cycles);
  }

  int corrections_to(double reduction) {
    int corrections = 0;
    for (; corrections < 1000 && !(largest_residual() < reduction * initial_); ++corrections) {
      if (corrections == 0) {
        poisson_.cycle();
      } else {
        poisson_.conjugate_cycle(&corrections);
      }
      subtract_image_of(poisson_.correction());
    }
    return corrections;
  }

 private:
  static void for_each(Box box, const std::function<void(Index)>& task) {
    for (int j = box.begin.j; j < box.end.j; ++j) {
      for (int i = box.begin.i; i < box.end.i; ++i) task({i, j});
    }
  }

  /// The operator, written apart from the solver's.
  void subtract_image_of(FieldView<const double> x) {
    const LevelShape shape{grid_.extent(), grid_.periodic()};
    for_each(grid_.cells(), [&](Index at) {
      for (const Axis axis : {Axis::x, Axis::y}) {
        for (const int far : {0, 1}) {
          const Index next = shape.image_of(at + unit(axis) * (2 * far - 1));
          poisson_.right_side()(at) -= poisson_.conductances()[axis](at + unit(axis) * far) *
                                       ((shape.holds(next) ? x(next) : 0) - x(at));
        }
      }
    });
  }

  double largest_residual() {
    double largest = 0;
    for_each(grid_.cells(), [&](Index at) {
      const double size = std::abs(poisson_.right_side()(at));
      if (!(size <= largest)) largest = size;
    });
    return largest;
  }

  Grid grid_;
  Cpu backend_{{.threads = 1}};
  Poisson<Cpu, double> poisson_;
  double initial_ = 0;
};

Grid square_cells(Extent cells, PerAxis<bool> periodic = {}) {
  return {{0, 1.0 * cells.nx, cells.nx, periodic.x}, {0, 1.0 * cells.ny, cells.ny, periodic.y}};
}

TEST(Multigrid, ACycleGainsADigitOnARoundGrid) {
  EXPECT_LT(Problem(square_cells({256, 64}), true).factor_per_cycle(), 0.1);
  EXPECT_LT(Problem(square_cells({128, 128}), false).factor_per_cycle(), 0.1);
  EXPECT_LT(Problem(square_cells({128, 128}, {true, true}), false).factor_per_cycle(), 0.1);
}

TEST(Multigrid, AnySizeAndPeriodicityConvergesNearlyAsFast) {
  std::vector<Extent> sizes{{127, 97}, {509, 131}, {4, 1000}, {1000, 4},
                            {4, 4},    {5, 5},     {129, 257}};
  std::mt19937 random(5);
  std::uniform_int_distribution<int> count(4, 200);
  for (int trial = 0; trial < 20; ++trial) sizes.push_back({count(random), count(random)});
  for (const Extent cells : sizes) {
    for (int kind = 0; kind < 5; ++kind) {
      const PerAxis<bool> periodic{kind % 2 == 1, kind / 2 == 1};
      // Eight digits, where a round grid takes seven corrections.
      EXPECT_LE(Problem(square_cells(cells, periodic), kind == 4).corrections_to(1e-8), 12)
          << cells.nx << " x " << cells.ny << ", kind " << kind;
    }
  }
}

TEST(Multigrid, CellsFarFromSquareConvergeAsWell) {
  for (const double aspect : {1.4, 3.0, 250.0, 0.01}) {
    EXPECT_LE(Problem({{0, aspect * 67, 67}, {0, 90, 90}}, true).corrections_to(1e-8), 12)
        << aspect;
  }
}

TEST(ConjugateGradients, ConvergeAroundThinWallsWhereCyclesStall) {
  const auto serpentine = [](Axis axis, Index face) {
    return axis == Axis::x && face.i % 26 == 13 &&
           (face.i / 26 % 2 == 0 ? face.j < 50 : face.j >= 14);
  };
  EXPECT_GT(Problem(square_cells({256, 64}), true, serpentine).factor_per_cycle(100), 0.85);
  EXPECT_LE(Problem(square_cells({256, 64}), true, serpentine).corrections_to(1e-8), 100);
}

}  // namespace
}  // namespace eddyline
