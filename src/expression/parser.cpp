#include "expression/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "expression/function_table.hpp"
#include "expression/spelling.hpp"
#include "expression/tokens.hpp"

namespace eddyline {
namespace {

using Code = std::vector<Instruction>;

/// Bounds the parser's own recursion.
constexpr int deepest_nesting = 100;

struct Word {
  std::string_view text;
  Operation operation;
};

constexpr auto variables =
    std::to_array<Word>({{"x", Operation::x}, {"y", Operation::y}, {"t", Operation::t}});
constexpr auto disjunctions = std::to_array<Word>({{"or", Operation::logical_or}});
constexpr auto conjunctions = std::to_array<Word>({{"and", Operation::logical_and}});
constexpr auto sums = std::to_array<Word>({{"+", Operation::add}, {"-", Operation::subtract}});
constexpr auto products =
    std::to_array<Word>({{"*", Operation::multiply}, {"/", Operation::divide}});
constexpr auto comparisons = std::to_array<Word>({{"<", Operation::less},
                                                  {"<=", Operation::less_or_equal},
                                                  {">", Operation::greater},
                                                  {">=", Operation::greater_or_equal},
                                                  {"==", Operation::equal},
                                                  {"!=", Operation::unequal}});
constexpr auto functions = std::to_array<Word>(
    {{"if", Operation::choose},   {"min", Operation::min},     {"max", Operation::max},
     {"abs", Operation::abs},     {"sign", Operation::sign},   {"floor", Operation::floor},
     {"ceil", Operation::ceil},   {"mod", Operation::mod},     {"sqrt", Operation::sqrt},
     {"exp", Operation::exp},     {"log", Operation::log},     {"log10", Operation::log10},
     {"hypot", Operation::hypot}, {"sin", Operation::sin},     {"cos", Operation::cos},
     {"tan", Operation::tan},     {"asin", Operation::asin},   {"acos", Operation::acos},
     {"atan", Operation::atan},   {"atan2", Operation::atan2}, {"sinh", Operation::sinh},
     {"cosh", Operation::cosh},   {"tanh", Operation::tanh},   {"erf", Operation::erf},
     {"deg", Operation::deg},     {"rad", Operation::rad}});

std::optional<Operation> look_up(std::span<const Word> words, std::string_view text) {
  const auto word = std::ranges::find(words, text, &Word::text);
  if (word == words.end()) return std::nullopt;
  return word->operation;
}

bool is_logical_word(std::string_view lower) {
  return lower == "and" || lower == "or" || lower == "not";
}

/// The code that applies an operation to its operands.
Code combine(Operation operation, std::vector<Code> operands) {
  Code code = std::move(operands.front());
  for (const Code& operand : std::span(operands).subspan(1)) {
    code.insert(code.end(), operand.begin(), operand.end());
  }
  append_folding(code, {operation});
  return code;
}

class Parser {
 public:
  Parser(std::string_view text, const Scope& scope) : tokens_(tokenize(text)), scope_(scope) {}

  Formula whole() {
    Code code = disjunction();
    if (next().kind != Token::Kind::end) refuse_after_value();
    return {std::move(code), std::move(names_)};
  }

 private:
  using Rule = Code (Parser::*)();

  Code disjunction() { return chain(disjunctions, &Parser::conjunction); }
  Code conjunction() { return chain(conjunctions, &Parser::negation); }
  Code sum() { return chain(sums, &Parser::product); }
  Code product() { return chain(products, &Parser::signed_power); }

  Code negation() {
    return take("not") ? combine(Operation::logical_not, {nested(&Parser::negation)})
                       : comparison();
  }

  Code comparison() {
    Code left = sum();
    const auto operation = take(comparisons);
    if (!operation) return left;
    Code code = combine(*operation, {left, sum()});
    if (look_up(comparisons, next().text)) {
      fail(next(), "comparisons do not chain; write 'a < b and b < c'");
    }
    return code;
  }

  Code signed_power() {
    if (take("+")) return nested(&Parser::signed_power);
    if (take("-")) return combine(Operation::negate, {nested(&Parser::signed_power)});
    Code base = operand();
    if (!take("^") && !take("**")) return base;
    return combine(Operation::power, {base, nested(&Parser::signed_power)});
  }

  Code operand() {
    if (take("(")) {
      Code code = nested(&Parser::disjunction);
      close_bracket();
      return code;
    }
    const Token& token = next();
    if (token.kind == Token::Kind::end) fail(token, "a value is missing at the end");
    if (token.kind == Token::Kind::symbol || is_logical_word(lower_case(token.text))) {
      fail(token, fmt::format("a value is missing before '{}'", token.text));
    }
    ++position_;
    if (token.kind == Token::Kind::number) return {{Operation::constant, token.value}};
    if (const auto function = look_up(functions, lower_case(token.text))) {
      return call(token, *function);
    }
    if (const FunctionTable* table = table_named(token); table != nullptr && take("("))
      return call(token, *table);
    return {named_value(token)};
  }

  [[nodiscard]] const FunctionTable* table_named(const Token& name) const {
    if (scope_.tables == nullptr) return nullptr;
    const auto table = std::ranges::find(*scope_.tables, name.text, &FunctionTable::name);
    return table != scope_.tables->end() ? &*table : nullptr;
  }

  Code call(const Token& name, const FunctionTable& table) {
    constexpr std::size_t most_entries = 1'000'000;  // each call holds a copy of its table
    entries_ += table.entries.size();
    if (entries_ > most_entries) fail(name, "the expression calls too many rows of tables");
    Code code = nested(&Parser::disjunction);
    if (next().text == ",") fail(name, fmt::format("the table {} takes 1 argument", name.text));
    close_bracket();
    table.call(code);
    return code;
  }

