// Rows of comma-separated values (RFC 4180), and a file of them that grows during a run.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "output/file.hpp"

namespace eddyline {

/// Text is quoted where it has to be, and gets an apostrophe first if it starts like a formula.
void append_field(std::string& row, std::string_view text);
/// A number gets the fewest digits that read back as the same double, whatever the locale.
void append_field(std::string& row, double number);
void append_field(std::string& row, std::int64_t number);
/// A missing number is an empty field.
void append_field(std::string& row, std::optional<double> number);

template <class... Fields>
void append_row(std::string& text, const Fields&... fields) {
  ((append_field(text, fields), text += ','), ...);
  text.back() = '\n';
}

/// Gathers rows in memory and writes many at once, so the file always ends with a whole row.
class CsvFile {
 public:
  CsvFile(const std::filesystem::path& path, std::string_view header);

  template <class... Fields>
  void add_row(const Fields&... fields) {
    append_row(pending_, fields...);
    if (pending_.size() >= batch_bytes) flush();
  }

  void flush();
  void close();

 private:
  static constexpr std::size_t batch_bytes = 1 << 16;

  GrowingFile file_;
  std::string pending_;
};

}  // namespace eddyline
