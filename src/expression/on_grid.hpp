// An expression that is evaluated at every cell or face, again and again.
//
// Its terms along each axis are evaluated in double precision, once for each column or row. A cell
// only combines them, and on a GPU with no double arithmetic in a single-precision run.
#pragma once

#include <array>
#include <type_traits>
#include <utility>
#include <vector>

#include "compute/devices.hpp"
#include "compute/float_pair.hpp"
#include "compute/jobs.hpp"
#include "compute/memory.hpp"
#include "expression/separation.hpp"

namespace eddyline {

template <class Samples>
struct TermKernel {
  Samples samples;
  const Instruction* code;       ///< Of the Separation,
  const Instruction* constants;  ///< and of the expression.

  [[nodiscard]] EDDY_KERNEL double value_of(Term term, Index at, int moment) const {
    const auto point = samples.point(at);
    return Program{code + term.first, term.size}.run<double>(
        [&](const Instruction& load) EDDY_INLINE {
          if (load.operation == Operation::constant)
            return load.value < 0 ? 1 : constants[static_cast<int>(load.value)].value;
          if (load.operation == Operation::t) return samples.time(moment);
          return load.operation == Operation::x ? point.x : point.y;
        });
  }
};

/// Row n of `values` is term n along its axis, and the row after the last has the offset. Then come
/// the same for the next moment.
template <class Number, class Samples>
struct TabulateTerms : TermKernel<Samples> {
  Extent extent;
  const Term* terms;
  int count;
  bool is_only_later;  ///< Whether nothing but the time has changed.
  FieldView<Number> values;

  EDDY_KERNEL void operator()(Index at) const {
    const int moment = at.j / (count + 1);
    const int row = at.j % (count + 1);
    if (row == count) {
      values(at) = Number(this->samples.offset(moment));
      return;
    }
    const Term term = terms[row];
    if (at.i < extent[term.along] && (term.varies_in_time || !is_only_later))
      values(at) = Number(this->value_of(term, unit(term.along) * at.i, moment));
  }
};

template <class Number, class Samples>
struct TabulateShape : TermKernel<Samples> {
  Term shape;
  FieldView<Number> values;

  EDDY_KERNEL void operator()(Index at) const {
    values(at) = Number(shape.size > 0 ? this->value_of(shape, at, 0) : 1);
  }
};

template <class Number, class Store>
struct CombineTerms {
  Program combination;
  FieldView<const Number> values;
  Store store;

  EDDY_KERNEL void operator()(Index at) const {
    int term = 0;
    const auto sum = combination.run<Number>([&](const Instruction& load) EDDY_INLINE {
      return values(load.operation == Operation::x ? at.i : at.j, term++);
    });
    store(at, narrow(sum + values(at.i, term)));
  }
};

/// `Count` is an int, or a constant of one where loops must have no branches.
template <class Number, class Store, class Count>
struct SumProducts {
  Count count;
  FieldView<const Number> values;
  std::array<FieldView<const Number>, most_products> shapes;
  Store store;

  EDDY_KERNEL void operator()(Index at) const {
    Number sum = values(at.i, 2 * count);
    EDDY_UNROLL
    for (int n = 0; n < most_products; ++n) {
      if (n < count) sum = sum + values(at.i, 2 * n) * values(at.j, 2 * n + 1) * shapes[n](at);
    }
    store(at, narrow(sum));
  }
};

/// `Number` is what cells work in.
template <class Backend, class Real,
          class Number = std::conditional_t<Backend::kind == BackendKind::cuda, Wide<Real>, double>>
class ExpressionOnGrid {
 public:
  /// `program` is the expression in the back end's memory. Its constants may change.
  ExpressionOnGrid(Backend& backend, const Expression& expression, Program program, Box box,
                   int moments = 1)
      : ExpressionOnGrid(backend, separate(expression), program, box, moments) {}

  /// Queues store(index, value) over the box, at the first moment. `samples` has point(index),
  /// time(moment), and an offset(moment) that is added before rounding. With `is_only_later`,
  /// nothing but the last two has changed.
  template <class Samples, class Store>
  void evaluate(const Samples& samples, const Store& store, bool is_only_later) {
    const auto [box, tabulate] = tabulation(samples, is_only_later);
    backend_->for_each(box, tabulate);
    const TermKernel<Samples> terms{samples, code_.data(), constants_};
    for (auto& [shape, values] : shapes_) {
      if (!is_only_later)
        backend_->for_each(values.box(),
                           TabulateShape<Number, Samples>{terms, shape, values.view()});
    }
    combine(0, store);
  }

  /// The first part of that, for all moments. On a GPU it takes as long for one.
  template <class Samples>
  [[nodiscard]] Visit<TabulateTerms<Number, Samples>> tabulation(const Samples& samples,
                                                                 bool is_only_later) {
    return {values_.box(),
            {{samples, code_.data(), constants_},
             box_.extent(),
             terms_.data(),
             terms_.size(),
             is_only_later,
             values_.view()}};
  }

  /// And the last, for one.
  template <class Store>
  void combine(int moment, const Store& store) {
    const FieldView<const Number> all = values_.view();
    const FieldView<const Number> values(&all(0, moment * (terms_.size() + 1)),
                                         all.pitch_bytes() / sizeof(Number));
    if (!shapes_.empty()) return sum_products<most_products>(values, store);
    backend_->for_each(box_, CombineTerms<Number, Store>{
                                 {combination_.data(), combination_.size()}, values, store});
  }

 private:
  ExpressionOnGrid(Backend& backend, const Separation& parts, Program program, Box box, int moments)
      : backend_(&backend),
        box_(box),
        constants_(program.code),
        code_(backend, parts.code),
        terms_(backend, parts.terms),
        combination_(backend, parts.combination),
        values_(backend, box_of({greater(box.end.i, box.end.j), moments * (terms_.size() + 1)})) {
    for (const Term shape : parts.shapes)
      shapes_.emplace_back(shape, Values(backend, shape.size > 0 ? box : row_of(box.end.i)));
  }

  template <int Most, class Store>
  void sum_products(FieldView<const Number> terms, const Store& store) {
    const auto count = static_cast<int>(shapes_.size());
    if constexpr (Backend::kind == BackendKind::cuda) {
      sum_products(count, terms, store);
    } else if constexpr (Most > 0) {
      count < Most ? sum_products<Most - 1>(terms, store)
                   : sum_products(std::integral_constant<int, Most>{}, terms, store);
    }
  }

  template <class Count, class Store>
  void sum_products(Count count, FieldView<const Number> terms, const Store& store) {
    SumProducts<Number, Store, Count> kernel{count, terms, {}, store};
    for (std::size_t n = 0; const auto& [shape, values] : shapes_)
      kernel.shapes.at(n++) = shape.size > 0 ? values.view() : values.view().repeating_row();
    backend_->for_each(box_, kernel);
  }

  using Values = Field<Number, Backend>;

  Backend* backend_;
  Box box_;
  const Instruction* constants_;
  Array<Instruction, Backend> code_;
  Array<Term, Backend> terms_;
  Array<Instruction, Backend> combination_;
  Values values_;
  std::vector<std::pair<Term, Values>> shapes_;
};

}  // namespace eddyline
