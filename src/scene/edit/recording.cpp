#include "scene/edit/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/file_names.hpp"
#include "scene/read/events.hpp"
#include "scene/read/limits.hpp"
#include "scene/read/output/picture.hpp"
#include "scene/stage.hpp"
#include "scene/yaml/layout.hpp"
#include "scene/yaml/node.hpp"
#include "scene/yaml/patch.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;

constexpr std::size_t page_size = 256;
constexpr std::size_t item_indent = 2;

/// As the reader counts them.
std::size_t count_values(const Node& node) {
  std::size_t count = 1 + (node.kind == Kind::map ? node.children.size() : 0);
  for (const Node& child : node.children) count += count_values(child);
  return count;
}

/// A live run goes on once it is steady, so its replay must too.
void drop_steady_stop(Node& time) {
  time.erase("until");
  time.erase("tolerance");
}

void drop_steady_stop_from_assignments(Node& set) {
  for (Node& assignment : set.children) {
    std::string key = lower_case(assignment.key);
    std::erase(key, ' ');
    if (key == "time") drop_steady_stop(assignment);
    if (key == "time.until" || key == "time.tolerance") assignment = null_node(assignment.key);
  }
}

/// Leaves the schedules alone, since steps land on their times.
void show_picture(Node& root, const PictureSetup& picture, const FlowSetup& flow) {
  if (root.entry("output") == nullptr) root.put(make_node(Kind::map, "output", "", {}));
  Node& output = *root.entry("output");
  Node* frames = output.entry("frames");
  if (frames == nullptr || frames->children.empty()) frames = &output.put(map_node("frames"));
  if (frames->kind == Kind::list && frames->children.size() == 1) {
    Node only = frames->children.front();  // on its own, a path reaches it without a name
    only.key = "frames";
    frames = &output.put(std::move(only));
  }
  Node& sequence = frames->kind == Kind::list ? frames->children.front() : *frames;
  for (const std::string_view key : picture_keys) sequence.erase(key);
  for (Node& entry : write_picture(picture, flow.grid, flow.scalars).children)
    sequence.put(std::move(entry));
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + '\'';
}

std::string how_to_replay(const Node& root, const Setup& setup, double time) {
  const Grid& grid = setup.flow.grid;
  std::string finer =
      fmt::format("--set 'domain.cells=[{}, {}]'", 2 * grid.x.cells(), 2 * grid.y.cells());
  if (root.entry("domain")->entry("cell_size") != nullptr) {
    finer = fmt::format("--set domain.cell_size={:.11g}", grid.smallest_width() / 2);
  }
  if (const auto step = setup.flow.time.step) {
    finer += fmt::format(" --set time.step={:.6g}", *step / 4);  // the viscous limit falls as h²
  }
  const auto sequences =
      std::ranges::count_if(setup.frames, [](const FrameSequence& one) { return !one.video; });
  const std::string frames =
      sequences > 1 ? "output.frames." + setup.frames.front().name : "output.frames";
  std::string film = "--set " + shell_word(frames + ".width=3840");
  if (time > 0 && (sequences == 0 || !setup.frames.front().schedule.every)) {
    constexpr int frames_of_a_film = 300;
    film += " --set " + shell_word(fmt::format("{}.every={:.2g}", frames, time / frames_of_a_film));
  }
  return fmt::format(
      "# A replay of what was done in the window. To run it step for step, on the same back end:\n"
      "#   eddyline run FILE\n"
      "# To replay it on a grid twice as fine, with frames in 4K:\n"
      "#   eddyline run FILE {} {}\n",
      finer, film);
}

Node possible_events(const Node& events, SceneStage stage) {
  std::vector<bool> possible(events.children.size(), true);
  for (const Cue& cue : read_cues(events, stage)) {
    const Node& item = events.children[cue.item];
    try {
      if (changes_stage(item)) {
        SceneStage next = stage;
        fold_event(item, next);
        stage = std::move(next);
      } else {
        read_passing_event(item, stage);
      }
    } catch (const InputError&) {
      possible[cue.item] = false;
    }
  }
  Node kept = make_node(events.kind, events.key, "", events.location);
  for (std::size_t n = 0; n < possible.size(); ++n) {
    if (possible[n]) kept.children.push_back(events.children[n]);
  }
  return kept;
}

}  // namespace

