#include "scene/yaml/spans.hpp"

#include <algorithm>

namespace eddyline {
namespace {

using Kind = Node::Kind;

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

constexpr std::string_view white_space = " \t\n";
constexpr std::string_view word_ends = " \t\n,]}";

}  // namespace

YamlSpans::YamlSpans(std::string_view text) : text_(text) {
  for (std::size_t start = 0; start < text.size(); start = next_line(start)) {
    lines_.push_back(start);
  }
}

char YamlSpans::at(std::size_t offset) const {
  return offset < text_.size() ? text_[offset] : '\0';
}

std::size_t YamlSpans::first_of(std::string_view letters, std::size_t from) const {
  return std::min(text_.find_first_of(letters, from), text_.size());
}

std::size_t YamlSpans::offset_of(const Location& location) const {
  if (location.line < 1 || location.line > std::ssize(lines_)) return text_.size();
  return std::min(lines_[location.line - 1] + location.column - 1, text_.size());
}

std::size_t YamlSpans::line_start(std::size_t offset) const {
  return offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
}

std::size_t YamlSpans::next_line(std::size_t offset) const {
  return std::min(first_of("\n", offset) + 1, text_.size());
}

std::size_t YamlSpans::indentation(std::size_t offset) const {
  return column(std::min(text_.find_first_not_of(' ', line_start(offset)), text_.size()));
}

std::size_t YamlSpans::skip_blanks_and_comments(std::size_t offset) const {
  while (is_among(at(offset), " \t\n#"))
    offset = at(offset) == '#' ? next_line(offset) : offset + 1;
  return offset;
}

std::size_t YamlSpans::after_quotes(std::size_t offset) const {
  const char quote = at(offset);
  for (++offset; offset < text_.size(); ++offset) {
    if (quote == '"' ? at(offset) == '\\' : at(offset) == quote && at(offset + 1) == quote) {
      ++offset;
    } else if (at(offset) == quote) {
      return offset + 1;
    }
  }
  return text_.size();
}

std::size_t YamlSpans::after_brackets(std::size_t offset) const {
  int depth = 0;
  char last = ',';  // a quote opens a scalar only at its start
  while (offset < text_.size()) {
    const char letter = at(offset);
    if (is_among(letter, white_space)) {
      offset = skip_blanks_and_comments(offset);
      continue;
    }
    offset = is_among(letter, "\"'") && is_among(last, "[{,:") ? after_quotes(offset) : offset + 1;
    last = letter;
    if (is_among(letter, "[{")) ++depth;
    if (is_among(letter, "]}") && --depth == 0) break;
  }
  return offset;
}

std::size_t YamlSpans::after_colon(const Node& entry) const {
  const std::size_t key = offset_of(entry.key_location);
  const std::size_t end = is_among(at(key), "\"'") ? after_quotes(key) : key + entry.key.size();
  return std::min(first_of(":", end) + 1, text_.size());
}

std::size_t YamlSpans::start_of(const Node& node) const {
  if (node.kind == Kind::null) {
    const std::size_t colon = after_colon(node);
    return node.verbatim ? skip_blanks_and_comments(colon) : colon;
  }
  std::size_t offset = offset_of(node.location);
  while (is_among(at(offset), "&!"))
    offset = skip_blanks_and_comments(first_of(white_space, offset));
  return offset;
}

std::size_t YamlSpans::end_of_scalar(const Node& node) const {
  std::size_t offset = start_of(node);
  if (is_among(at(offset), "\"'")) return after_quotes(offset);
  if (is_among(at(offset), "|>")) offset = next_line(offset);
  // Folding changes the blanks between its words, and nothing else.
  for (const char letter : node.text) {
    if (is_among(letter, white_space)) continue;
    offset = std::min(text_.find_first_not_of(white_space, offset), text_.size() - 1) + 1;
  }
  return offset;
}

std::size_t YamlSpans::end_of(const Node& node) const {
  const std::size_t start = start_of(node);
  if (node.kind == Kind::null) return node.verbatim ? first_of(word_ends, start) : start;
  if (is_alias(node)) return first_of(word_ends, start);
  if (node.kind == Kind::scalar) return end_of_scalar(node);
  if (!is_block(node)) return after_brackets(start);
  for (auto child = node.children.rbegin(); child != node.children.rend(); ++child) {
    if (!is_merged(node, *child)) return end_of(*child);
  }
  return first_of("\n", start);
}

std::size_t YamlSpans::head_of(const Node& parent, const Node& child) const {
  if (parent.kind == Kind::map) return offset_of(child.key_location);
  const std::size_t start = offset_of(child.location);
  return is_block(parent) ? std::min(text_.rfind('-', start - 1), start) : start;
}

bool YamlSpans::is_block(const Node& node) const {
  return !node.children.empty() && !is_among(at(start_of(node)), "[{*");
}

bool YamlSpans::is_merged(const Node& parent, const Node& child) const {
  return offset_of(child.key_location) < offset_of(parent.location);
}

}  // namespace eddyline
