#include "expression/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>

#include "expression/expression.hpp"
#include "expression/spelling.hpp"

namespace eddyline {
namespace {

constexpr std::size_t longest_expression = 10'000;

/// The longer come first, so that they win.
constexpr std::array<std::string_view, 15> symbols{"**", "<=", ">=", "==", "!=", "+", "-", "*",
                                                   "/",  "^",  "<",  ">",  "(",  ")", ","};

/// What other languages and typeset formulas use, and its spelling here.
struct ForeignSymbol {
  std::string_view text;
  std::string_view advice;
};

constexpr auto foreign_symbols = std::to_array<ForeignSymbol>({
    {"=", "write the value alone, or compare with '=='"},
    {"&", "write 'and'"},
    {"|", "write 'or', or abs(a)"},
    {"!", "write 'not'"},
    {"%", "write a fraction, or mod(a, b) for a remainder"},
    {"?", "write if(condition, a, b)"},
    {"$", "a parameter goes by its bare name"},
    {"[", "group with ( and )"},
    {"#", "a comment needs a space before it"},
    {"−", "write the ASCII '-'"},
    {"–", "write the ASCII '-'"},
    {"×", "write '*'"},
    {"·", "write '*'"},
    {"²", "write '^2'"},
    {"π", "write 'pi'"},
    {"°", "write the number alone, or rad(degrees) for trigonometry"},
    {"\u00a0", "it is a no-break space; write a plain one"},
});

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_name_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' ||
         is_digit(letter);
}

Token number_at(std::string_view rest, std::size_t offset) {
  double value = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), value);
  const std::string_view text = rest.substr(0, end - rest.data());
  if (error != std::errc{}) {
    throw ExpressionError(offset, fmt::format("the number {} is out of range", in_quotes(text)));
  }
  return {Token::Kind::number, text, offset, value};
}

[[noreturn]] void refuse_character(std::string_view rest, std::size_t offset) {
  for (const auto& [text, advice] : foreign_symbols) {
    if (rest.starts_with(text)) {
      throw ExpressionError(offset, fmt::format("unexpected '{}'; {}", text, advice));
    }
  }
  const auto continues = [](unsigned char byte) { return (byte & 0xc0U) == 0x80U; };
  const std::string_view character(rest.begin(),
                                   std::find_if_not(rest.begin() + 1, rest.end(), continues));
  throw ExpressionError(offset, fmt::format("unexpected {}", in_quotes(character)));
}

Token token_at(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(offset);
  if (is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]))) {
    return number_at(rest, offset);
  }
  if (is_name_letter(rest[0])) {
    return {
        Token::Kind::name, {rest.begin(), std::ranges::find_if_not(rest, is_name_letter)}, offset};
  }
  for (const std::string_view symbol : symbols) {
    if (rest.starts_with(symbol)) return {Token::Kind::symbol, symbol, offset};
  }
  refuse_character(rest, offset);
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  if (text.size() > longest_expression) {
    throw ExpressionError(
        0, fmt::format("an expression may have at most {} characters", longest_expression));
  }
  constexpr std::string_view blanks = " \t\r\n";
  std::vector<Token> tokens;
  for (std::size_t offset = text.find_first_not_of(blanks); offset < text.size();) {
    tokens.push_back(token_at(text, offset));
    offset = text.find_first_not_of(blanks, offset + tokens.back().text.size());
  }
  tokens.push_back({Token::Kind::end, "", text.size()});
  return tokens;
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_name_letter);
}

}  // namespace eddyline
