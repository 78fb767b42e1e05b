#include "statistics/averaging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "compute/portable.hpp"
#include "statistics/spectrum.hpp"

namespace eddyline {
namespace {

struct MeanError {
  double half_width = 0;  ///< Of the 95% interval.
  /// Whether the series is too smooth to be taken for noise. The width then covers what is left of
  /// its drift, if that goes on dying away.
  bool drifts = false;
};

/// The 97.5% points of Student's t, from 3 degrees of freedom on.
constexpr std::array student{3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228};
constexpr int fewest_cosines = 3;

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

std::vector<double> batches_of(std::span<const double> series, std::size_t count) {
  std::vector<double> means(count);
  for (std::size_t n = 0; n < count; ++n) {
    const std::size_t first = n * series.size() / count;
    means[n] = mean_of(series.subspan(first, (n + 1) * series.size() / count - first));
  }
  return means;
}

/// How many independent terms it is worth, by the correlation of neighbouring batches.
double independent_terms(std::span<const double> series) {
  constexpr std::size_t most_batches = 32;
  const std::vector<double> batches = batches_of(series, std::min(series.size(), most_batches));
  const double mean = mean_of(batches);
  double variance = 0;
  double jumps = 0;
  for (std::size_t n = 0; n < batches.size(); ++n) {
    variance += square(batches[n] - mean);
    if (n > 0) jumps += square(batches[n] - batches[n - 1]);
  }
  const auto count = static_cast<double>(batches.size());
  const double correlation = variance > 0 ? std::max(1 - jumps / (2 * variance), 0.0) : 0;
  return count * (1 - correlation) / (1 + correlation);
}

/// From the mean to the limit of a geometric series through its three thirds, and a quarter more.
double rest_of_drift(std::span<const double> series) {
  constexpr double slowest = 0.9;
  const std::vector<double> thirds = batches_of(series, 3);
  const double last = thirds[2] - thirds[1];
  if (last * (thirds[1] - thirds[0]) <= 0) return 0;
  const double ratio = std::min(last / (thirds[1] - thirds[0]), slowest);
  return 1.25 * std::abs(thirds[2] + last * ratio / (1 - ratio) - mean_of(series));
}

/// How far to trust the mean of a series whose terms are correlated. It has at least four, each a
/// mean over an equal time.
///
/// The variance of a mean is the series' spectrum at zero frequency. It is estimated from the ν
/// slowest cosines, whose coefficients are all but independent, so that Student's t with ν degrees
/// of freedom applies (Müller, 2007, J. Econometrics 141, 1331). The longer the series' memory, the
/// fewer are slow enough.
MeanError error_of_mean(std::span<const double> series) {
  const auto count = static_cast<double>(series.size());
  const double terms = independent_terms(series);
  const int cosines = std::clamp(static_cast<int>(terms / 3), fewest_cosines,
                                 fewest_cosines + static_cast<int>(student.size()) - 1);
  const double mean = mean_of(series);
  double power = 0;
  for (int wave = 1; wave <= cosines; ++wave) {
    double sum = 0;
    for (double place = 0.5; const double value : series) {
      sum += (value - mean) * std::cos(std::numbers::pi * wave * place++ / count);
    }
    power += 2 * square(sum / count) / cosines;
  }
  const double half_width = student.at(cosines - fewest_cosines) * std::sqrt(power);
  // A straight line is worth 3/count terms, and pure noise seldom under a tenth of its count.
  constexpr double fewest_terms = 3;
  const bool drifts = terms < std::min(fewest_terms, count / 4);
  return {drifts ? std::max(half_width, rest_of_drift(series)) : half_width, drifts};
}

/// Shares of a signal's size: a change that counts as none, and a drift that may be left.
constexpr double negligible = 1e-4;
constexpr double tolerable_drift = 5e-3;

constexpr std::size_t fewest_periods = 4;
constexpr double fewest_bins = 64;
/// Of a signal that is not periodic.
constexpr std::size_t batches = 128;

struct Signal : SignalGroup::Member {
  const std::string* name = nullptr;
  double size = 0;
};

struct Beat {
  const Signal* signal = nullptr;
  double frequency = 0;
};

std::vector<Signal> signals_over(std::span<const SignalGroup> groups, Window window) {
  std::vector<Signal> signals;
  for (const SignalGroup& group : groups) {
    const std::size_t first = signals.size();
    double size = 0;
    for (const SignalGroup::Member& member : group.members) {
      const Window span = member.trace->span();
      if (span.begin > window.begin || span.end < window.end) continue;
      const Statistics of = member.trace->over(member.signal, window);
      size = std::hypot(size, of.mean - member.offset, of.deviation);
      signals.push_back({member, &group.name});
    }
    for (Signal& signal : std::span(signals).subspan(first)) signal.size = size;
  }
  return signals;
}

/// The strongest tone, or the deepest of which that is an overtone: drag swings twice in each swing
/// of the lift.
std::optional<Beat> find_beat(const std::vector<Signal>& signals, Window window) {
  constexpr double highest_overtone = 6;
  std::vector<Beat> beats;
  Beat strongest;
  double most = 0;
  for (const Signal& signal : signals) {
    if (signal.trace->over(signal.signal, window).deviation <= negligible * signal.size) continue;
    const std::optional<SpectralLine> tone = find_tone(*signal.trace, signal.signal, window);
    if (!tone || tone->amplitude <= negligible * signal.size) continue;
    beats.push_back({&signal, tone->frequency});
    if (tone->amplitude / signal.size <= most) continue;
    most = tone->amplitude / signal.size;
    strongest = beats.back();
  }
  if (beats.empty()) return std::nullopt;
  Beat deepest = strongest;
  double multiple = 1;
  const double resolution = 0.25 / (window.end - window.begin);
  for (const Beat& beat : beats) {
    const double ratio = std::round(strongest.frequency / beat.frequency);
    if (ratio <= multiple || ratio > highest_overtone) continue;
    if (std::abs(strongest.frequency / ratio - beat.frequency) > resolution) continue;
    deepest = beat;
    multiple = ratio;
  }
  return deepest;
}

/// How many terms to drop, so that the mean of the rest has the least standard error (White, 1997,
/// Simulation 69, 323). Noise makes that minimum shallow, so the first term near it is taken.
std::size_t transient_of(std::span<const Statistics> parts, double Statistics::* term,
                         double floor) {
  constexpr double near = 1.3;
  const auto most = static_cast<std::size_t>(latest_start * static_cast<double>(parts.size()));
  std::vector<double> variances(most + 1);
  Moments rest;
  double count = 0;
  for (std::size_t first = parts.size(); first-- > 0;) {
    rest.merge(count++, {parts[first].*term}, 1);
    if (first <= most) variances[first] = (rest.squares / count + square(floor)) / count;
  }
  const double enough = near * std::ranges::min(variances);
  return std::ranges::find_if(variances, [&](double one) { return one <= enough; }) -
         variances.begin();
}

/// The most whole periods that end with a window and lie within it.
Averaging in_whole_periods(Window window, double frequency) {
  const double periods = std::floor((window.end - window.begin) * frequency);
  return {{window.end - periods / frequency, window.end}, static_cast<std::size_t>(periods)};
}

/// That rule leaves the tail that noise hides, so the transient counts as half as long again.
double end_of_transient(const std::vector<Signal>& signals, Window all, std::size_t count,
                        bool periodic) {
  constexpr double margin = 1.5;
  std::size_t dropped = 0;
  for (const Signal& signal : signals) {
    const std::vector<Statistics> parts = signal.trace->parts(signal.signal, all, count);
    const double floor = negligible * signal.size;
    dropped = std::max(dropped, transient_of(parts, &Statistics::mean, floor));
    if (periodic) dropped = std::max(dropped, transient_of(parts, &Statistics::deviation, floor));
  }
  const double share = margin * static_cast<double>(dropped) / static_cast<double>(count);
  return std::lerp(all.begin, all.end, std::min(share, latest_start));
}

std::size_t terms_of(const Averaging& averaging) {
  return averaging.periods > 0 ? averaging.periods : batches;
}

/// Its standard deviation in a part of a window, as a share of its size.
double swing_of(const Signal& signal, Window window, double from, double to) {
  const Window part{std::lerp(window.begin, window.end, from),
                    std::lerp(window.begin, window.end, to)};
  return signal.size > 0 ? signal.trace->over(signal.signal, part).deviation / signal.size : 0;
}

/// As an instability does while it is still too small to matter.
bool grows_from_nothing(const Signal& signal, Window late) {
  constexpr double least_growth = 1.5;
  const double second = swing_of(signal, late, 1.0 / 3, 2.0 / 3);
  const double last = swing_of(signal, late, 2.0 / 3, 1);
  return last > negligible && last < 10 * tolerable_drift && last > least_growth * second &&
         second > least_growth * swing_of(signal, late, 0, 1.0 / 3);
}

/// Whether it swings to and fro too slowly for a tone to be found.
bool swings_slowly(const Signal& signal, const Averaging& averaging) {
  constexpr double most_error = 0.25;
  const auto means = signal.trace->means(signal.signal, averaging.window, terms_of(averaging));
  return error_of_mean(means).half_width > most_error * signal.size;
}

/// In its mean or, from period to period, in its swing.
bool still_drifts(const Signal& signal, const Averaging& averaging) {
  const auto parts = signal.trace->parts(signal.signal, averaging.window, terms_of(averaging));
  const auto drifts = [&](double Statistics::* term) {
    std::vector<double> series(parts.size());
    std::ranges::transform(parts, series.begin(), term);
    const MeanError error = error_of_mean(series);
    return error.drifts && error.half_width > tolerable_drift * signal.size;
  };
  return drifts(&Statistics::mean) || (averaging.periods > 0 && drifts(&Statistics::deviation));
}

/// Whether its mean and its swing are the same in each term, but for the drift that may be left.
bool repeats(const Signal& signal, const Averaging& averaging) {
  const auto parts = signal.trace->parts(signal.signal, averaging.window, terms_of(averaging));
  const auto holds = [&](double Statistics::* term) {
    const auto [least, most] = std::ranges::minmax(parts, {}, term);
    return most.*term - least.*term <= tolerable_drift * signal.size;
  };
  return holds(&Statistics::mean) && holds(&Statistics::deviation);
}

/// Against the term before the last, and against the one halfway through. The terms are periods, or
/// else quarters of the window, whose swings differ by chance.
bool gains_strength(const Signal& signal, const Averaging& averaging) {
  const double most_growth = averaging.periods > 0 ? 1.003 : 1.1;
  const auto parts = signal.trace->parts(signal.signal, averaging.window,
                                         averaging.periods > 0 ? averaging.periods : 4);
  const auto outgrows = [&](std::size_t back) {
    return parts.back().deviation >
           parts[parts.size() - 1 - back].deviation * std::pow(most_growth, back);
  };
  return parts.back().deviation > negligible * signal.size &&
         (outgrows(1) || outgrows(parts.size() / 2));
}

/// Whether a ripple that is too faint to count as the flow's period has lasted for some periods and
/// has not grown, as in a stable wake that was disturbed.
bool ripple_dies_away(std::span<const SignalGroup> groups, double end) {
  constexpr std::size_t fewest_ripples = 3;
  constexpr double fewest_bins_in_a_period = 16;
  const Window late{(1 - latest_start) * end, end};
  const std::vector<Signal> signals = signals_over(groups, late);
  const std::optional<Beat> beat = find_beat(signals, late);
  if (!beat || beat->frequency * fewest_bins_in_a_period * beat->signal->trace->bin_width() > 1)
    return false;
  const Averaging ripples = in_whole_periods(
      late, sharpen(*beat->signal->trace, beat->signal->signal, late, beat->frequency));
  return ripples.periods >= fewest_ripples && std::ranges::none_of(signals, [&](const Signal& one) {
           return gains_strength(one, ripples);
         });
}

}  // namespace

Averaging find_averaging(std::span<const SignalGroup> groups, double end) {
  const Window late{end / 2, end};
  const std::vector<Signal> signals = end > 0 ? signals_over(groups, late) : std::vector<Signal>{};
  if (signals.empty()) return {.shortfall = "nothing was recorded throughout its second half"};
  Window all{0, end};
  for (const Signal& signal : signals) all.begin = std::max(all.begin, signal.trace->span().begin);

  Averaging found;
  const auto is_calm = [&](const Signal& one) {
    return swing_of(one, late, 0, 1) < tolerable_drift;
  };
  if (const std::optional<Beat> beat = find_beat(signals, late)) {
    const auto frequency_in = [&](Window window) {
      return sharpen(*beat->signal->trace, beat->signal->signal, window, beat->frequency);
    };
    const Averaging whole = in_whole_periods(all, frequency_in(late));
    const Window settled{end_of_transient(signals, whole.window, whole.periods, true), end};
    if ((end - settled.begin) * beat->frequency >= 2)
      found = in_whole_periods(settled, frequency_in(settled));
    if (found.periods < fewest_periods && !std::ranges::all_of(signals, is_calm)) {
      // The margin leaves a short run too few periods, though its last ones may be all alike.
      found = {{end - fewest_periods / frequency_in(late), end}, fewest_periods};
      const auto is_settled = [&](const Signal& one) { return repeats(one, found); };
      if (whole.periods <= fewest_periods || !std::ranges::all_of(signals, is_settled)) {
        return {.shortfall = fmt::format("{} has had fewer than {} periods since it settled",
                                         *beat->signal->name, fewest_periods)};
      }
    }
  }
  if (found.periods < fewest_periods) {
    found = {};
    if (end - all.begin < fewest_bins * signals.front().trace->bin_width())
      return {.shortfall = "it has too few steps"};
    found.window = {end_of_transient(signals, all, batches, false), end};
  }
  for (const Signal& signal : signals) {
    // A drift that has been slight for so long only widens the interval.
    const bool drifts = still_drifts(signal, found) &&
                        !repeats(signal, found.periods > 0 ? found : Averaging{late});
    if (drifts || grows_from_nothing(signal, late) || swings_slowly(signal, found))
      return {.shortfall = fmt::format("{} has not settled", *signal.name)};
  }
  return found;
}

std::optional<std::string> why_unsettled(std::span<const SignalGroup> groups,
                                         const Averaging& averaging, double tolerance) {
  // A mean that is far smaller than others of its kind, as a cylinder's lift is, goes by those.
  constexpr double least_share = 0.2;
  constexpr double least_fluctuation = 10 * negligible;
  if (averaging.shortfall) return averaging.shortfall;
  bool swings = averaging.periods > 0;
  for (const Signal& signal : signals_over(groups, averaging.window)) {
    const Statistics of = averaged(*signal.trace, signal.signal, averaging, signal.offset);
    const double size =
        std::max(std::hypot(of.mean - signal.offset, of.deviation), least_share * signal.size);
    const double error = of.error.value_or(HUGE_VAL);
    if (error > tolerance * size)
      return fmt::format("{} is known only to {:.2g}%", *signal.name, 100 * error / size);
    if (gains_strength(signal, averaging))
      return fmt::format("{} swings more and more", *signal.name);
    // The mean of a mere drift is no surer than its values are.
    swings = swings || (of.deviation > least_fluctuation * signal.size && error < of.deviation / 2);
  }
  if (swings || ripple_dies_away(groups, averaging.window.end)) return std::nullopt;
  return "it is calm, but has not proved to be steady";
}

std::optional<double> find_period(std::span<const SignalGroup> groups, double end) {
  const Window late{end / 2, end};
  const std::vector<Signal> signals = signals_over(groups, late);
  const std::optional<Beat> beat = find_beat(signals, late);
  if (!beat) return std::nullopt;
  return 1 / sharpen(*beat->signal->trace, beat->signal->signal, late, beat->frequency);
}

Statistics averaged(const Trace& trace, std::size_t signal, const Averaging& averaging,
                    double offset) {
  // What the bins, the period and single precision leave, however smooth the signal is.
  constexpr double of_swing = 1e-4;
  constexpr double of_mean = 1e-7;
  const Window window = averaging.window;
  Statistics statistics = trace.over(signal, window);
  if (trace.span().begin > window.begin || trace.span().end < window.end) return statistics;
  statistics.error =
      std::hypot(error_of_mean(trace.means(signal, window, terms_of(averaging))).half_width,
                 of_swing * statistics.deviation, of_mean * (statistics.mean - offset));
  return statistics;
}

}  // namespace eddyline
