// The functions of CSS that browsers know and librsvg does not: var() and light-dark().
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace eddyline {

class CssVariables {
 public:
  /// Takes in the custom properties of a sheet or a style, but for those of a dark theme.
  void declare(std::string_view css);

  /// With the values of variables, and the colours of the light theme. A variable that has several
  /// values stays as it is. Throws ShapeError, without a line, if the result is too long.
  [[nodiscard]] std::string resolved(std::string_view css, int depth = 0);

 private:
  std::map<std::string, std::optional<std::string>, std::less<>> values_;
  std::size_t work_ = 0;
};

}  // namespace eddyline
