// A value that may vary in space and time, such as 4*U*y*(H - y)/H^2.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/errors.hpp"
#include "expression/formula.hpp"

namespace eddyline {

enum class Variable : std::uint8_t { x, y, t };

struct FunctionTable;

/// The names that an expression may use, beside pi and the functions.
struct Scope {
  using Parameters = eddyline::Parameters;

  bool space = true;                       ///< x and y.
  bool time = true;                        ///< t.
  const Parameters* parameters = nullptr;  ///< Needed only while parsing.
  /// Values of the flow, such as its scalars. A parameter hides one of the same name.
  std::span<const std::string> inputs;
  const std::vector<FunctionTable>* tables = nullptr;  ///< Needed only while parsing.
};

class ExpressionError : public InputError {
 public:
  ExpressionError(std::size_t offset, const std::string& message)
      : InputError(message), offset_(offset) {}

  /// Where the fault lies, in bytes from the start of the text.
  [[nodiscard]] std::size_t offset() const { return offset_; }

 private:
  std::size_t offset_;
};

class Expression {
 public:
  Expression() : Expression(0.0) {}
  // NOLINTNEXTLINE(*-explicit-*): a number is an expression.
  Expression(double value) : code_(1, Instruction{Operation::constant, value}) {}

  /// Throws ExpressionError if the text is malformed, or is a constant that is not finite.
  static Expression parse(std::string_view text, const Scope& scope = {});

  /// The same from a formula, with these values for its parameters.
  static Expression of(std::shared_ptr<const Formula> formula, const Parameters& values);
  /// What it was made from. It is null if that names no parameter.
  [[nodiscard]] const std::shared_ptr<const Formula>& formula() const { return formula_; }

  double operator()(double x, double y, double t) const { return program()(x, y, t); }
  /// The same with a value for each of its scope's inputs.
  double operator()(double x, double y, double t, std::span<const double> values) const;
  /// For the host.
  [[nodiscard]] Program program() const { return {code_.data(), static_cast<int>(code_.size())}; }

  [[nodiscard]] bool depends_on(Variable variable) const;
  /// The numbers of the inputs that it uses, each once and in order.
  [[nodiscard]] std::vector<int> inputs() const;
  /// The value, if it depends on nothing.
  [[nodiscard]] std::optional<double> constant() const;
  /// Whether the two differ at most in their constants.
  [[nodiscard]] bool has_form_of(const Expression& other) const;
  /// What a Program runs.
  [[nodiscard]] const std::vector<Instruction>& code() const { return code_; }

  bool operator==(const Expression& other) const { return code_ == other.code_; }

 private:
  std::vector<Instruction> code_;
  std::shared_ptr<const Formula> formula_;
};

}  // namespace eddyline