  Code call(const Token& name, Operation function) {
    if (!take("(")) fail(name, fmt::format("'{0}' is a function; write {0}(...)", name.text));
    std::vector<Code> arguments{nested(&Parser::disjunction)};
    while (take(",")) arguments.push_back(nested(&Parser::disjunction));
    close_bracket();

    const bool takes_more = function == Operation::min || function == Operation::max;
    while (takes_more && arguments.size() > 2) {
      arguments.front() = combine(function, {arguments.front(), arguments.back()});
      arguments.pop_back();
    }
    const int wanted = operand_count(function);
    if (std::ssize(arguments) != wanted) {
      fail(name,
           fmt::format("{} takes {}{} argument{}, not {}", name.text, wanted,
                       takes_more ? " or more" : "", wanted == 1 ? "" : "s", arguments.size()));
    }
    return combine(function, std::move(arguments));
  }

  Instruction named_value(const Token& name) {
    if (const auto variable = look_up(variables, name.text)) {
      if (*variable == Operation::t ? scope_.time : scope_.space) return {*variable};
      fail(name, fmt::format("this value cannot depend on {}", name.text));
    }
    if (lower_case(name.text) == "pi") return {Operation::constant, std::numbers::pi};
    if (scope_.parameters != nullptr && scope_.parameters->contains(name.text)) {
      const auto place = std::ranges::find(names_, name.text) - names_.begin();
      if (place == std::ssize(names_)) names_.emplace_back(name.text);
      return {Operation::parameter, static_cast<double>(place)};
    }
    if (const auto input = std::ranges::find(scope_.inputs, name.text);
        input != scope_.inputs.end())
      return {Operation::input, static_cast<double>(input - scope_.inputs.begin())};
    if (next().text == "(") refuse_function(name);
    if (table_named(name) != nullptr)
      fail(name, fmt::format("'{0}' is a table; call it, as in {0}(t)", name.text));
    refuse_name(name);
  }

  Code chain(std::span<const Word> operators, Rule rule) {
    Code code = (this->*rule)();
    while (const auto operation = take(operators)) {
      code = combine(*operation, {code, (this->*rule)()});
    }
    return code;
  }

  Code nested(Rule rule) {
    if (++depth_ > deepest_nesting) throw ExpressionError(0, nested_too_deeply);
    Code code = (this->*rule)();
    --depth_;
    return code;
  }

  [[nodiscard]] const Token& next() const { return tokens_[position_]; }

  bool take(std::string_view text) {
    const bool found = lower_case(next().text) == text;
    if (found) ++position_;
    return found;
  }

  std::optional<Operation> take(std::span<const Word> operators) {
    const auto operation = look_up(operators, lower_case(next().text));
    if (operation) ++position_;
    return operation;
  }

  void close_bracket() {
    if (next().kind == Token::Kind::end) fail(next(), "a ')' is missing");
    if (!take(")")) refuse_after_value();
  }

  [[noreturn]] static void fail(const Token& token, const std::string& message) {
    throw ExpressionError(token.offset, message);
  }

  [[noreturn]] void refuse_after_value() const {
    const Token& token = next();
    if (token.text == ",") {
      fail(token,
           "a comma may only part a function's arguments; decimals take a point, as in 0.05");
    }
    if (token.text == ")") fail(token, "this ')' closes nothing");
    fail(token, fmt::format("an operator such as '*' is missing before {}{}", in_quotes(token.text),
                            token.kind == Token::Kind::name
                                ? " (only a whole value may have a unit; make it a parameter)"
                                : ""));
  }

  [[noreturn]] void refuse_function(const Token& name) const {
    std::vector<std::string_view> known;
    known.reserve(functions.size());
    for (const Word& function : functions) known.push_back(function.text);
    if (scope_.tables != nullptr) {
      for (const FunctionTable& table : *scope_.tables) known.emplace_back(table.name);
    }
    std::string advice = suggestion(name.text, known);
    if (advice.empty()) advice = "; use " + alternatives(known);
    fail(name, fmt::format("unknown function {}{}", in_quotes(name.text), advice));
  }

  [[noreturn]] void refuse_name(const Token& name) const {
    std::vector<std::string_view> known;
    if (scope_.parameters != nullptr) {
      for (const auto& [parameter, value] : *scope_.parameters) known.emplace_back(parameter);
    }
    known.insert(known.end(), scope_.inputs.begin(), scope_.inputs.end());
    known.emplace_back("pi");
    if (scope_.space) known.insert(known.end(), {"x", "y"});
    if (scope_.time) known.emplace_back("t");
    std::string advice = suggestion(name.text, known);
    if (advice.empty()) advice = "; write a number, or define the name under 'parameters'";
    fail(name, fmt::format("unknown name {}{}", in_quotes(name.text), advice));
  }

  std::vector<Token> tokens_;
  Scope scope_;
  std::vector<std::string> names_;
  std::size_t position_ = 0;
  std::size_t entries_ = 0;
  int depth_ = 0;
};

}  // namespace

Formula compile(std::string_view text, const Scope& scope) {
  return Parser(text, scope).whole();
}

bool is_reserved(std::string_view name) {
  const std::string lower = lower_case(name);
  return look_up(variables, name) || look_up(functions, lower) || lower == "pi" ||
         is_logical_word(lower);
}

}  // namespace eddyline
