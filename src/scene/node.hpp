// A scene as a tree of text, in which every node knows where it was written.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compute/errors.hpp"

namespace eddyline {

struct Location {
  std::shared_ptr<const std::string> source;  ///< A file's name, or "--set KEY=VALUE".
  int line = 0;                               ///< From 1; 0 on the command line.
  int column = 0;

  [[nodiscard]] bool on_command_line() const { return line == 0; }
  /// "file:line:column: message".
  [[nodiscard]] std::string describe(std::string_view message) const;
  [[noreturn]] void fail(std::string_view message) const { throw InputError(describe(message)); }
};

/// Aliases are expanded and merge keys merged, so each node has one parent.
struct Node {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  bool flow = false;      ///< A list or map written in brackets.
  bool quoted = false;    ///< A scalar that is not plain.
  bool verbatim = false;  ///< A scalar whose text stands at `location`, letter for letter.
  std::string key;        ///< In its parent, if that is a map.
  std::string text;       ///< Of a scalar. For a null, the comment that stands in its place.
  Location key_location;  ///< The same as `location` where there is no key.
  Location location;
  std::vector<Node> children;

  /// The entry of a map whose key is this lower-case word in any letter case, or null.
  [[nodiscard]] const Node* entry(std::string_view keyword) const;
};

/// A node of a kind, not read from any text, that messages place at `location`.
Node make_node(Node::Kind kind, std::string key, std::string text, const Location& location);

}  // namespace eddyline
