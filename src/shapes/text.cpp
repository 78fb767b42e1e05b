#include "shapes/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// Takes each half of a surrogate pair for a letter, which does no harm: only ASCII is read.
std::string from_utf16(std::string_view bytes) {
  const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
  const auto byte = [&](std::size_t n) { return static_cast<unsigned char>(bytes[n]); };
  std::wstring wide;
  for (std::size_t n = 0; n + 1 < bytes.size(); n += 2) {
    wide += static_cast<wchar_t>(byte(n + high) * 256 + byte(n + 1 - high));
  }
  return pugi::as_utf8(wide);
}

}  // namespace

std::string decoded_text(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return decoded_text(from_utf16(bytes));
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);  // as DOS ended its files
  if (bytes.find('\0') != std::string_view::npos) {
    throw ShapeError("the file is not plain text; save it uncompressed, as UTF-8");
  }
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t n = 0; n < bytes.size(); ++n) {
    if (bytes.substr(n).starts_with("\r\n")) continue;
    text += bytes[n] == '\r' ? '\n' : bytes[n];
  }
  return text;
}

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\n\r\f";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::optional<double> take_number(std::string_view& text) {
  constexpr double largest = 1e30;  // leaves room for products
  const bool plus = text.starts_with('+') && !text.starts_with("+-");
  double value = 0;
  const auto [end, error] =
      std::from_chars(text.data() + (plus ? 1 : 0), text.data() + text.size(), value);
  if (error != std::errc() || std::isnan(value) || std::abs(value) > largest) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  text = without_blanks(text);
  std::string excerpt(text.substr(0, longest));
  for (char& letter : excerpt) {
    if (letter == '\t' || letter == '\n') letter = ' ';
    if (letter < ' ' || letter > '~') letter = '?';
  }
  return "'" + excerpt + (text.size() > longest ? "...'" : "'");
}

}  // namespace eddyline
