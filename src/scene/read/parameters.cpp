// `parameters`: named numbers, which may use one another in any order.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "expression/parser.hpp"
#include "expression/spelling.hpp"
#include "expression/tokens.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

/// No later top-level key may join them, since scenes have parameters of such names. In `--set`,
/// the bare name then means the parameter.
constexpr auto barred_keys = std::to_array<std::string_view>(
    {"version", "name", "events", "parameters", "domain", "time", "boundaries", "bodies",
     "reference", "fluid", "initial", "forcing", "scalars", "dye", "solver", "statistics", "probes",
     "lines", "output"});

void check_name(const Node& parameter) {
  const std::string& name = parameter.key;
  const auto refuse = [&](std::string_view reason) {
    parameter.key_location.fail(
        fmt::format("a parameter may not be named {}: {}", in_quotes(name), reason));
  };
  if (!is_name(name)) refuse("use ASCII letters, digits and '_', and no digit first");
  if (is_reserved(name)) refuse("that has a meaning in expressions");
  if (std::ranges::find(barred_keys, lower_case(name)) != barred_keys.end())
    refuse("that is a top-level key");
}

std::vector<Token> tokens_of(const Value& value) {
  if (value.measure()) return {};
  try {
    return tokenize(value.node().text);
  } catch (const ExpressionError&) {
    return {};  // reading the value reports it, with its place
  }
}

/// Evaluates each parameter after those that it uses.
class Evaluation {
 public:
  explicit Evaluation(const std::vector<Value>& parameters) {
    for (const Value& parameter : parameters) {
      check_name(parameter.node());
      waiting_.emplace(parameter.node().key, parameter);
      // Listed from the start, so that a misspelt name finds the ones defined later too.
      parameter.reading().parameters[parameter.node().key] = 0;
    }
  }

  void evaluate(std::string_view name) {
    const auto found = waiting_.find(name);
    if (found == waiting_.end()) return;
    const Value& value = found->second;
    if (const auto first = std::ranges::find(chain_, name); first != chain_.end()) {
      value.fail(fmt::format("is defined by itself: {} -> {}",
                             fmt::join(first, chain_.end(), " -> "), name));
    }
    chain_.push_back(name);
    for (const Token& token : tokens_of(value)) evaluate(token.text);
    chain_.pop_back();
    value.reading().parameters[std::string(name)] = value.number();
    waiting_.erase(found);
  }

 private:
  std::map<std::string_view, Value> waiting_;
  std::vector<std::string_view> chain_;
};

}  // namespace

void read_parameters(const Value& value, Setup& /*setup*/) {
  const std::vector<Value> parameters = value.entries();
  Evaluation evaluation(parameters);
  for (const Value& parameter : parameters) evaluation.evaluate(parameter.node().key);
}

}  // namespace eddyline
