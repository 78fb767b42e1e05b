// Two columns of a table, as the samples of a function.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/box.hpp"
#include "grid/point.hpp"

namespace eddyline {

struct FunctionFile {
  std::vector<Point> rows;        ///< At least two, with x rising.
  PerAxis<std::string> headings;  ///< Empty if it has none.
};

/// The columns with these headings, and for one that is not named the first that is left. A heading
/// matches in any letter case, and with or without a unit in brackets. Throws ShapeError.
FunctionFile read_function(std::string_view bytes,
                           const PerAxis<std::optional<std::string>>& names);

}  // namespace eddyline
