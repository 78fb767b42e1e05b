// Sources that depend on the scalars. In each cell, apart from transport,
//
//     dc/dt = f(c)
//
// is integrated by the two-stage Rosenbrock method ROS2, with a control of the error:
//
//     (1 − γ·h·J)·k₁ = f(c),    (1 − γ·h·J)·k₂ = f(c + h·k₁) − 2·k₁,    δc = h·(3·k₁ + k₂)/2
//
// That is of second order for any J, and L-stable if J is the Jacobian. A cell first tries J = 0,
// which is Heun's method, so only stiff cells pay for a Jacobian.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "flow/scalars/scalar_layout.hpp"
#include "flow/scalars/scalar_mesh.hpp"
#include "flow/scalars/scalars.hpp"

namespace eddyline {

/// A scalar that reacts, or that a reaction depends on.
template <class Real>
struct Species {
  int number = 0;
  Program source;  ///< Empty unless it reacts.
  FieldView<Real> values;
  double level = 0;
  double range = 0;  ///< From its lowest value to its highest.
};

/// The reactions in one cell.
template <class Real>
class Reactor {
 public:
  using Values = std::array<double, most_species>;

  EDDY_KERNEL Reactor(const Species<Real>* species, int count, Point at)
      : species_(species), count_(count), at_(at) {}

  /// Values that cannot be followed become NaN, which the budget reports.
  EDDY_KERNEL void advance(Values& c, double time, double span) {
    constexpr int most_attempts = 20'000;
    double left = span;
    double h = span;
    for (int attempt = 0; left > 0; ++attempt) {
      h = lesser(h, left);
      time_ = time + span - left + h / 2;
      const Values start = rates(c);
      if (attempt == most_attempts || !is_finite(start)) {
        c[0] = NAN;
        return;
      }
      if (attempt > 0) factor(c, start, h);
      Values next = c;
      const double error = try_step(next, start, h);
      if (error <= 1) {
        c = next;
        left -= h;
      }
      if (attempt > 0) h *= error <= 1e6 ? clamped(0.9 / std::sqrt(error), 0.1, 4.0) : 0.1;
    }
  }

 private:
  static constexpr double gamma = 1 + 1 / std::numbers::sqrt2;

  [[nodiscard]] EDDY_CALLED double rate(int n, const Values& c) const {
    return species_[n].source.template run<double>([&](const Instruction& load) {
      if (load.operation != Operation::input) return Program{&load, 1}(at_.x, at_.y, time_);
      int place = 0;
      while (species_[place].number != static_cast<int>(load.value)) ++place;
      return c[place];
    });
  }

  [[nodiscard]] EDDY_KERNEL Values rates(const Values& c) const {
    Values all{};
    for (int n = 0; n < count_; ++n) all[n] = rate(n, c);
    return all;
  }

  [[nodiscard]] EDDY_KERNEL bool is_finite(const Values& values) const {
    double sum = 0;
    for (int n = 0; n < count_; ++n) sum += values[n];
    return std::isfinite(sum);
  }

  /// What a value's error is measured against.
  [[nodiscard]] EDDY_KERNEL double size_of(int n, double value) const {
    return greater(species_[n].range, 1e-3 * std::abs(value));
  }

  /// Returns the error over its tolerance.
  EDDY_KERNEL double try_step(Values& c, const Values& start, double h) const {
    constexpr double of_range = 2e-4;
    constexpr double of_change = 0.02;  // in the first-order estimate, so about its square in δc
    const Values first = solved(start);
    Values ahead = c;
    for (int n = 0; n < count_; ++n) ahead[n] += h * first[n];
    Values second = rates(ahead);
    for (int n = 0; n < count_; ++n) second[n] -= 2 * first[n];
    second = solved(second);
    if (!is_finite(second)) return HUGE_VAL;

    double error = 0;
    ahead = c;
    for (int n = 0; n < count_; ++n) {
      const double change = h * (1.5 * first[n] + 0.5 * second[n]);
      const double estimate = std::abs(h * (first[n] + second[n]) / 2);
      const double size = size_of(n, c[n]);
      if (estimate > 0)
        error = greater(error, estimate / (of_range * size + of_change * std::abs(change)));
      if (overshoots_zero(n, ahead, change + 1e-9 * size)) return HUGE_VAL;
      c[n] += change;
    }
    return error;
  }

