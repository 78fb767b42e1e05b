// Comparing the words that a user wrote with those that are known, and quoting them in messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace eddyline {

/// Lowers ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

/// The text in single quotes, on one line and cut short if it is long.
std::string in_quotes(std::string_view text);

/// "a, b or c".
std::string alternatives(const std::vector<std::string_view>& words);

/// "; did you mean 'viscosity'?" if a known word is a few slips of the finger away, or else "".
std::string suggestion(std::string_view word, const std::vector<std::string_view>& known);

}  // namespace eddyline
