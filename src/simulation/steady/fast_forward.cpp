#include "simulation/steady/fast_forward.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>
#include <complex>
#include <utility>

namespace eddyline {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Values = FastForward::Values;

/// Of unit vectors, a combination that is shorter than this is noise.
constexpr double least_independence = 1e-2;
/// An oscillation's rate of decay over its frequency. That of a cylinder's wake is below this from
/// Re 30 on, and so on any grid that could hide the onset of shedding.
constexpr double least_damping = 0.1;
constexpr int most_intervals = 128;

template <class List>
auto vector_of(List& list) {
  using Vector = Eigen::VectorX<typename List::value_type>;
  return Eigen::Map<std::conditional_t<std::is_const_v<List>, const Vector, Vector>>(
      list.data(), std::ssize(list));
}

template <class List>
List difference_of(const Values& to, const Values& from) {
  List change(to.size());
  vector_of(change) = (vector_of(to) - vector_of(from)).template cast<typename List::value_type>();
  return change;
}

/// A·basis = images, and both are `mixture` of the differences that they were made from.
struct Model {
  MatrixXd basis;
  MatrixXd images;
  MatrixXd mixture;

  /// The basis is orthonormal.
  Model(const auto& differences, const Values& weights)
      : basis(weights.size(), differences.size()), images(weights.size(), differences.size()) {
    if (differences.empty()) return;
    for (Eigen::Index n = 0; const auto& one : differences) {
      basis.col(n) = vector_of(one.before).cwiseProduct(vector_of(weights));
      images.col(n++) = vector_of(one.after).cwiseProduct(vector_of(weights));
    }
    const VectorXd scales =
        basis.colwise().norm().unaryExpr([](double size) { return size > 0 ? 1 / size : 0; });
    const Eigen::SelfAdjointEigenSolver<MatrixXd> gram(
        scales.asDiagonal() * (basis.transpose() * basis) * scales.asDiagonal());
    const auto rank =
        (gram.eigenvalues().array() > least_independence * least_independence).count();
    mixture = scales.asDiagonal() * gram.eigenvectors().rightCols(rank) *
              gram.eigenvalues().tail(rank).cwiseSqrt().cwiseInverse().asDiagonal();
    basis *= mixture;
    images *= mixture;
  }
};

/// The sum of step^k·first, as far as brings the flow nearest to rest. `gram` measures that.
VectorXd sum_of_changes(const MatrixXd& step, const VectorXd& first, const MatrixXd& gram,
                        double least_change) {
  const Eigen::EigenSolver<MatrixXd> modes(step);
  const Eigen::MatrixXcd shapes = modes.eigenvectors();
  Eigen::VectorXcd amplitudes = shapes.partialPivLu().solve(first.cast<std::complex<double>>());
  for (Eigen::Index n = 0; const std::complex<double> factor : modes.eigenvalues()) {
    const std::complex<double> rate = std::log(factor);
    if (rate.imag() != 0 && -rate.real() < least_damping * std::abs(rate.imag())) amplitudes[n] = 0;
    ++n;
  }
  VectorXd sum = VectorXd::Zero(first.size());
  VectorXd best = sum;
  for (int interval = 0; interval < most_intervals; ++interval) {
    sum += (shapes * amplitudes).real();
    amplitudes = amplitudes.cwiseProduct(modes.eigenvalues());
    const VectorXd next = (shapes * amplitudes).real();
    if (const double change = next.dot(gram * next); change < least_change) {
      least_change = change;
      best = sum;
    }
  }
  return best;
}

}  // namespace

void FastForward::add(Values before, Values after, const Values& whole) {
  if (!last_whole_.empty()) {
    if (own_.size() == most_pairs) own_.pop_front();
    own_.push_back(
        {{difference_of<Values>(before, last_.before), difference_of<Values>(after, last_.after)},
         difference_of<std::vector<float>>(whole, last_whole_)});
  }
  last_ = {std::move(before), std::move(after)};
  last_whole_ = whole;
}

Values FastForward::jump(const Values& weights) const {
  Values change(last_whole_.size());
  const Model own(own_, weights);
  const Model old(inherited_, weights);
  const Eigen::Index rank = own.basis.cols() + old.basis.cols();
  if (rank == 0) return change;

  // The other grid's model acts only on what lies outside this grid's.
  MatrixXd basis(weights.size(), rank);
  MatrixXd images(weights.size(), rank);
  basis << own.basis, old.basis - own.basis * (own.basis.transpose() * old.basis);
  images << own.images, old.images;
  const VectorXd last =
      (vector_of(last_.after) - vector_of(last_.before)).cwiseProduct(vector_of(weights));
  const VectorXd sum = sum_of_changes(basis.transpose() * images, basis.transpose() * last,
                                      images.transpose() * images, last.squaredNorm());

  const auto add = [&](const std::deque<Difference>& differences, const VectorXd& shares) {
    for (Eigen::Index n = 0; const Difference& one : differences)
      vector_of(change) += shares[n++] * vector_of(one.whole).cast<double>();
  };
  add(own_, own.mixture * sum.head(own.basis.cols()));
  add(inherited_, old.mixture * sum.tail(old.basis.cols()));
  return change;
}

// A long pair has the start of the first short one and the end of the second.
void FastForward::double_interval() {
  std::deque<Difference> merged;
  for (auto end = std::ssize(own_); end >= 3; end -= 2) {
    Difference& one = merged.emplace_front(own_[end - 2]);
    vector_of(one.before) += vector_of(own_[end - 3].before);
    vector_of(one.after) += vector_of(own_[end - 1].after);
    vector_of(one.whole) += vector_of(own_[end - 1].whole);
  }
  vector_of(last_.before) -= vector_of(own_.back().before);
  own_ = std::move(merged);
  inherited_.clear();
}

void FastForward::inherit(const std::function<Values(const Values&)>& on_new_grid) {
  for (Difference& one : std::exchange(own_, {})) inherited_.push_back(std::move(one));
  while (inherited_.size() > most_inherited) inherited_.pop_front();
  for (Difference& one : inherited_) {
    const Values whole = on_new_grid({one.whole.begin(), one.whole.end()});
    one.whole.assign(whole.begin(), whole.end());
  }
  last_whole_.clear();
}

}  // namespace eddyline