  /// A reaction that stops when a species runs out would run away with less than none.
  [[nodiscard]] EDDY_KERNEL bool overshoots_zero(int n, Values c, double change) const {
    if (c[n] <= 0 || c[n] + change >= 0) return false;
    c[n] = 0;
    return rate(n, c) >= 0;
  }

  /// Makes the LU factors of 1 − γ·h·J. A pivot is near 0 only if h is too long for a reaction
  /// that grows, and the error then rejects it.
  EDDY_KERNEL void factor(const Values& c, const Values& start, double h) {
    for (int column = 0; column < count_; ++column) {
      Values nudged = c;
      nudged[column] += 1e-7 * greater(std::abs(c[column]), 1e-3 * species_[column].range) +
                        1e-7 * std::abs(h * start[column]) * (c[column] == 0 ? 1 : 0);
      const double nudge = nudged[column] - c[column];
      for (int row = 0; row < count_; ++row) {
        const double slope = nudge > 0 ? (rate(row, nudged) - start[row]) / nudge : 0;
        factors_[row][column] = (row == column ? 1 : 0) - gamma * h * slope;
      }
    }
    for (int pivot = 0; pivot < count_; ++pivot) {
      for (int row = pivot + 1; row < count_; ++row) {
        factors_[row][pivot] /= factors_[pivot][pivot];
        for (int column = pivot + 1; column < count_; ++column)
          factors_[row][column] -= factors_[row][pivot] * factors_[pivot][column];
      }
    }
    has_factors_ = true;
  }

  [[nodiscard]] EDDY_KERNEL Values solved(Values b) const {
    if (!has_factors_) return b;
    for (int row = 1; row < count_; ++row) {
      for (int column = 0; column < row; ++column) b[row] -= factors_[row][column] * b[column];
    }
    for (int row = count_ - 1; row >= 0; --row) {
      for (int column = row + 1; column < count_; ++column)
        b[row] -= factors_[row][column] * b[column];
      b[row] /= factors_[row][row];
    }
    return b;
  }

  const Species<Real>* species_;
  int count_;
  Point at_;
  double time_ = 0;
  bool has_factors_ = false;
  std::array<Values, most_species> factors_;  // NOLINT(*-member-init): only stiff cells write it
};

/// What reactions have done in a step, in one piece of the grid.
struct Reacted {
  std::array<double, most_species> amounts{};
  double rate = 0;  ///< As ScalarBudget::reaction_rate.
};

template <class Real>
struct React {
  AnyMesh<Real> mesh;
  std::array<Species<Real>, most_species> species;
  int count;
  double time;
  double span;
  Reacted* reacted;

  EDDY_KERNEL Accumulator<double, most_species, 1> operator()(Index at, int /*piece*/) const {
    const double volume = capacity_of(mesh, at) * cell_volume(mesh, at);
    if (volume == 0) return {};
    typename Reactor<Real>::Values c{};
    for (int n = 0; n < count; ++n) c[n] = species[n].values(at) + species[n].level;
    Reactor<Real>(species.data(), count, mesh.center_point(at)).advance(c, time, span);

    Accumulator<double, most_species, 1> done;
    for (int n = 0; n < count && species[n].source.size > 0; ++n) {
      const auto value = static_cast<Real>(c[n] - species[n].level);
      const double change = double{value} - species[n].values(at);
      species[n].values(at) = value;
      done[n] = volume * change;
      if (species[n].range > 0)
        done[most_species] = greater(done[most_species], std::abs(change) / species[n].range);
    }
    return done;
  }

