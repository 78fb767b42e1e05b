#include "scene/node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "expression/spelling.hpp"

namespace eddyline {

std::string Location::describe(std::string_view message) const {
  if (on_command_line()) return fmt::format("{}: {}", *source, message);
  return fmt::format("{}:{}:{}: {}", *source, line, column, message);
}

const Node* Node::entry(std::string_view keyword) const {
  const auto found = std::ranges::find_if(
      children, [&](const Node& child) { return lower_case(child.key) == keyword; });
  return found == children.end() ? nullptr : &*found;
}

Node make_node(Node::Kind kind, std::string key, std::string text, const Location& location) {
  return {.kind = kind,
          .key = std::move(key),
          .text = std::move(text),
          .key_location = location,
          .location = location};
}

}  // namespace eddyline
