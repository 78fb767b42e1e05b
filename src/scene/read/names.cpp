#include "scene/read/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "expression/spelling.hpp"
#include "grid/side.hpp"

namespace eddyline {
namespace {

/// In bytes; with an extension it is still a file name on any common file system.
constexpr std::size_t longest_name = 128;

}  // namespace

bool is_printable(std::string_view text) {
  constexpr std::array<char32_t, 5> least_of_length{0x20, 0, 0xa0, 0x800, 0x10000};
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto ones = static_cast<std::size_t>(std::countl_one(lead));
    if (ones == 1 || ones > 4 || ones > text.size()) return false;
    const std::size_t length = std::max<std::size_t>(ones, 1);
    char32_t code = lead & (0x7fU >> ones);
    for (const unsigned char byte : text.substr(1, length - 1)) {
      if (std::countl_one(byte) != 1) return false;
      code = code << 6U | (byte & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    if (code < least_of_length[ones] || code == 0x7f || surrogate || code > 0x10ffff) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string item_name(const Node& list, std::size_t index) {
  if (const Node* name = list.children[index].entry("name")) return name->text;
  const std::string key = lower_case(list.key);
  if (key == "bodies") return fmt::format("body{}", index + 1);
  if (key == "zones") return fmt::format("zone{}", index + 1);
  if (key == "dye") return fmt::format("dye{}", index + 1);
  const bool is_side =
      std::ranges::any_of(all_sides, [&](Side side) { return name_of(side) == key; });
  return is_side ? fmt::format("{}{}", key, index + 1) : "";
}

std::optional<std::size_t> find_item(const Node& list, std::string_view name) {
  for (std::size_t n = 0; n < list.children.size(); ++n) {
    if (item_name(list, n) == name) return n;
  }
  return std::nullopt;
}

std::string fresh_name(const Node& list, std::string_view stem, std::size_t first) {
  for (std::size_t number = first;; ++number) {
    std::string name = fmt::format("{}{}", stem, number);
    if (!find_item(list, name)) return name;
  }
}

void pin_names(Node& list, std::size_t first) {
  for (std::size_t n = first; n < list.children.size(); ++n) {
    Node& item = list.children[n];
    const std::string name = item_name(list, n);
    if (item.kind == Node::Kind::map && item.entry("name") == nullptr && !name.empty()) {
      item.children.insert(item.children.begin(),
                           make_node(Node::Kind::scalar, "name", name, item.location));
    }
  }
}

void refuse_name(std::string_view thing, std::string_view name,
                 const std::vector<std::string_view>& known, const Location& origin) {
  std::string advice = suggestion(name, known);
  constexpr std::size_t most_listed = 20;
  if (advice.empty() && !known.empty() && known.size() <= most_listed) {
    advice = "; expected " + alternatives(known);
  }
  origin.fail(fmt::format("the scene has no {} {}{}", thing, in_quotes(name), advice));
}

std::string Names::add(const std::string& name, const Location& location) {
  if (name.find_first_not_of(' ') == std::string::npos) {
    location.fail(fmt::format("this {} needs a name", thing_));
  }
  if (name.size() > longest_name || !is_printable(name)) {
    location.fail(fmt::format("a {}'s name must be one line of UTF-8 text, of at most {} bytes",
                              thing_, longest_name));
  }
  if (use_ == Use::file &&
      (name.starts_with('.') || name.find_first_of("/\\") != std::string::npos)) {
    location.fail(fmt::format(
        "the name {} cannot serve as a file name; a {}'s may not start with '.' or hold / or \\",
        in_quotes(name), thing_));
  }
  if (!taken_.insert(name).second) {
    location.fail(fmt::format("another {} is already named {}", thing_, in_quotes(name)));
  }
  return name;
}

std::string Names::add_key_of(const Value& entry) {
  return add(entry.node().key, entry.node().key_location);
}

std::string Names::add_item_of(const Value& list, std::size_t index) {
  const Node& item = list.node().children[index];
  const Node* name = item.entry("name");
  if (name == nullptr) return add(item_name(list.node(), index), item.location);
  return add(list.child(*name, "name").text(), name->location);
}

}  // namespace eddyline
