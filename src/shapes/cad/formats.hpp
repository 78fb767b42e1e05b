// The formats in which people have shapes, so that a refusal can name one and say what to do.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace eddyline {

// Each gives a sentence such as "DWG files are not read; save the drawing as DXF", or nothing.

std::optional<std::string> unread_format_by_content(std::string_view bytes);
std::optional<std::string> unread_format_by_name(std::string_view file_name);

}  // namespace eddyline
