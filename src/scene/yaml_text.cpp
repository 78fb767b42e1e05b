// From a file as it was saved to the text that the YAML parser takes.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "scene/limits.hpp"
#include "scene/yaml.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

/// What comes before a line's first key or value: blanks, and the dashes of lists.
std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t-"));
}

/// From 1, or 0 if none is.
int first_line_indented_by_tab(std::string_view text) {
  if (text.find('\t') == std::string_view::npos) return 0;
  for (int line = 1; !text.empty(); ++line) {
    if (indentation_of(take_until(text, '\n')).find('\t') != std::string_view::npos) return line;
  }
  return 0;
}

void check_length(std::string_view text, const Location& origin) {
  if (text.size() > largest_scene) {
    origin.fail(fmt::format("a scene may be at most {} MiB long", largest_scene >> 20));
  }
}

std::string with_tab_stops(std::string_view text, std::size_t width, const Location& origin) {
  std::string spaced;
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    const std::string_view indentation = indentation_of(line);
    const std::size_t start = spaced.size();
    for (const char letter : indentation) {
      const bool is_tab = letter == '\t';
      spaced.append(is_tab ? width - (spaced.size() - start) % width : 1, is_tab ? ' ' : letter);
      check_length(spaced, origin);
    }
    spaced.append(line.substr(indentation.size())) += '\n';
  }
  return spaced;
}

/// YAML forbids tabs since their width is unknown, but few files depend on it. So each usual width
/// is tried, and those that give a document must give the same one.
std::string with_spaces(std::string_view text, const Location& first_tab, const Location& origin) {
  std::optional<std::pair<std::string, Node>> found;
  std::optional<LocatedError> latest_fault;
  for (const std::size_t width : {2, 4, 8}) {
    std::string spaced;
    Node root;
    try {
      spaced = with_tab_stops(text, width, origin);
      root = parse_yaml(spaced, origin);
    } catch (const LocatedError& fault) {
      if (!latest_fault || fault.location().line > latest_fault->location().line) {
        latest_fault = fault;
      }
      continue;
    }
    if (!found) {
      found.emplace(std::move(spaced), std::move(root));
    } else if (!same(found->second, root)) {
      first_tab.fail(
          "what this scene means depends on the width of a tab; indent with spaces, not tabs");
    }
  }
  if (!found) {
    latest_fault->location().fail(latest_fault->message() +
                                  "; if the indentation is at fault, use spaces, not tabs");
  }
  return std::move(found->first);
}

}  // namespace

std::string plain_yaml(std::string_view bytes, const Location& origin) {
  check_length(bytes, origin);
  std::string text;
  try {
    text = decoded_text(bytes);
  } catch (const ShapeError& error) {
    origin.fail(error.what());
  }
  const int line = first_line_indented_by_tab(text);
  if (line == 0) return text;
  try {
    parse_yaml(text, origin);  // between brackets and before a comment, a tab is valid
    return text;
  } catch (const LocatedError&) {
    const Location first_tab = origin.on_command_line() ? origin : Location{origin.source, line, 1};
    return with_spaces(text, first_tab, origin);
  }
}

Node read_yaml(std::string_view bytes, const Location& origin) {
  return parse_yaml(plain_yaml(bytes, origin), origin);
}

}  // namespace eddyline
