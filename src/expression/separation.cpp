#include "expression/separation.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace eddyline {
namespace {

using Code = std::vector<Instruction>;

constexpr Instruction one{Operation::constant, -1};

Code applied(Operation operation, Code first, const Code& second = {}) {
  first.insert(first.end(), second.begin(), second.end());
  first.push_back({operation});
  return first;
}

bool has(const Code& code, Operation operation) {
  return std::ranges::find(code, operation, &Instruction::operation) != code.end();
}

Code times(const Code& a, const Code& b) {
  if (a == Code{one}) return b;
  return b == Code{one} ? a : applied(Operation::multiply, a, b);
}

/// What varies along neither axis is part of `y`.
struct Product {
  Code x{one};
  Code y{one};
  Code shape{one};
};

using Sum = std::vector<Product>;

/// A sum of f(x, t) and g(y, t).
struct Addends {
  Code x;
  Code y;
};

/// The instructions that end in one operation and give its result.
struct Subtree {
  int first = 0;
  PerAxis<bool> varies;
  bool varies_in_time = false;

  [[nodiscard]] bool is_mixed() const { return varies.x && varies.y; }
};

/// Its functions take a subtree by the place of its last instruction.
class Separator {
 public:
  explicit Separator(const Expression& expression) : source_(&expression.code()) {
    for (const Instruction& instruction : *source_) {
      const Operation operation = instruction.operation;
      Subtree tree{static_cast<int>(subtrees_.size()),
                   {operation == Operation::x, operation == Operation::y},
                   operation == Operation::t};
      for (int n = 0; n < operand_count(operation); ++n) {
        const Subtree& operand = subtrees_[tree.first - 1];
        tree = {operand.first,
                {tree.varies.x || operand.varies.x, tree.varies.y || operand.varies.y},
                tree.varies_in_time || operand.varies_in_time};
      }
      subtrees_.push_back(tree);
    }
  }

  [[nodiscard]] std::optional<Separation> as_products() const {
    const std::optional<Sum> sum = expand(root());
    if (!sum) return std::nullopt;
    Separation parts;
    for (const auto& [x, y, shape] : *sum) {
      if (!fits_stack(x) || !fits_stack(y) || !fits_stack(shape)) return std::nullopt;
      parts.terms.push_back(add_term(parts, Axis::x, x));
      parts.terms.push_back(add_term(parts, Axis::y, y));
      parts.shapes.push_back(shape == Code{one} ? Term{} : add_term(parts, Axis::x, shape));
    }
    return parts;
  }

  /// The terms are as large as they can be with the operations in their order.
  [[nodiscard]] Separation as_combination() const {
    Separation parts;
    // From the last operation back, each is met before its operands.
    for (int last = root(); last >= 0;) {
      const Subtree& tree = subtrees_[last];
      if (tree.is_mixed()) {
        parts.combination.push_back((*source_)[last--]);
        continue;
      }
      parts.terms.push_back(add_term(parts, tree.varies.y ? Axis::y : Axis::x, code_of(last)));
      parts.combination.push_back({tree.varies.y ? Operation::y : Operation::x});
      last = tree.first - 1;
    }
    std::ranges::reverse(parts.terms);
    std::ranges::reverse(parts.combination);
    return parts;
  }

 private:
  [[nodiscard]] int root() const { return static_cast<int>(subtrees_.size()) - 1; }
  [[nodiscard]] Operation operation_of(int last) const { return (*source_)[last].operation; }
  /// Of two. The second ends just before their operation.
  [[nodiscard]] int first_operand(int last) const { return subtrees_[last - 1].first - 1; }

  [[nodiscard]] Code code_of(int last) const {
    Code code;
    for (int n = subtrees_[last].first; n <= last; ++n) {
      const Operation operation = operation_of(n);
      const bool is_table = operation == Operation::look_up || operation == Operation::entry;
      code.push_back({operation, is_table ? (*source_)[n].value : static_cast<double>(n)});
    }
    return code;
  }

  static Term add_term(Separation& parts, Axis along, const Code& code) {
    const auto first = static_cast<int>(parts.code.size());
    parts.code.insert(parts.code.end(), code.begin(), code.end());
    return {along, first, static_cast<int>(code.size()), has(code, Operation::t)};
  }

  static bool fits_stack(const Code& code) {
    int depth = 0;
    return std::ranges::all_of(code, [&](const Instruction& instruction) {
      return (depth += 1 - operand_count(instruction.operation)) <= Program::stack_size;
    });
  }

  [[nodiscard]] std::optional<Sum> expand(int last) const {
    const Subtree& tree = subtrees_[last];
    // Taking t out of a product spares the rest from being evaluated again.
    const bool opens = tree.is_mixed() || operation_of(last) == Operation::multiply;
    std::optional<Sum> sum = opens ? expand_operands(last) : std::nullopt;
    if (sum && (sum->size() == 1 || (tree.varies_in_time && sum->size() <= most_products)))
      return sum;
    if (tree.is_mixed() && tree.varies_in_time) return std::nullopt;
    Product product;
    Code& factor = tree.varies.x ? product.x : product.y;
    (tree.is_mixed() ? product.shape : factor) = code_of(last);
    return Sum{product};
  }

