#include "expression/arithmetic.hpp"

#include <memory>
#include <utility>

namespace eddyline {
namespace {

Expression joined_by(Operation operation, const Expression& a, const Expression& b) {
  Formula formula{a.code()};
  formula.code.insert(formula.code.end(), b.code().begin(), b.code().end());
  formula.code.push_back({operation});
  return Expression::of(std::make_shared<const Formula>(std::move(formula)), {});
}

}  // namespace

Expression operator+(const Expression& a, const Expression& b) {
  return joined_by(Operation::add, a, b);
}

Expression operator*(const Expression& a, const Expression& b) {
  return joined_by(Operation::multiply, a, b);
}

Expression operator/(const Expression& a, const Expression& b) {
  return joined_by(Operation::divide, a, b);
}

}  // namespace eddyline
