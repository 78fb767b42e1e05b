#include "render/captions/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "setup/derived/result_units.hpp"

namespace eddyline {
namespace {

struct Names {
  std::string_view name;
  std::string_view of_mean;
  std::string_view symbol;
  std::string_view normalized;
};

Names names_of(Quantity quantity) {
  switch (quantity) {
    case Quantity::speed:
      return {"Speed", "Speed of the mean flow", "|u|", "|u|/U"};
    case Quantity::pressure:
      return {"Pressure", "Mean pressure", "p", "coefficient Cₚ"};
    case Quantity::u:
      return {"Velocity", "Mean velocity", "u", "u/U"};
    case Quantity::v:
      return {"Velocity", "Mean velocity", "v", "v/U"};
    case Quantity::stream_function:
      return {"Stream function", "Mean stream function", "ψ", "ψ/(UL)"};
    case Quantity::vorticity:
    case Quantity::dye:
    case Quantity::none:
    case Quantity::first_scalar:
      break;
  }
  return {"Vorticity", "Mean vorticity", "ω", "ωL/U"};
}

double reference_speed(const Setup& setup, std::string_view overlay) {
  if (setup.reference.velocity) return *setup.reference.velocity;
  throw SetupError("output.frames",
                   fmt::format("{}.normalize needs a reference velocity, and this scene "
                               "has none; give reference.velocity",
                               overlay));
}

std::string label_of(const PictureSetup& picture, const Setup& setup) {
  if (const auto scalar = scalar_of(picture.quantity)) {
    const Scalar& shown = setup.flow.scalars.at(*scalar);
    if (shown.is_eddy_viscosity) return picture.mean ? "Mean eddy viscosity" : "Eddy viscosity";
    return (picture.mean ? "Mean " : "") + shown.name;
  }
  const Names names = names_of(picture.quantity);
  return fmt::format("{} {}", picture.mean ? names.of_mean : names.name,
                     picture.overlays.colorbar->normalized ? names.normalized : names.symbol);
}

UnitKind unit_kind_of(Quantity quantity, const Setup& setup) {
  if (const auto number = scalar_of(quantity)) {
    const Scalar& scalar = setup.flow.scalars.at(*number);
    if (scalar.is_swirl) return UnitKind::speed;
    if (scalar.is_eddy_viscosity) return UnitKind::viscosity;
    return scalar.is_heat ? UnitKind::temperature : UnitKind::none;
  }
  if (quantity == Quantity::vorticity) return UnitKind::vorticity;
  if (quantity == Quantity::pressure) return UnitKind::pressure;
  if (quantity == Quantity::stream_function) return UnitKind::flow_rate;
  return quantity == Quantity::dye || quantity == Quantity::none ? UnitKind::none : UnitKind::speed;
}

/// A caption that is left as it is has the scene's own.
std::string units_of(const Notation& notation, UnitKind kind, const Setup& setup) {
  if (notation != Notation{}) return notation.units;
  return std::string(ResultUnits{setup.is_in_si, setup.flow.grid.axisymmetric}.of(kind));
}

/// What a quantity is measured in when it is normalised.
double reference_value(Quantity quantity, const Setup& setup) {
  const double speed = reference_speed(setup, "colorbar");
  if (quantity == Quantity::vorticity) return speed / setup.reference.length;
  if (quantity == Quantity::pressure) return setup.flow.fluid.density * square(speed) / 2;
  return quantity == Quantity::stream_function ? speed * setup.reference.length : speed;
}

int exponent_of(double value) {
  return static_cast<int>(std::floor(std::log10(value) + 1e-9));
}

/// The fewest decimals that show a number as it is, or else to so many digits.
int decimals_of(double number, int digits) {
  if (!std::isnormal(number)) return 0;
  const int most = std::max(digits - 1 - exponent_of(number), 0);
  for (int decimals = 0; decimals < most; ++decimals) {
    const double units = number * std::pow(10.0, decimals);
    if (std::abs(units - std::round(units)) < 1e-9 * units) return decimals;
  }
  return most;
}

std::string with_minus(double value, int decimals) {
  return fmt::format("{}{:.{}f}", value < 0 ? "−" : "", std::abs(value), decimals);
}

std::string power_of_ten(int exponent) {
  constexpr auto digits = std::to_array({"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
  std::string text = exponent < 0 ? "×10⁻" : "×10";
  for (const char digit : std::to_string(std::abs(exponent))) text += digits.at(digit - '0');
  return text;
}

}  // namespace

Gauge gauge_of(const PictureSetup& picture, const Setup& setup) {
  const Notation& notation = *picture.overlays.colorbar;
  Gauge gauge{notation.label.value_or(label_of(picture, setup)), notation.scale};
  if (const std::string units = units_of(notation, unit_kind_of(picture.quantity, setup), setup);
      !units.empty())
    gauge.label += gauge.label.empty() ? units : fmt::format(" ({})", units);
  if (notation.normalized) {
    gauge.scale = 1 / reference_value(picture.quantity, setup);
    if (picture.quantity == Quantity::pressure) gauge.zero = setup.reference.pressure;
  }
  return gauge;
}

TimeCaption::TimeCaption(const TimeStamp& stamp, const Setup& setup, const Schedule& schedule)
    : before_(stamp.notation.label.value_or(stamp.notation.normalized ? "tU/L" : "t")),
      after_(units_of(stamp.notation, UnitKind::time, setup)),
      scale_(stamp.notation.normalized ? reference_speed(setup, "time") / setup.reference.length
                                       : stamp.notation.scale),
      decimals_(stamp.decimals) {
  if (!before_.empty()) before_ += " = ";
  if (!after_.empty()) after_.insert(0, " ");
  if (decimals_ || !schedule.every) return;
  const double interval = *schedule.every * scale_;
  const int finest = std::isnormal(interval) ? 1 - exponent_of(interval) : 0;
  decimals_ =
      std::max(decimals_of(interval, 2), std::min(decimals_of(schedule.from * scale_, 12), finest));
}

std::string TimeCaption::text_at(double time) const {
  return text_of(time * scale_);
}

std::string TimeCaption::longest_text() const {
  return decimals_ ? text_of(10000) : text_of(0.0012345);
}

std::string TimeCaption::text_of(double shown) const {
  return fmt::format("{}{:.{}f}{}", before_, shown, decimals_.value_or(decimals_of(shown, 5)),
                     after_);
}

std::vector<Tick> round_ticks(ValueRange range, double least_step) {
  const double largest = std::max(std::abs(range.low), std::abs(range.high));
  if (!std::isnormal(least_step) || !(largest / least_step < 1e15)) return {};
  int exponent = exponent_of(least_step);
  double step = std::pow(10.0, exponent);
  const double ratio = least_step / step * (1 - 1e-9);
  if (ratio > 5) {
    step = std::pow(10.0, ++exponent);
  } else if (ratio > 1) {
    step *= ratio > 2 ? 5 : 2;
  }

  // A power of ten spares a row of zeros.
  const int power = exponent >= 4 || largest < 2e-3 ? exponent_of(std::max(largest, step)) : 0;
  const int decimals = std::max(power - exponent, 0);
  const std::string ending = power == 0 ? "" : power_of_ten(power);
  constexpr double slack = 1e-6;  // of a step, so that a round end has its tick
  std::vector<Tick> ticks;
  for (auto n = static_cast<std::int64_t>(std::ceil(range.low / step - slack));
       static_cast<double>(n) <= range.high / step + slack; ++n) {
    const double value = static_cast<double>(n) * step;
    ticks.push_back(
        {value, n == 0 ? "0" : with_minus(value / std::pow(10.0, power), decimals) + ending});
  }
  return ticks;
}

}  // namespace eddyline
