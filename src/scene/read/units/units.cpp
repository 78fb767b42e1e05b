#include "scene/read/units/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <numbers>
#include <system_error>
#include <utility>
#include <vector>

#include "expression/parser.hpp"
#include "expression/spelling.hpp"

namespace eddyline {
namespace {

struct Unit {
  double size = 1;  ///< In SI.
  Dimension dimension{};
};

struct NamedUnit {
  std::string_view symbol;
  double size = 1;
  std::string_view of;        ///< A base unit, or units from earlier in the list.
  std::string_view prefixes;  ///< Those that it takes; u is micro.
};

constexpr std::array<std::string_view, 5> base_units{"m", "kg", "s", "K", "deg"};

/// The sizes are exact by definition (NIST Special Publication 811, appendix B).
constexpr auto named_units = std::to_array<NamedUnit>({
    {"m", 1, "m", "numcdk"},
    {"in", 0.0254, "m"},
    {"inch", 1, "in"},
    {"ft", 12, "in"},
    {"yd", 3, "ft"},
    {"mi", 5280, "ft"},
    {"g", 1e-3, "kg", "um"},
    {"lb", 0.45359237, "kg"},
    {"s", 1, "s", "num"},
    {"min", 60, "s"},
    {"h", 60, "min"},
    {"hr", 1, "h"},
    {"day", 24, "h"},
    {"Hz", 1, "1/s", "k"},
    {"degC", 1, "K"},
    {"degF", 5.0 / 9, "K"},
    {"rad", 180 / std::numbers::pi, "deg", "m"},
    {"rev", 360, "deg"},
    {"rpm", 1, "rev/min"},
    {"L", 1e-3, "m^3", "num"},
    {"l", 1, "L", "num"},
    {"gal", 231, "in^3"},
    {"gpm", 1, "gal/min"},
    {"cfm", 1, "ft^3/min"},
    {"mph", 1, "mi/h"},
    {"kn", 1852, "m/h"},
    {"knot", 1, "kn"},
    {"knots", 1, "kn"},
    {"N", 1, "kg*m/s^2", "umk"},
    {"lbf", 9.80665, "lb*m/s^2"},
    {"Pa", 1, "N/m^2", "umhkM"},
    {"bar", 1e5, "Pa", "m"},
    {"atm", 101325, "Pa"},
    {"psi", 1, "lbf/in^2"},
    {"mmHg", 133.322387415, "Pa"},
    {"P", 0.1, "Pa*s", "c"},
    {"St", 1e-4, "m^2/s", "c"},
    {"J", 1, "N*m", "mk"},
    {"W", 1, "J/s", "umkM"},
    {"Btu", 1055.05585262, "J"},
    {"darcy", 1, "cP*cm^2/(atm*s)", "m"},
});

constexpr auto unit_prefixes = std::to_array<std::pair<char, double>>({{'n', 1e-9},
                                                                       {'u', 1e-6},
                                                                       {'m', 1e-3},
                                                                       {'c', 1e-2},
                                                                       {'d', 0.1},
                                                                       {'h', 1e2},
                                                                       {'k', 1e3},
                                                                       {'M', 1e6}});

/// Signs that a keyboard lacks, and what stands for them.
std::string in_ascii(std::string_view unit) {
  constexpr auto spellings =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"°", "deg"},
                                                                    {"\u00b5", "u"},
                                                                    {"\u03bc", "u"},
                                                                    {"·", "*"},
                                                                    {"²", "^2"},
                                                                    {"³", "^3"},
                                                                    {"**", "^"}});
  std::string text(unit);
  for (const auto& [sign, plain] : spellings) {
    for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign))
      text.replace(at, sign.size(), plain);
  }
  return text;
}

