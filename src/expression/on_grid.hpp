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
#include "compute/memory.hpp"
#include "expression/separation.hpp"

namespace eddyline {

template <class Samples>
struct TermKernel {
  Samples samples;
  const Instruction* code;       ///< Of the Separation,
  const Instruction* constants;  ///< and of the expression.

  [[nodiscard]] EDDY_KERNEL double value_of(Term term, Index at) const {
    const auto point = samples.point(at);
    return Program{code + term.first, term.size}.run<double>(
        [&](const Instruction& load) EDDY_INLINE {
          if (load.operation == Operation::constant)
            return load.value < 0 ? 1 : constants[static_cast<int>(load.value)].value;
          if (load.operation == Operation::t) return samples.time();
          return load.operation == Operation::x ? point.x : point.y;
        });
  }
};

/// Row n of `values` is term n along its axis, and the row after the last has the offset.
template <class Number, class Samples>
struct TabulateTerms : TermKernel<Samples> {
  Extent extent;
  const Term* terms;
  int count;
  bool is_only_later;  ///< Whether nothing but the time has changed.
  FieldView<Number> values;

  EDDY_KERNEL void operator()(Index at) const {
    if (at.j == count) {
      values(at) = Number(this->samples.offset());
      return;
    }
    const Term term = terms[at.j];
    if (at.i < extent[term.along] && (term.varies_in_time || !is_only_later))
      values(at) = Number(this->value_of(term, unit(term.along) * at.i));
  }
};

template <class Number, class Samples>
struct TabulateShape : TermKernel<Samples> {
  Term shape;
  FieldView<Number> values;

  EDDY_KERNEL void operator()(Index at) const {
    values(at) = Number(shape.size > 0 ? this->value_of(shape, at) : 1);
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
  ExpressionOnGrid(Backend& backend, const Expression& expression, Program program, Box box)
      : ExpressionOnGrid(backend, separate(expression), program, box) {}

  /// Queues store(index, value) over the box. `samples` has point(index), time(), and an offset()
  /// that is added before rounding. With `is_only_later`, nothing but the last two has changed.
  template <class Samples, class Store>
  void evaluate(const Samples& samples, const Store& store, bool is_only_later) {
    const TermKernel<Samples> kernel{samples, code_.data(), constants_};
    backend_->for_each(values_.box(), TabulateTerms<Number, Samples>{
                                          kernel, box_.extent(), terms_.data(), terms_.size(),
                                          is_only_later, values_.view()});
    for (auto& [shape, values] : shapes_) {
      if (!is_only_later)
        backend_->for_each(values.box(),
                           TabulateShape<Number, Samples>{kernel, shape, values.view()});
    }
    if (!shapes_.empty()) return sum_products<most_products>(store);
    backend_->for_each(box_,
                       CombineTerms<Number, Store>{
                           {combination_.data(), combination_.size()}, values_.view(), store});
  }

 private:
  ExpressionOnGrid(Backend& backend, const Separation& parts, Program program, Box box)
      : backend_(&backend),
        box_(box),
        constants_(program.code),
        code_(backend, parts.code),
        terms_(backend, parts.terms),
        combination_(backend, parts.combination),
        values_(backend, box_of({greater(box.end.i, box.end.j), terms_.size() + 1})) {
    for (const Term shape : parts.shapes)
      shapes_.emplace_back(shape, Values(backend, shape.size > 0 ? box : row_of(box.end.i)));
  }

  template <int Most, class Store>
  void sum_products(const Store& store) {
    const auto count = static_cast<int>(shapes_.size());
    if constexpr (Backend::kind == BackendKind::cuda) {
      sum_products(count, store);
    } else if constexpr (Most > 0) {
      count < Most ? sum_products<Most - 1>(store)
                   : sum_products(std::integral_constant<int, Most>{}, store);
    }
  }

  template <class Count, class Store>
  void sum_products(Count count, const Store& store) {
    SumProducts<Number, Store, Count> kernel{count, values_.view(), {}, store};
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
