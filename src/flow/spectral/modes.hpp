// The Fourier modes of a periodic box, and what each makes of a pair of real fields.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

#include "compute/memory.hpp"
#include "elliptic/fourier/butterflies.hpp"
#include "elliptic/fourier/fourier_plan.hpp"

namespace eddyline {

/// The waves along one axis: a column of this table for each place in their scrambled order.
template <class Real>
struct Waves {
  enum Row : std::uint8_t { number, cosine, sine, mean, share_squared, is_resolved, rows };

  FieldView<const Real> table;

  /// θ is the phase in half a cell. A wave of two cells has no slope at their centres.
  static std::vector<Real> tabulate(const RowPlan& plan, const GridAxis& line) {
    std::vector<Real> values(rows * plan.wavenumbers.size());
    const FieldView<Real> view(values.data(), line.cells());
    for (int place = 0; const int waves : plan.wavenumbers) {
      const double theta = std::numbers::pi * waves / line.cells();
      view(place, number) = static_cast<Real>(2 * theta / line.width(0));
      view(place, cosine) = static_cast<Real>(std::cos(theta));
      view(place, sine) = static_cast<Real>(std::sin(theta));
      view(place, mean) = static_cast<Real>(waves == 0 ? 1 : std::sin(theta) / theta);
      view(place, share_squared) = static_cast<Real>(square(2.0 * waves / line.cells()));
      view(place++, is_resolved) = 2 * waves == line.cells() ? 0 : 1;
    }
    return values;
  }
};

template <class Real>
class Mode {
 public:
  using Value = Complex<Real>;
  using Pair = PerAxis<Value>;

  EDDY_KERNEL Mode(const PerAxis<Waves<Real>>& waves, Index place) {
    using Row = Waves<Real>;
    const auto x = [&](int row) EDDY_INLINE { return waves.x.table(place.i, row); };
    const auto y = [&](int row) EDDY_INLINE { return waves.y.table(place.j, row); };
    k_ = {x(Row::number), y(Row::number)};
    shift_ = {{x(Row::cosine), x(Row::sine)}, {y(Row::cosine), y(Row::sine)}};
    share_squared_ = x(Row::share_squared) + y(Row::share_squared);
    is_resolved_ = x(Row::is_resolved) * y(Row::is_resolved);
    is_mean_ = choose(share_squared_ > 0, Real{0}, Real{1});
    inverse_k_ = reciprocal(std::sqrt(k_squared() + is_mean_));
    across_ = {k_.y * inverse_k_ + is_mean_, -k_.x * inverse_k_};
    on_faces_ = {across_.x * y(Row::mean), across_.y * x(Row::mean)};
  }

  [[nodiscard]] EDDY_KERNEL Real k_squared() const { return square(k_.x) + square(k_.y); }

  /// The last term takes the place of de-aliasing. It is the least that keeps the shortest waves
  /// stable at a Courant number of 1.2, and on waves of four cells it is 65,000 times weaker.
  [[nodiscard]] EDDY_KERNEL Real decay_rate(Real viscosity, Real damping, Real cfl_rate) const {
    constexpr Real hyperviscosity = 16;
    return viscosity * k_squared() + damping +
           hyperviscosity * cfl_rate * square(square(square(share_squared_)));
  }

  // The mean flow has no direction across k, and keeps u and v as the two parts of its α.

  /// The α of a vector at the centres.
  [[nodiscard]] EDDY_KERNEL Value amplitude_of(const Pair& vector) const {
    return projected(across_, vector) * is_resolved_;
  }
  /// The scalar whose gradient is the rest of it.
  [[nodiscard]] EDDY_KERNEL Value potential_of(const Pair& vector) const {
    return (vector.x * k_.x + vector.y * k_.y).turned() * (square(inverse_k_) * is_resolved_);
  }
  [[nodiscard]] EDDY_KERNEL Pair velocity_of(Value amplitude) const {
    return spread(across_, amplitude * is_resolved_);
  }
  [[nodiscard]] EDDY_KERNEL Value vorticity_of(Value amplitude) const {
    return amplitude.turned() * (k_squared() * inverse_k_ * is_resolved_);
  }

  /// −∇·(u u) + ∇(u² + v²)/2, from u² − v² and 2uv (Basdevant, 1983).
  [[nodiscard]] EDDY_KERNEL Pair advection_by(const Pair& squares) const {
    return {(squares.x * k_.x + squares.y * k_.y).turned() * Real{0.5},
            (squares.y * k_.x - squares.x * k_.y).turned() * Real{0.5}};
  }

  /// From the middles of the faces.
  [[nodiscard]] EDDY_KERNEL Pair at_centers(const Pair& on_faces) const {
    return {on_faces.x * shift_.x, on_faces.y * shift_.y};
  }

  /// Means over the faces: those of a mode, and what has divergence.
  struct Parts {
    Value amplitude;
    Value rest;
  };
  [[nodiscard]] EDDY_KERNEL Parts parts_of(const Pair& means) const {
    const Pair centered = at_centers(means);
    const Real scale = reciprocal(square(on_faces_.x) + square(on_faces_.y));
    return {projected(on_faces_, centered) * scale,
            (centered.y * on_faces_.x - centered.x * on_faces_.y) * (scale * (1 - is_mean_))};
  }
  [[nodiscard]] EDDY_KERNEL Pair means_of(const Parts& parts) const {
    const Pair own = spread(on_faces_, parts.amplitude);
    return {(own.x - parts.rest * on_faces_.y) * shift_.x.conjugate(),
            (own.y + parts.rest * on_faces_.x) * shift_.y.conjugate()};
  }

 private:
  [[nodiscard]] EDDY_KERNEL Value projected(PerAxis<Real> way, const Pair& vector) const {
    return vector.x * way.x + vector.y * way.y + Value{0, is_mean_ * vector.y.re};
  }
  [[nodiscard]] EDDY_KERNEL Pair spread(PerAxis<Real> way, Value amplitude) const {
    const Real mean_v = is_mean_ * amplitude.im;
    return {amplitude * way.x - Value{0, mean_v}, amplitude * way.y + Value{mean_v, 0}};
  }

  PerAxis<Real> k_;
  Pair shift_;          // by half a cell
  Real share_squared_;  // of the highest wavenumber
  Real is_resolved_;    // this and the next are 1 or 0
  Real is_mean_;
  Real inverse_k_;
  PerAxis<Real> across_;
  PerAxis<Real> on_faces_;
};

/// A complex value for each mode. A row is a column of modes, which only one team touches.
template <class Real>
struct Spectrum {
  FieldView<Real> re;
  FieldView<Real> im;

  [[nodiscard]] EDDY_KERNEL Complex<Real> get(Index at) const { return {re(at), im(at)}; }
  EDDY_KERNEL void set(Index at, const Complex<Real>& value) const {
    re(at) = value.re;
    im(at) = value.im;
  }
};

}  // namespace eddyline
