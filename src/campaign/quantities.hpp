// The numbers of a summary that people most want to see plotted or converged.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/summary.hpp"

namespace eddyline {

struct Headline {
  std::string path;   ///< In the summary.
  std::string label;  ///< As in "Cd of wing".
  /// Those of one family share a unit, as drag and lift do, so a small one is judged by the rest.
  std::string family;
  /// Of a body or a scalar. If there are no such, all are.
  bool leads = false;
  bool is_of_wall = false;  ///< Of a scalar's rate: whether no fluid passes its place.

  [[nodiscard]] std::optional<double> value_in(const SavedSummary& summary) const {
    return summary.number(path);
  }
  /// Half the width of its 95% interval, or 0 if it has none.
  [[nodiscard]] double error_in(const SavedSummary& summary) const;
  /// Its value and that, or nothing.
  [[nodiscard]] std::string text_in(const SavedSummary& summary) const;
  /// That of its value, less any level that it has.
  [[nodiscard]] double magnitude_in(const SavedSummary& summary) const;
  /// The largest magnitude in its family.
  [[nodiscard]] double size_in(const SavedSummary& summary, const std::vector<Headline>& all) const;
};

/// Where a summary has the error of a number: beside a mean, and else below it, as only a study's
/// has.
std::string error_path_of(const std::string& path);

/// The coefficients, probes and fluxes that are known, and not 0, in any of some summaries.
std::vector<Headline> headlines_of(const std::vector<const SavedSummary*>& summaries);

}  // namespace eddyline