void Recording::add(double time, Node item) {
  if (Node* set = item.entry("set")) drop_steady_stop_from_assignments(*set);
  last_page_.push_back({time, item_lines(item, item_indent), count_values(item)});
  if (!file_names_in(item).empty()) {
    last_page_.back().item = std::make_shared<const Node>(std::move(item));
  }
  last_time_ = time;
  if (last_page_.size() == page_size) {
    pages_.push_back(std::make_shared<const std::vector<Entry>>(std::exchange(last_page_, {})));
  }
}

std::string Recording::text(const SceneStage& start, double time, const PictureSetup& picture,
                            const std::filesystem::path& folder) const {
  Node root = start.document;
  drop_steady_stop(*root.entry("time"));
  if (start.setup->has_open_end)
    root.entry("time")->put(number_node("end", start.setup->flow.time.end));
  show_picture(root, picture, start.setup->flow);
  start_stage(root, start.library);  // refuses a picture that a scene cannot have
  std::string heading = how_to_replay(root, *start.setup, time);
  const Node stop = map_node("", {number_node("t", time), text_node("stop", "true")});
  return compose(std::move(heading), std::move(root), start, time, {stop}, folder);
}

std::string Recording::text_with(const SceneStage& start, const PictureSetup& picture,
                                 const std::vector<Node>& later) const {
  Node root = start.document;
  show_picture(root, picture, start.setup->flow);
  return compose("", std::move(root), start, last_time_, later, start.library->folder());
}

std::size_t Recording::size() const {
  return pages_.size() * page_size + last_page_.size();
}

std::string Recording::compose(std::string heading, Node root, const SceneStage& start, double time,
                               const std::vector<Node>& later,
                               const std::filesystem::path& folder) const {
  const std::filesystem::path& home = start.library->folder();
  root = relocated(std::move(root), home, folder);
  std::string text = std::move(heading) + document_lines(root);
  if (size() + later.size() > 0) text += "events:\n";
  std::size_t values = count_values(root) + 2;
  const auto append = [&](const std::vector<Entry>& page) {
    for (const Entry& entry : page) {
      if (entry.time > time) return;
      text +=
          entry.item ? item_lines(relocated(*entry.item, home, folder), item_indent) : entry.lines;
      values += entry.values;
    }
  };
  for (const auto& page : pages_) append(*page);
  append(last_page_);
  for (const Node& item : later) {
    text += item_lines(item, item_indent);
    values += count_values(item);
  }
  if (text.size() > largest_scene || values > most_scene_values) {
    throw InputError(fmt::format(
        "the replay is too long to be read again: a scene may hold {} MiB and {} values",
        largest_scene >> 20, most_scene_values));
  }
  return text;
}

std::string saved_text(const Scene& opened, Node edited, const std::filesystem::path& folder) {
  const Node written = read_yaml(opened.source, {nullptr, 1, 1});
  if (const Node* events = opened.document->entry("events")) {
    edited.put(possible_events(*events, start_stage(edited, opened.library)));
  }
  edited = relocated(std::move(edited), opened.library->folder(), folder);
  // What the file never had, and would mean nothing in it.
  std::erase_if(edited.children, [&](const Node& section) {
    const std::string key = lower_case(section.key);
    if (written.entry(key) != nullptr) return false;
    if (key == "name") return section.text == opened.stem;
    return section.kind != Node::Kind::scalar && section.children.empty();
  });
  if (auto patched = patch_yaml(opened.source, edited)) return std::move(*patched);
  std::string text = document_lines(edited);
  read_yaml(text, {nullptr, 1, 1});  // refuses what is too large
  return text;
}

}  // namespace eddyline
