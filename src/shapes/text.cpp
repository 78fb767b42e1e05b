#include "shapes/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <pugixml.hpp>

#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// UTF-16 or UTF-32.
struct WideEncoding {
  std::size_t width = 0;
  bool big_endian = false;
};

/// By its byte-order mark, or by the zeros in a first letter that is ASCII, as YAML has it.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const bool big_endian = bytes.starts_with("\xFE\xFF") || bytes[0] == '\0';
  if (!big_endian && !bytes.starts_with("\xFF\xFE") && bytes[1] != '\0') return std::nullopt;
  const bool is_utf32 = bytes.substr(big_endian ? 0 : 2, 2) == std::string_view("\0\0", 2);
  return WideEncoding{is_utf32 ? 4U : 2U, big_endian};
}

std::string to_utf8(std::string_view bytes, WideEncoding encoding) {
  std::wstring wide;
  for (; bytes.size() >= encoding.width; bytes.remove_prefix(encoding.width)) {
    char32_t code = 0;
    for (std::size_t n = 0; n < encoding.width; ++n) {
      const std::size_t place = encoding.big_endian ? n : encoding.width - 1 - n;
      code = code << 8U | static_cast<unsigned char>(bytes[place]);
    }
    const bool ends_pair = code >> 10U == 0x37 && !wide.empty() && wide.back() >> 10 == 0x36;
    if (ends_pair) {
      wide.back() = static_cast<wchar_t>(0x10000 + (wide.back() % 0x400 << 10) + code % 0x400);
    } else {
      wide += static_cast<wchar_t>(code);
    }
  }
  // The conversion would take a zero for the end.
  return wide.find(L'\0') == std::wstring::npos ? pugi::as_utf8(wide) : std::string(1, '\0');
}

std::string with_plain_lines(std::string_view bytes) {
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);  // as DOS ended its files
  if (bytes.find('\0') != std::string_view::npos) {
    throw ShapeError("the file is not plain text; save it uncompressed, as UTF-8");
  }
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t end = 0; (end = bytes.find('\r')) != std::string_view::npos;) {
    text.append(bytes.substr(0, end)) += '\n';
    bytes.remove_prefix(end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  text += bytes;
  return text;
}

}  // namespace

std::string decoded_text(std::string_view bytes) {
  const std::optional<WideEncoding> wide = wide_encoding_of(bytes);
  return wide ? with_plain_lines(to_utf8(bytes, *wide)) : with_plain_lines(bytes);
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