  EDDY_KERNEL void finish(const Accumulator<double, most_species, 1>& done, int piece) const {
    for (int n = 0; n < count; ++n) reacted[piece].amounts[n] += done[n];
    reacted[piece].rate = greater(reacted[piece].rate, done[most_species] / span);
  }
};

template <class Backend, class Real>
class Reactions {
 public:
  explicit Reactions(const ScalarHost<Backend, Real>& host)
      : host_(host), numbers_(species_of(host.setup->scalars)) {
    std::vector<Box> pieces;
    cut_into_pieces(host.setup->grid.cells(), pieces);
    pieces_ = {*host.backend, pieces};
    reacted_ = {*host.backend, pieces.size()};
  }

  /// Transport and reactions take turns. Turns are so short that reactions change no scalar by much
  /// of its range in one, or else as short as an Euler step of transport.
  void begin_step(double time, double dt, double turnover,
                  const std::vector<ScalarReport>& reports) {
    constexpr double most_change = 0.02;
    constexpr double most_turns = 1e6;
    const FlowSetup& setup = *host_.setup;
    double euler_rate = 2 * turnover;
    kernel_.mesh = host_.geometry->mesh();
    kernel_.reacted = reacted_.data();
    kernel_.count = 0;
    for (const int n : numbers_) {
      const Scalar& scalar = setup.scalars[n];
      kernel_.species.at(kernel_.count++) = {
          n, scalar.reacts() ? host_.controls->program(scalar.source) : Program{},
          host_.state->scalars[n].view(), host_.state->levels[n],
          reports[n].highest - reports[n].lowest};
      euler_rate = std::max(euler_rate, diffusion_rate(scalar, setup));
    }
    const double rate = std::min(budget().reaction_rate / most_change, euler_rate);
    turns_ = static_cast<int>(std::clamp(std::ceil(rate * dt / 2), 1.0, most_turns));
    time_ = time;
    turn_ = dt / 2 / turns_;
    std::ranges::fill(reacted_.span(), Reacted{});
  }

  /// Takes the first or the second half of the step, in which transport(span) has its turns. The
  /// order is transport, reactions, reactions, transport, and so on, which is of second order.
  template <class Transport>
  void alternate_with(const Transport& transport, int half) {
    const bool is_felt = flow_feels_scalars(*host_.setup);
    const auto waits_for_flow = [&](int turn) { return is_felt && turn == turns_; };
    for (int turn = half * turns_; turn < (half + 1) * turns_; ++turn) {
      if (turn % 2 == 1 && waits_for_flow(turn)) react(turn, 1);
      transport(turn_);
      if (turn % 2 == 0) react(turn, waits_for_flow(turn + 1) ? 1 : 2);
    }
  }

  /// Waits for the back end, and calls count(scalar, the amount of it that was made).
  template <class Count>
  void end_step(const Count& count) {
    host_.backend->synchronize();
    for (std::size_t place = 0; place < numbers_.size(); ++place) {
      double amount = 0;
      for (const Reacted& piece : reacted_.span()) amount += piece.amounts.at(place);
      count(numbers_[place], amount);
    }
    budget().reaction_rate = std::ranges::max(reacted_.span(), {}, &Reacted::rate).rate;
  }

 private:
  [[nodiscard]] ScalarBudget& budget() const { return (*host_.budgets)[numbers_.front()]; }

  void react(int first_turn, int turns) {
    kernel_.time = time_ + first_turn * turn_;
    kernel_.span = turns * turn_;
    host_.backend->reduce(pieces_, kernel_);
  }

  ScalarHost<Backend, Real> host_;
  std::vector<int> numbers_;
  Array<Box, Backend> pieces_;
  Pinned<Reacted, Backend> reacted_;
  React<Real> kernel_{};
  double time_ = 0;  // this and the rest of the step in hand
  double turn_ = 0;
  int turns_ = 1;  // in each half
};

}  // namespace eddyline
