// Splits the text of an expression into numbers, names and symbols.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace eddyline {

struct Token {
  enum class Kind : std::uint8_t { number, name, symbol, end };

  Kind kind = Kind::end;
  std::string_view text;
  std::size_t offset = 0;
  double value = 0;  ///< Of a number.
};

/// The last token is always the end. Throws ExpressionError.
std::vector<Token> tokenize(std::string_view text);

/// Letters, digits and underscores, not starting with a digit.
bool is_name(std::string_view text);

}  // namespace eddyline