bool is_letter(char letter) {
  return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

Unit with_factor(Unit unit, const Unit& factor, int power) {
  unit.size *= std::pow(factor.size, power);
  for (std::size_t n = 0; n < unit.dimension.size(); ++n)
    unit.dimension.at(n) += power * factor.dimension.at(n);
  return unit;
}

///   product = factor {("*" | "/" | " ") factor}
///   factor  = (symbol | "1" | "(" product ")") [["^"] whole number]
/// A space binds more tightly than a slash, so that "W/m K" is what engineers mean by it.
class UnitParser {
 public:
  explicit UnitParser(std::string_view text) : text_(text) {}

  std::optional<Unit> whole() {
    const std::optional<Unit> unit = product(0);
    return text_.empty() ? unit : std::nullopt;
  }

  /// The symbol at which it failed, if it did at one.
  [[nodiscard]] std::string_view unknown() const { return unknown_; }

 private:
  bool take(char letter) {
    if (!text_.starts_with(letter)) return false;
    text_.remove_prefix(1);
    return true;
  }

  void skip_spaces() { text_.remove_prefix(std::min(text_.find_first_not_of(' '), text_.size())); }

  std::optional<Unit> product(int depth) {
    Unit unit;
    for (int power = 1;;) {
      skip_spaces();
      const std::optional<Unit> next = factor(depth);
      if (!next) return std::nullopt;
      unit = with_factor(unit, *next, power);
      skip_spaces();
      if (text_.empty() || text_.starts_with(')')) return unit;
      if (take('/')) {
        power = -1;
      } else if (take('*')) {
        power = 1;
      }
    }
  }

  std::optional<Unit> factor(int depth) {
    constexpr int deepest = 4;
    constexpr int highest_power = 9;
    std::optional<Unit> unit;
    if (depth < deepest && take('(')) {
      unit = product(depth + 1);
      if (!take(')')) return std::nullopt;
    } else if (text_.starts_with("1/")) {
      take('1');
      return Unit{};
    } else {
      unit = symbol();
    }
    const bool has_caret = take('^');
    int power = 1;
    const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), power);
    if (!unit || (has_caret && error != std::errc()) || power < -highest_power ||
        power > highest_power)
      return std::nullopt;
    if (error == std::errc()) text_.remove_prefix(end - text_.data());
    return with_factor({}, *unit, power);
  }

  std::optional<Unit> symbol() {
    const std::string_view word =
        text_.substr(0, std::ranges::find_if_not(text_, is_letter) - text_.begin());
    text_.remove_prefix(word.size());
    if (const auto* base = std::ranges::find(base_units, word); base != base_units.end()) {
      Unit unit;
      unit.dimension.at(base - base_units.begin()) = 1;
      return unit;
    }
    const auto scaled = [](const NamedUnit& named, double prefix) {
      return with_factor({named.size * prefix}, UnitParser(named.of).whole().value(), 1);
    };
    const auto* named = std::ranges::find(named_units, word, &NamedUnit::symbol);
    if (named != named_units.end()) return scaled(*named, 1);
    for (const auto& [prefix, size] : unit_prefixes) {
      if (!word.starts_with(prefix)) continue;
      named = std::ranges::find(named_units, word.substr(1), &NamedUnit::symbol);
      if (named != named_units.end() && named->prefixes.find(prefix) != std::string_view::npos)
        return scaled(*named, size);
    }
    unknown_ = word;
    return std::nullopt;
  }

  std::string_view text_;
  std::string_view unknown_;
};

/// A number and what follows it, if that could be a unit. No expression has this form, but for
/// those with a logical operator, which is no unit.
std::optional<Measure> split_measure(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Measure measure;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), measure.number);
  if (error != std::errc() || !std::isfinite(measure.number)) return std::nullopt;
  text.remove_prefix(end - text.data());
  for (const std::string_view space : {"\u00a0", "\u202f", " "}) {
    for (; text.starts_with(space); text.remove_prefix(space.size())) measure.is_spaced = true;
  }
  measure.unit = text;
  const std::string plain = in_ascii(text);
  if (plain.empty() || !(is_letter(plain.front()) || plain.starts_with("1/"))) return std::nullopt;
  return measure;
}

/// In °C, for the scales of temperature; within a longer unit they stand for differences.
double zero_of(std::string_view unit) {
  if (unit == "K") return -273.15;
  return unit == "degF" ? -32.0 * 5 / 9 : 0;
}

/// Drops the last digits of a value that was worked out from numbers as large as `scale`.
double without_rounding(double value, double scale) {
  constexpr int digits = 14;
  if (!std::isnormal(value) || !std::isnormal(scale)) return value;
  const int lost =
      static_cast<int>(std::floor(std::log10(scale)) - std::floor(std::log10(std::abs(value))));
  if (lost >= digits) return 0;
  const std::string text = fmt::format("{:.{}g}", value, digits - std::max(lost, 0));
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

std::optional<Measure> measure_in(std::string_view text) {
  std::optional<Measure> measure = split_measure(text);
  if (!measure) return std::nullopt;
  const std::string plain = in_ascii(measure->unit);
  const std::optional<Unit> unit = UnitParser(plain).whole();
  if (!unit) return std::nullopt;
  const double amount = measure->number * unit->size;
  measure->value = without_rounding(amount + zero_of(plain), std::abs(amount));
  measure->dimension = unit->dimension;
  return measure;
}

Dimension dimension_of(std::string_view unit) {
  return unit.empty() ? Dimension{} : UnitParser(in_ascii(unit)).whole().value().dimension;
}

std::optional<std::string> advice_on_unit(std::string_view text, const Parameters& parameters) {
  const std::optional<Measure> measure = split_measure(text);
  if (!measure || !measure->is_spaced) return std::nullopt;
  const std::string plain = in_ascii(measure->unit);
  UnitParser parser(plain);
  if (parser.whole() || parser.unknown().empty()) return std::nullopt;
  const std::string unknown(parser.unknown());
  if (parameters.contains(unknown) || is_reserved(unknown)) return std::nullopt;
  if (unknown == "C" || unknown == "F")
    return fmt::format("unknown unit '{0}'; did you mean 'deg{0}'?", unknown);
  std::vector<std::string> symbols(base_units.begin(), base_units.end());
  for (const NamedUnit& named : named_units) {
    symbols.emplace_back(named.symbol);
    for (const char prefix : named.prefixes) symbols.push_back(prefix + std::string(named.symbol));
  }
  const std::string advice = suggestion(unknown, {symbols.begin(), symbols.end()});
  return fmt::format(
      "unknown unit {}{}", in_quotes(unknown),
      advice.empty() ? "; write a symbol, as in 20 cm, 54 km/h or 1.8e-5 Pa*s" : advice);
}

}  // namespace eddyline
