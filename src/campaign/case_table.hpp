// The cases of a sweep: the keys that vary, and a row of their values for each case.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace eddyline {

struct CaseTable {
  static constexpr std::size_t most_cases = 100'000;

  std::vector<std::string> keys;
  /// Each value is YAML, as for --set. An empty one leaves the scene as it is.
  std::vector<std::vector<std::string>> rows{{}};

  /// Each of its rows with each of another's, which so varies faster. Throws InputError.
  void multiply(const CaseTable& other);
  /// One KEY=VALUE for each value of a row.
  [[nodiscard]] std::vector<std::string> overrides_of(std::size_t row) const;
};

// Both throw InputError.
/// Of `--vary KEY=VALUES`: a list whose items may be ranges, as in "-4 to 12 by 2, 15".
CaseTable read_variation(const std::string& text);
/// Of a CSV file whose header has the keys.
CaseTable read_case_file(const std::filesystem::path& path);

}  // namespace eddyline
