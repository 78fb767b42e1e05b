#include "scene/file_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <system_error>

#include "expression/spelling.hpp"
#include "scene/read/bodies/shape_keys.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// The key of a `set` is a dotted path, of which this takes the last word off.
std::string pop_word(std::string_view& key) {
  key = key.substr(0, key.find_last_not_of(" \t") + 1);
  const std::size_t dot = key.rfind('.');
  const bool is_only = dot == std::string_view::npos;
  std::string word = lower_case(is_only ? key : key.substr(dot + 1));
  key = key.substr(0, is_only ? 0 : dot);
  return word;
}

bool names_a_table(std::string_view holder_key, std::string_view parent_key, std::string_view key) {
  const std::string path = lower_case(fmt::format(".{}.{}.{}", holder_key, parent_key, key));
  std::string_view rest = path;
  if (pop_word(rest) != "file") return false;
  pop_word(rest);
  return pop_word(rest) == "tables";
}

bool names_a_file(std::string_view parent_key, std::string_view key) {
  if (lower_case(parent_key) == "initial") return lower_case(key) == "from";
  return !key.empty() && pop_word(key) == "file" &&
         takes_a_file(pop_word(key.empty() ? parent_key : key));
}

template <class Tree, class Visit>
void visit_file_names(Tree& node, const Visit& visit, std::string_view holder_key = "") {
  for (Tree& child : node.children) {
    if (child.kind != Node::Kind::scalar) {
      visit_file_names(child, visit, node.key);
    } else if (names_a_file(node.key, child.key) ||
               names_a_table(holder_key, node.key, child.key)) {
      visit(child);
    }
  }
}

void rename(Node& scalar, const std::string& name) {
  if (name == scalar.text) return;
  scalar.text = name;
  scalar.verbatim = false;
}

/// A link to a file stays one, since it may be meant to change.
fs::path with_real_folder(const fs::path& file) {
  std::error_code error;
  const fs::path folder = fs::weakly_canonical(fs::absolute(file, error).parent_path(), error);
  return error ? file : folder / file.filename();
}

/// Names for the copies, which differ on a file system that ignores letter case too.
class CopyNames {
 public:
  explicit CopyNames(const ShapeLibrary& library) : library_(&library) {}

  [[nodiscard]] fs::path source_of(const std::string& name) const {
    if (name.starts_with(bundled_prefix)) return name;
    return with_real_folder(library_->folder() / name);
  }

  /// It is like the source's own name, unless `own` is given.
  const std::string& name_for(const fs::path& source, fs::path own = {}) {
    const auto [entry, is_new] = names_.try_emplace(source);
    if (!is_new) return entry->second;
    if (own.empty()) {
      own = source.is_relative() ? source.string().substr(bundled_prefix.size())
                                 : source.filename().string();
    }
    // File systems take 255 bytes, and ".part" marks a file that is being written.
    constexpr std::size_t longest_name = 200;
    const fs::path wanted = own.string().size() > longest_name ? "shape" : own;
    const std::string extension = wanted.extension() == ".part" ? "" : wanted.extension().string();
    std::string name = wanted.stem().string() + extension;
    for (int number = 2; name.ends_with(".part") || !taken_.insert(lower_case(name)).second;
         ++number) {
      name = fmt::format("{}-{}{}", wanted.stem().string(), number, extension);
    }
    return entry->second = name;
  }

 private:
  const ShapeLibrary* library_;
  std::map<fs::path, std::string> names_;
  std::set<std::string> taken_;
};

}  // namespace

std::vector<std::string> file_names_in(const Node& node) {
  std::vector<std::string> names;
  visit_file_names(node, [&](const Node& scalar) { names.push_back(scalar.text); });
  return names;
}

void hold_files_in(const Node& document, ShapeLibrary& library) {
  const Node* initial = document.entry("initial");
  const Node* from = initial != nullptr ? initial->entry("from") : nullptr;
  visit_file_names(
      document, [&](const Node& scalar) { library.hold_from_disk(scalar.text, &scalar == from); });
}

std::string name_from(const fs::path& folder, const fs::path& file) {
  const fs::path whole = with_real_folder(file);
  const auto shared = std::distance(folder.begin(), std::ranges::mismatch(folder, whole).in1);
  if (shared < 2) return whole.string();
  const std::string name = whole.lexically_relative(folder).string();
  return name.starts_with(bundled_prefix) ? "./" + name : name;
}

Node relocated(Node node, const fs::path& from, const fs::path& to) {
  if (from == to) return node;
  visit_file_names(node, [&](Node& scalar) {
    if (scalar.text.starts_with(bundled_prefix) || fs::path(scalar.text).is_absolute()) return;
    rename(scalar, name_from(to, from / scalar.text));
  });
  return node;
}

std::vector<InputCopy> gather_inputs(Node& document, const ShapeLibrary& library,
                                     const std::vector<std::string>& as_written) {
  CopyNames names(library);
  for (const std::string& name : as_written) {
    const fs::path source = names.source_of(name);
    std::error_code error;
    if (source.parent_path().filename() == inputs_folder && !fs::is_directory(source, error)) {
      names.name_for(source);
    }
  }
  std::vector<InputCopy> copies;
  std::map<std::string, std::string> renamed;
  visit_file_names(document, [&](Node& scalar) {
    const auto file = library.files().find(scalar.text);
    if (file == library.files().end() || !file->second.bytes) return;  // set, and at once replaced
    const auto [entry, is_new] = renamed.try_emplace(scalar.text);
    if (is_new) {
      const fs::path name =
          fs::path(inputs_folder) /
          names.name_for(names.source_of(scalar.text), file->second.is_extract ? "initial.h5" : "");
      entry->second = name.string();
      if (std::ranges::find(copies, name, &InputCopy::name) == copies.end()) {
        copies.push_back({name, file->second});
      }
    }
    rename(scalar, entry->second);
  });
  return copies;
}

}  // namespace eddyline
