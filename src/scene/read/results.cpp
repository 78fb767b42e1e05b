// `results`: quantities that a scene derives from those of the summary.
//
// A path is not a name of the expression language, so each is spelt as one, letter for letter,
// before the text is parsed. Whether the run has it is for the run to say.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "expression/spelling.hpp"
#include "expression/tokens.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"
#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {
namespace {

bool is_letter_of_a_key(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter == '_';
}

/// The length of the key that the text starts with. A name of the scene may hold any letter.
std::size_t key_length(std::string_view text, const std::vector<std::string>& names) {
  std::size_t longest = std::ranges::find_if_not(text, is_letter_of_a_key) - text.begin();
  for (const std::string& name : names) {
    if (name.size() > longest && text.starts_with(name) &&
        (name.size() == text.size() || !is_letter_of_a_key(text[name.size()])))
      longest = name.size();
  }
  return longest;
}

/// Views into the text.
std::vector<std::string_view> paths_in(std::string_view text,
                                       const std::vector<std::string>& names) {
  std::vector<std::string_view> paths;
  while (!text.empty()) {
    const std::size_t first = key_length(text, {});
    std::size_t end = first;
    while (is_name(text.substr(0, first)) && text.substr(end).starts_with('.'))
      end += 1 + key_length(text.substr(end + 1), names);
    if (end > first) paths.push_back(text.substr(0, end));
    text.remove_prefix(std::max<std::size_t>(end, 1));
  }
  return paths;
}

Expression parse_respelt(const Value& entry, const Node& respelt,
                         const std::vector<std::string>& inputs) {
  try {
    return Value(respelt, entry.path(), entry.reading()).expression_of(inputs);
  } catch (const LocatedError& error) {
    std::string message = error.message();
    const std::string quoted = in_quotes(respelt.text);
    if (const std::size_t at = message.find(quoted); at != std::string::npos)
      message.replace(at, quoted.size(), in_quotes(entry.text()));
    error.location().fail(message);
  }
}

Result read_result(const Value& entry, const std::string& name,
                   const std::vector<std::string>& names) {
  Result result{.name = name};
  Node respelt = entry.node();
  std::vector<std::string> spellings;
  for (const std::string_view path : paths_in(entry.text(), names)) {
    std::string spelling(path);
    std::ranges::replace_if(spelling, std::not_fn(is_letter_of_a_key), '_');
    respelt.text.replace(path.data() - entry.text().data(), path.size(), spelling);
    if (std::ranges::count(result.inputs, path) > 0) continue;
    if (std::ranges::count(spellings, spelling) > 0 ||
        entry.reading().parameters.contains(spelling))
      entry.fail(fmt::format("cannot tell {} from another name; change one", in_quotes(path)));
    result.inputs.emplace_back(path);
    spellings.push_back(spelling);
  }
  result.value = parse_respelt(entry, respelt, spellings);
  if (result.value.depends_on(Variable::x) || result.value.depends_on(Variable::y))
    entry.fail("cannot depend on x or y; for the flow at a point, use a probe");
  return result;
}

}  // namespace

void read_results(const Value& value, Setup& setup) {
  const std::vector<Value> entries = value.entries();
  if (entries.empty()) return;
  std::vector<std::string> names = scalar_places(setup.flow);
  for (const Probe& probe : setup.flow.probes) names.push_back(probe.name);
  Names own("result", Names::Use::label);
  for (const Value& entry : entries) {
    const std::string name = own.add_key_of(entry);
    setup.results.push_back(read_result(entry, name, names));
    names.push_back(name);
  }
}

}  // namespace eddyline
