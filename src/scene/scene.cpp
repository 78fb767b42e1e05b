#include "scene/scene.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/bundled.hpp"
#include "scene/file_names.hpp"
#include "scene/overrides.hpp"
#include "scene/read/events.hpp"
#include "scene/read/names.hpp"
#include "scene/read/physics/turbulence.hpp"
#include "scene/stage.hpp"
#include "scene/stream.hpp"
#include "scene/yaml/key_path.hpp"
#include "scene/yaml/layout.hpp"
#include "scene/yaml/node.hpp"
#include "scene/yaml/yaml.hpp"
#include "shapes/cad/formats.hpp"
#include "shapes/text.hpp"
#include "storage/file.hpp"

namespace eddyline {
namespace {

/// `holder` is the key of the map that has it, or of the list that has that map.
bool may_be_null(std::string_view holder, std::string_view key, int depth) {
  if (depth == 0)
    return !is_among(key, {"name", "description", "version", "stream", "heat", "turbulence"});
  if (holder == "mount") return is_among(key, {"x", "y", "angle"});
  if (holder == "parameters" || (holder == "scalars" && depth == 1)) return true;
  return is_among(holder, {"overlays", "set"}) ||
         is_among(key, {"bodies", "boundaries", "captions", "checkpoint", "dye", "overlays",
                        "region", "scalars"});
}

void drop_below(Node& node, const std::string& holder, int depth) {
  if (node.kind == Node::Kind::map) {
    std::erase_if(node.children, [&](const Node& entry) {
      return entry.kind == Node::Kind::null && entry.verbatim &&
             !may_be_null(holder, lower_case(entry.key), depth);
    });
  }
  for (Node& child : node.children) {
    if (child.children.empty()) continue;
    // In `set` a key is a dotted path, whose last word counts.
    const std::string key = lower_case(child.key.substr(child.key.rfind('.') + 1));
    drop_below(child, node.kind == Node::Kind::map ? key : holder, depth + 1);
  }
}

/// A key whose value is null, as scripts write None, is a key that is left out. This removes those,
/// but not where null stands for an empty section, nor in an event's `set`, where it does the
/// removing. A key with nothing at all after it stays, as a likely slip.
void drop_null_keys(Node& root) {
  drop_below(root, "", 0);
}

namespace fs = std::filesystem;

std::string read_scene_file(const std::string& path) {
  std::optional<std::string> text = read_file(path);
  if (!text) {
    throw InputError(
        fmt::format("{}: cannot read the scene: {}", path, std::generic_category().message(errno)));
  }
  if (const auto refusal = unread_format_by_content(*text)) {
    throw InputError(fmt::format("{}: {}", path, *refusal));
  }
  return std::move(*text);
}

/// Events come last, one on each line.
std::string text_as_run(Node root) {
  const Node* events = root.entry("events");
  const std::string last_lines = events != nullptr ? entry_lines(*events, 0) : "";
  root.erase("events");
  root.flow = false;  // nothing can follow a closing brace
  return write_yaml(root) + last_lines;
}

/// What out/<scene> is called. It must be a plain folder name even for a file called "...yaml".
std::string stem_of(const std::string& file_name) {
  const std::string stem = fs::path(file_name).stem().string();
  return stem.find_first_not_of('.') == std::string::npos ? "scene" : stem;
}

}  // namespace

std::string Scene::locate(const SetupError& error) const {
  for (std::size_t n = 0; n < event_items.size(); ++n) {
    if (error.key() != fmt::format("events.{}", n)) continue;
    return document->entry("events")->children[event_items[n]].location.describe(error.what());
  }
  const Node* node = document.get();
  for (const std::size_t step : follow(*document, error.key()).steps) node = &node->children[step];
  return node->key_location.describe(error.what());
}

Scene parse_scene(std::string_view text, const std::string& file_name,
                  const std::vector<std::string>& overrides,
                  std::shared_ptr<ShapeLibrary> library) {
  const Location start{std::make_shared<const std::string>(file_name), 1, 1};
  Node root = read_yaml(text, start);
  if (root.kind != Node::Kind::map) {
    root.location.fail(
        fmt::format("{}; a scene is a YAML map with at least the keys domain, fluid and time",
                    root.kind == Node::Kind::null ? "the file is empty" : "this is not a scene"));
  }
  const std::vector<std::string> files_as_written = file_names_in(root);
  for (const std::string& assignment : overrides) apply_override(root, assignment);
  drop_null_keys(root);

  Scene scene;
  scene.source = text;
  scene.stem = stem_of(file_name);
  if (root.entry("name") == nullptr) {
    const std::string name = is_printable(scene.stem) ? scene.stem : "scene";
    root.children.insert(root.children.begin(), make_node(Node::Kind::scalar, "name", name, start));
  }
  scene.library =
      library ? std::move(library) : std::make_shared<ShapeLibrary>(folder_of_scene(file_name));
  auto [choices, warnings] = supply_for_stream(root, *scene.library);
  SceneStage stage = start_stage(root, scene.library);
  scene.setup = *stage.setup;
  scene.setup.choices.insert(scene.setup.choices.begin(), choices.begin(), choices.end());
  warnings.insert(warnings.end(), stage.warnings.begin(), stage.warnings.end());
  if (const Node* events = root.entry("events")) {
    const std::vector<Cue> cues = read_cues(*events, stage);
    for (const Cue& cue : cues) scene.event_items.push_back(cue.item);
    scene.setup.events = read_events(*events, cues, std::move(stage), warnings);
  }
  Node as_run = root;
  if (Node* model = as_run.entry("turbulence");
      model != nullptr && lower_case(model->text) == "auto")
    model->text = word_for_choice(root, scene.setup.flow.is_turbulent());
  scene.inputs = gather_inputs(as_run, *scene.library, files_as_written);
  scene.yaml = text_as_run(std::move(as_run));
  for (const Warning& warning : warnings) scene.warnings.push_back(warning.text());
  scene.document = std::make_shared<const Node>(std::move(root));
  return scene;
}

Scene load_scene(const std::string& path_or_bundled_name,
                 const std::vector<std::string>& overrides) {
  return parse_scene(read_scene_text(path_or_bundled_name), path_or_bundled_name, overrides);
}

std::vector<fs::path> files_read_by(const Scene& scene, const fs::path& file) {
  std::vector<fs::path> files{file};
  for (const InputCopy& input : scene.inputs) files.push_back(input.source.path);
  return files;
}

std::string read_scene_text(const std::string& path_or_bundled_name) {
  const std::string& path = path_or_bundled_name;
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type != fs::file_type::not_found && type != fs::file_type::directory) {
    return read_scene_file(path);
  }

  std::vector<std::string_view> names;
  for (const BundledScene& bundled : bundled_scenes()) {
    if (bundled.name == path) return std::string(bundled.text);
    names.push_back(bundled.name);
  }
  if (type == fs::file_type::directory) {
    throw InputError(fmt::format("{}: this is a folder; name a scene file, such as {}", path,
                                 (fs::path(path) / "scene.yaml").string()));
  }
  std::string advice = suggestion(stem_of(path), names);
  if (advice.empty()) advice = "; 'eddyline scenes' lists the bundled ones";
  throw InputError(fmt::format("{}: no such file or bundled scene{}", path, advice));
}

}  // namespace eddyline