  [[nodiscard]] std::optional<Sum> expand_operands(int last) const {
    using enum Operation;
    const Operation operation = operation_of(last);
    if (operation == sin || operation == cos || operation == exp) return expand_function(last);
    const bool is_binary = operation >= add && operation <= divide;
    if (operation != negate && !is_binary) return std::nullopt;
    std::optional<Sum> first = is_binary ? expand(first_operand(last)) : Sum{};
    std::optional<Sum> second = first ? expand(last - 1) : std::nullopt;
    if (!second || (operation == divide && second->size() > 1)) return std::nullopt;
    for (Product& product : *second) {
      if (operation == negate || operation == subtract) product.y = applied(negate, product.y);
      for (Code* factor : {&product.x, &product.y, &product.shape}) {
        if (operation == divide && *factor != Code{one}) *factor = applied(divide, {one}, *factor);
      }
    }
    if (operation == multiply || operation == divide) return product_of(*first, *second);
    first->insert(first->end(), second->begin(), second->end());
    return first;
  }

  static Sum product_of(const Sum& first, const Sum& second) {
    Sum sum;
    for (const Product& a : first) {
      for (const Product& b : second)
        sum.push_back({times(a.x, b.x), times(a.y, b.y), times(a.shape, b.shape)});
    }
    return sum;
  }

  [[nodiscard]] std::optional<Sum> expand_function(int last) const {
    using enum Operation;
    const std::optional<Addends> parts = addends_of(last - 1);
    if (!parts) return std::nullopt;
    const auto product = [&](Operation of_x, Operation of_y) {
      return Product{applied(of_x, parts->x), applied(of_y, parts->y)};
    };
    if (operation_of(last) == sin) return Sum{product(sin, cos), product(cos, sin)};
    // Were their signs to differ, one factor could overflow where the product does not.
    if (operation_of(last) == exp)
      return sign_of(last - 1) < 0 ? std::optional(Sum{product(exp, exp)}) : std::nullopt;
    Product sines = product(sin, sin);
    sines.y = applied(negate, sines.y);
    return Sum{product(cos, cos), sines};
  }

  /// An addend that is 0 has no code.
  [[nodiscard]] std::optional<Addends> addends_of(int last) const {
    using enum Operation;
    const Subtree& tree = subtrees_[last];
    if (!tree.is_mixed())
      return tree.varies.x ? Addends{code_of(last), {}} : Addends{{}, code_of(last)};
    const Operation operation = operation_of(last);
    if (operation == multiply || operation == divide) {
      const bool comes_first = operation == multiply && is_uniform(first_operand(last));
      const int factor = comes_first ? first_operand(last) : last - 1;
      const auto parts = addends_of(comes_first ? last - 1 : first_operand(last));
      if (!is_uniform(factor) || !parts) return std::nullopt;
      return Addends{applied(operation, parts->x, code_of(factor)),
                     applied(operation, parts->y, code_of(factor))};
    }
    if (operation != add && operation != subtract && operation != negate) return std::nullopt;
    const auto first = operation == negate ? Addends{} : addends_of(first_operand(last));
    const auto second = addends_of(last - 1);
    if (!first || !second) return std::nullopt;
    const auto combined = [&](const Code& a, const Code& b) {
      if (b.empty()) return a;
      if (!a.empty()) return applied(operation, a, b);
      return operation == add ? b : applied(negate, b);
    };
    return Addends{combined(first->x, second->x), combined(first->y, second->y)};
  }

  [[nodiscard]] bool is_uniform(int last) const {
    return subtrees_[last].varies == PerAxis<bool>{};
  }

  /// 1 if no addend of it can be negative, -1 if none can be positive, and else 0.
  [[nodiscard]] int sign_of(int last) const {
    using enum Operation;
    const Operation operation = operation_of(last);
    if (operation == constant) return (*source_)[last].value < 0 ? -1 : 1;
    if (operation == square || operation == abs) return 1;
    if (operation == negate) return -sign_of(last - 1);
    if (operation < add || operation > divide) return 0;
    const int first = sign_of(first_operand(last));
    const int second = sign_of(last - 1) * (operation == subtract ? -1 : 1);
    if (operation == multiply || operation == divide) return first * second;
    return first == second ? first : 0;
  }

  const Code* source_;
  std::vector<Subtree> subtrees_;
};

}  // namespace

Separation separate(const Expression& expression) {
  const Separator separator(expression);
  // Anything else is evaluated only once, and a shape would take memory for nothing.
  std::optional<Separation> parts =
      expression.depends_on(Variable::t) ? separator.as_products() : std::nullopt;
  return parts ? std::move(*parts) : separator.as_combination();
}

}  // namespace eddyline
