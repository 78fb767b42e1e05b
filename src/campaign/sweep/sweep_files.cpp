#include "campaign/sweep/sweep_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <map>
#include <ranges>
#include <set>

#include "campaign/quantities.hpp"
#include "output/html/chart.hpp"
#include "output/html/page.hpp"
#include "output/tables/csv.hpp"
#include "run/report/report.hpp"
#include "run/units.hpp"
#include "scene/read/units/units.hpp"

namespace eddyline {
namespace {

/// One with a unit is given in SI.
std::optional<double> number_in_text(std::string_view text) {
  if (const std::optional<Measure> measure = measure_in(text)) return measure->value;
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
  return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string_view status_of(const std::optional<SavedSummary>& summary) {
  return summary ? name_of(summary->status) : "pending";
}

std::vector<Headline> headlines_of_successes(const CaseSummaries& summaries) {
  std::vector<const SavedSummary*> good;
  for (const std::optional<SavedSummary>& summary : summaries) {
    if (summary && summary->succeeded()) good.push_back(&*summary);
  }
  return headlines_of(good);
}

using Columns = std::map<std::string_view, std::size_t>;

std::vector<std::optional<double>> values_in(const Columns& columns,
                                             const std::optional<SavedSummary>& summary) {
  std::vector<std::optional<double>> values(columns.size());
  if (!summary || !summary->succeeded()) return values;
  for (const auto& [path, value] : summary->numbers) {
    if (const auto column = columns.find(path); column != columns.end())
      values[column->second] = value;
  }
  return values;
}

/// It leaves out the seconds, so that it is the same however the cases were run.
std::string tabulate(const CaseTable& cases, const CaseSummaries& summaries) {
  std::set<std::string_view> seen{"wall_seconds", "stepping_seconds"};
  seen.insert(cases.keys.begin(), cases.keys.end());
  Columns columns;
  std::string text = "case,status,";
  for (const std::string& key : cases.keys) append_with_comma(text, key);
  for (const std::optional<SavedSummary>& summary : summaries) {
    if (!summary) continue;
    for (const std::string& path : std::views::keys(summary->numbers)) {
      if (!seen.insert(path).second) continue;
      columns.emplace(path, columns.size());
      append_with_comma(text, path);
    }
  }
  text += "warnings,message\n";

  for (std::size_t number = 0; number < summaries.size(); ++number) {
    const std::optional<SavedSummary>& summary = summaries[number];
    text += fmt::format("{},{},", number, status_of(summary));
    for (std::size_t key = 0; key < cases.keys.size(); ++key) {
      const std::string value = cases.text_of(number, key);
      if (const auto plain = number_in_text(value); plain && !takes_text(cases.keys[key])) {
        append_with_comma(text, *plain);
      } else {
        append_with_comma(text, value);
      }
    }
    for (const std::optional<double> value : values_in(columns, summary))
      append_with_comma(text, value);
    append_with_comma(text, summary ? fmt::format("{}", fmt::join(summary->warnings, " | ")) : "");
    append_row(text, summary ? summary->message : "");
  }
  return text;
}

/// The cases as curves: along the numeric key with the most values, one for each set of the others.
class Curves {
 public:
  Curves(const CaseTable& cases, const CaseSummaries& summaries) : summaries_(&summaries) {
    const std::optional<std::size_t> along = choose_key(cases);
    label_ = along ? cases.keys[*along] : "case";
    const std::optional<std::string> unit = along ? shared_unit(cases, *along) : "";
    if (unit != "") label_ += fmt::format(" ({})", unit.value_or("SI"));
    const auto place_of = [&](std::size_t number) {
      if (!along) return static_cast<double>(number);
      const std::string text = cases.text_of(number, *along);
      return unit && !unit->empty() ? measure_in(text).value().number
                                    : number_in_text(text).value();
    };
    for (std::size_t number = 0; number < summaries.size(); ++number) {
      if (!summaries[number] || !summaries[number]->succeeded()) continue;
      std::vector<std::string> others;
      for (std::size_t key = 0; along && key < cases.keys.size(); ++key) {
        if (key != *along) others.push_back(cases.keys[key] + " = " + cases.text_of(number, key));
      }
      const std::string name = fmt::format("{}", fmt::join(others, ", "));
      auto curve = std::ranges::find(curves_, name, &Curve::name);
      if (curve == curves_.end()) curve = curves_.insert(curve, {name, {}});
      curve->cases.emplace(place_of(number), number);
    }
    // Rows of a file that vary everything at once lie on no curves.
    if (curves_.size() > 1 &&
        std::ranges::all_of(curves_, [](const Curve& one) { return one.cases.size() == 1; })) {
      for (Curve& one : curves_ | std::views::drop(1)) curves_.front().cases.merge(one.cases);
      curves_ = {{"", curves_.front().cases}};
      joined_ = false;
    }
    joined_ = joined_ && along;
  }

  /// Against the key, or else against another quantity.
  [[nodiscard]] Chart chart(const Headline& y, const Headline* x = nullptr) const {
    Chart chart{
        .title = x ? "Polar" : y.label, .x_label = x ? x->label : label_, .y_label = y.label};
    for (const Curve& curve : curves_ | std::views::take(Chart::most_lines)) {
      ChartLine& line = chart.lines.emplace_back(ChartLine{curve.name, {{}}});
      for (const auto& [key, number] : curve.cases) {
        const SavedSummary& summary = *(*summaries_)[number];
        const auto along = x ? x->value_in(summary) : key;
        const auto value = y.value_in(summary);
        if (!along || !value) continue;
        if (joined_) line.pieces.front().push_back({*along, *value});
        line.marks.push_back({{*along, *value}, y.error_in(summary), x ? x->error_in(summary) : 0});
      }
    }
    return chart;
  }

  [[nodiscard]] Html remark() const {
    if (curves_.size() <= Chart::most_lines) return {};
    return page::note(
        fmt::format("These are the first {} of {} curves.", Chart::most_lines, curves_.size()));
  }

 private:
  struct Curve {
    std::string name;
    std::multimap<double, std::size_t> cases;
  };

  /// That of all values of a key, which may be empty; or none if they differ.
  static std::optional<std::string> shared_unit(const CaseTable& cases, std::size_t key) {
    std::set<std::string> units;
    for (std::size_t row = 0; row < cases.rows.size(); ++row)
      units.insert(measure_in(cases.text_of(row, key)).value_or(Measure{}).unit);
    return units.size() == 1 ? std::optional(*units.begin()) : std::nullopt;
  }

  static std::optional<std::size_t> choose_key(const CaseTable& cases) {
    std::optional<std::size_t> best;
    std::size_t most = 1;
    for (std::size_t key = 0; key < cases.keys.size(); ++key) {
      std::set<std::optional<double>> values;
      for (std::size_t row = 0; row < cases.rows.size(); ++row)
        values.insert(number_in_text(cases.text_of(row, key)));
      if (values.contains(std::nullopt) || values.size() <= most) continue;
      best = key;
      most = values.size();
    }
    return best;
  }

  const CaseSummaries* summaries_;
  std::string label_;
  std::vector<Curve> curves_;
  bool joined_ = true;
};

bool varies(const Headline& one, const CaseSummaries& summaries) {
  constexpr double rounding = 1e-5;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  double size = 0;
  for (const std::optional<SavedSummary>& summary : summaries) {
    const auto value = summary && summary->succeeded() ? one.value_in(*summary) : std::nullopt;
    low = std::min(low, value.value_or(low));
    high = std::max(high, value.value_or(high));
    if (value) size = std::max(size, one.magnitude_in(*summary));
  }
  return high - low > rounding * size;
}

/// The first few, and then whatever varies of a duct's flow rate and pressure drop, and the first
/// rate of a scalar at a wall.
std::vector<Headline> choose_columns(const CaseSummaries& summaries, std::size_t first) {
  const std::vector<Headline> all = headlines_of_successes(summaries);
  std::vector<Headline> chosen(
      all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(first, all.size())));
  const auto add = [&](const Headline& one) {
    if (std::ranges::find(chosen, one.path, &Headline::path) == chosen.end()) chosen.push_back(one);
  };
  for (const Headline& one : all) {
    const bool is_of_duct = one.path.starts_with("fluid.") && one.family != "pumping";
    if (is_of_duct && varies(one, summaries)) add(one);
  }
  for (const std::string_view part : {".cd_friction.mean", ".cd_pressure.mean"}) {
    const auto is_part = [&](const Headline& one) { return one.path.ends_with(part); };
    if (const auto first_body = std::ranges::find_if(all, is_part); first_body != all.end())
      add(*first_body);
  }
  const auto is_wall_rate = [](const Headline& one) {
    return one.path.starts_with("scalars.") && one.is_of_wall;
  };
  if (const auto rate = std::ranges::find_if(all, is_wall_rate); rate != all.end()) add(*rate);
  return chosen;
}

Html draw_curves(const CaseTable& cases, const CaseSummaries& summaries) {
  constexpr std::size_t most_charts = 12;
  const std::vector<Headline> headlines = headlines_of_successes(summaries);
  const Curves curves(cases, summaries);
  std::vector<Chart> charts;
  bool has_polar = false;
  for (const Headline& one : headlines) {
    if (charts.size() >= most_charts || (!one.leads && !varies(one, summaries))) continue;
    charts.push_back(curves.chart(one));
    // A body's lift follows its drag.
    if (!has_polar && &one != headlines.data() && one.path.ends_with(".cl.mean")) {
      const Headline& before = *std::prev(&one);
      has_polar = before.path.ends_with(".cd.mean");
      if (has_polar) charts.push_back(curves.chart(one, &before));
    }
  }
  return draw_charts(charts) + curves.remark();
}

Html list_cases(const CaseTable& cases, const CaseSummaries& summaries) {
  constexpr std::size_t most_rows = 500;
  constexpr std::size_t most_headlines = 4;
  const auto table = tabulate_cases(cases, summaries, most_rows, most_headlines);
  std::vector<std::string> headings = table.front();
  headings[1] = "Status";
  std::vector<page::RowGroup> rows;
  for (const auto& row : table | std::views::drop(1))
    rows.push_back({fmt::format("{:04}", rows.size()), {{row.begin() + 1, row.end()}}});
  return page::note(
             fmt::format("{} has every case and every number, and each folder in cases/ has a "
                         "report of its own.",
                         sweep_table)) +
         page::table(headings, 2, rows);
}

Html tell_outcome(const CaseSummaries& summaries) {
  constexpr std::size_t most_notices = 5;
  std::size_t succeeded = 0;
  std::size_t notices = 0;
  std::map<std::string_view, std::size_t> counts;  // of the cases that have each warning
  for (const std::optional<SavedSummary>& summary : summaries) {
    for (std::size_t n = 0; summary && n < summary->warnings.size(); ++n)
      ++counts[summary->warnings[n]];
  }
  Html html;
  for (std::size_t number = 0; number < summaries.size(); ++number) {
    if (!summaries[number]) continue;
    const SavedSummary& summary = *summaries[number];
    succeeded += summary.succeeded() ? 1 : 0;
    const auto tell = [&](page::Tone tone, const std::string& text) {
      if (notices++ < most_notices)
        html += page::notice(tone, fmt::format("Case {}: {}", number, text));
    };
    if (!summary.message.empty()) tell(page::Tone::error, summary.message);
    for (const std::string& warning : summary.warnings) {
      const std::size_t cases = std::exchange(counts[warning], 0);
      if (cases > 0)
        tell(page::Tone::warning,
             cases > 1 ? fmt::format("{} ({} cases have this.)", warning, cases) : warning);
    }
  }
  if (notices > most_notices)
    html += page::note(fmt::format("{} more are in the cases' summaries.", notices - most_notices));
  const bool all = succeeded == summaries.size();
  return Html::format("<p id='outcome'>{} {} of {} succeeded</p>\n",
                      page::badge(all ? page::Tone::good : page::Tone::warning, "sweep"), succeeded,
                      format_count(std::ssize(summaries), "case")) +
         html;
}

}  // namespace

std::vector<std::vector<std::string>> tabulate_cases(const CaseTable& cases,
                                                     const CaseSummaries& summaries,
                                                     std::size_t most_rows,
                                                     std::size_t most_headlines) {
  const std::vector<Headline> shown = choose_columns(summaries, most_headlines);
  std::vector<std::vector<std::string>> rows(1);
  rows[0] = {"Case", "status"};
  rows[0].insert(rows[0].end(), cases.keys.begin(), cases.keys.end());
  for (const Headline& one : shown) rows[0].push_back(one.label);
  for (std::size_t number = 0; number < std::min(summaries.size(), most_rows); ++number) {
    const std::optional<SavedSummary>& summary = summaries[number];
    std::vector<std::string> row{std::to_string(number), std::string(status_of(summary))};
    for (std::size_t key = 0; key < cases.keys.size(); ++key)
      row.push_back(cases.text_of(number, key));
    for (const Headline& one : shown)
      row.push_back(summary && summary->succeeded() ? one.text_in(*summary) : "");
    rows.push_back(std::move(row));
  }
  return rows;
}

void write_sweep_files(const std::filesystem::path& root, const std::string& title,
                       const CaseTable& cases, const CaseSummaries& summaries, bool are_studies) {
  write_whole(root / sweep_table, tabulate(cases, summaries));
  const Html bars = are_studies ? page::note(
                                      "Each point is that of the finest grid of a study. Its bars "
                                      "hold the errors of both the grid and the averaging.")
                                : Html();
  const Html content = page::section("curves", "Curves", bars + draw_curves(cases, summaries)) +
                       page::section("cases", "Cases", list_cases(cases, summaries));
  write_page(root, page::document(title, tell_outcome(summaries), content));
}

}  // namespace eddyline
