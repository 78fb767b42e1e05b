#include "scene/stream.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/read/physics/turbulence.hpp"
#include "scene/read/sections.hpp"
#include "scene/yaml/yaml.hpp"
#include "setup/derived/open_flow.hpp"

namespace eddyline {
namespace {

void place_at(Node& node, const Location& location) {
  node.location = node.key_location = location;
  for (Node& child : node.children) place_at(child, location);
}

bool has_implicit_shape(const Node& node) {
  return node.entry("implicit") != nullptr ||
         std::ranges::any_of(node.children, has_implicit_shape);
}

/// The parts of the scene that say what the bodies and the fluid are, on a grid that stands in.
Node without_surroundings(const Node& root, const Location& origin) {
  Node trial = root;
  std::erase_if(trial.children, [](const Node& section) {
    constexpr auto kept =
        std::to_array<std::string_view>({"version", "parameters", "tables", "stream", "bodies",
                                         "reference", "fluid", "scalars", "heat", "turbulence"});
    return std::ranges::find(kept, lower_case(section.key)) == kept.end();
  });
  const auto drop_boundaries = [](Node& scalar) { scalar.erase("boundaries"); };
  if (Node* heat = trial.entry("heat")) drop_boundaries(*heat);
  if (Node* scalars = trial.entry("scalars"))
    std::ranges::for_each(scalars->children, drop_boundaries);

  const Node stand_in = read_yaml(
      "{domain: {x: [-1e6, 1e6], y: [-1e6, 1e6], cells: [512, 512]}, time: {end: 1e-30}, "
      "boundaries: {left: inflow, right: outflow}}",
      origin);
  for (Node section : stand_in.children) {
    place_at(section, origin);
    trial.put(std::move(section));
  }
  Node& domain = *trial.entry("domain");
  const Node none;
  const Node& given = root.entry("domain") != nullptr ? *root.entry("domain") : none;
  if (const Node* axisymmetric = given.entry("axisymmetric")) {
    domain.put(*axisymmetric);
    if (lower_case(axisymmetric->text) == "true") domain.entry("y")->children[0].text = "0";
  }
  for (const char* key : {"x", "y"}) {
    if (given.entry(key) != nullptr) domain.put(*given.entry(key));
  }
  const Node* bodies = root.entry("bodies");
  if (bodies != nullptr && has_implicit_shape(*bodies) &&
      (given.entry("x") == nullptr || given.entry("y") == nullptr)) {
    origin.fail("stream cannot find where an implicit shape lies; give domain.x and domain.y");
  }
  return trial;
}

OpenFlow open_flow_of(const FlowSetup& flow, const Stream& stream, const Location& origin) {
  if (flow.bodies.empty())
    origin.fail("stream needs a body to flow past, from which it takes the size of the domain");
  for (const Body& body : flow.bodies) {
    if (!body.inverted) continue;
    origin.fail(
        fmt::format("stream is for open flow, but {} is inverted; give 'domain' and "
                    "'boundaries' in its place",
                    in_quotes(body.name)));
  }
  OpenFlow open{flow.bodies,          stream.velocity,        flow.fluid.viscosity,
                flow.fluid.viscosity, flow.grid.axisymmetric, stream.resolution,
                flow.is_turbulent(),  flow.has_transition()};
  for (const Scalar& scalar : flow.scalars) {
    if (scalar.diffusivity > 0 && !(scalar.bodies.empty() && scalar.conductors.empty()))
      open.diffusivity = std::min(open.diffusivity, scalar.diffusivity);
  }
  return open;
}

class Supplier {
 public:
  Supplier(Node& root, ShapeLibrary& library)
      : root_(&root), origin_(root.entry("stream")->key_location) {
    const Node trial = without_surroundings(root, origin_);
    SceneReading reading{.library = &library, .is_trial = true};
    const Setup setup = read_setup(trial, reading);
    regime_ = regime_of(setup, FlowKind::past_bodies, setup.reference.velocity.value());
    flow_ = open_flow_of(setup.flow, reading.stream.value(), origin_);
    grid_ = grid_for(flow_);
    metres_ = setup.is_in_si ? " m" : "";
    const Node* domain = root.entry("domain");
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (domain == nullptr || domain->entry(key_along(axis)) == nullptr) continue;
      grid_.domain.low[axis] = setup.flow.grid[axis].low();
      grid_.domain.high[axis] = setup.flow.grid[axis].high();
    }
    grid_.fine = within_domain(grid_.fine);
  }

  Supplied supply() {
    supply_domain();
    supply_boundaries();
    supply_start();
    supply_time();
    supply_output();
    return std::move(supplied_);
  }

  [[nodiscard]] const Regime& regime() const { return regime_; }

 private:
  static const char* key_along(Axis axis) { return axis == Axis::x ? "x" : "y"; }

  [[nodiscard]] Bounds within_domain(Bounds box) const {
    for (const Axis axis : {Axis::x, Axis::y}) {
      box.low[axis] = std::max(box.low[axis], grid_.domain.low[axis]);
      box.high[axis] = std::min(box.high[axis], grid_.domain.high[axis]);
      if (box.low[axis] >= box.high[axis])
        origin_.fail(fmt::format("domain.{} does not hold the stream's bodies", key_along(axis)));
    }
    return box;
  }

  /// Null if the scene has something there that is no map, which its reader will refuse.
  Node* section(Node& holder, const char* key) const {
    if (holder.entry(key) == nullptr) holder.put(make_node(Node::Kind::null, key, "", origin_));
    Node& node = *holder.entry(key);
    if (node.kind == Node::Kind::null) {
      node.kind = Node::Kind::map;
      node.verbatim = false;
      node.text.clear();
    }
    return node.kind == Node::Kind::map ? &node : nullptr;
  }

  /// Returns whether the map lacked it.
  bool offer(Node& map, Node entry) const {
    if (map.entry(entry.key) != nullptr) return false;
    place_at(entry, origin_);
    map.put(std::move(entry));
    return true;
  }

  [[nodiscard]] double tidy(double length) const {
    constexpr int digits = 9;
    return rounded(length, decimals_for(grid_.cell_size, digits));
  }

  [[nodiscard]] Node range_node(Bounds box, Axis axis) const {
    return point_node(key_along(axis), {tidy(box.low[axis]), tidy(box.high[axis])});
  }

  [[nodiscard]] std::string describe(Bounds box) const {
    return fmt::format("x in [{:.4g}, {:.4g}]{} and y in [{:.4g}, {:.4g}]{}", tidy(box.low.x),
                       tidy(box.high.x), metres_, tidy(box.low.y), tidy(box.high.y), metres_);
  }

  void supply_domain() {
    Node* domain = section(*root_, "domain");
    if (domain == nullptr) return;
    const bool gives_x = offer(*domain, range_node(grid_.domain, Axis::x));
    const bool gives_y = offer(*domain, range_node(grid_.domain, Axis::y));
    if (gives_x && gives_y) {
      supplied_.choices.push_back(fmt::format(
          "The domain is {}, which is {:.0f} body lengths across.", describe(grid_.domain),
          (flow_.axisymmetric ? 2 : 1) * grid_.domain.size().y / grid_.body_size));
    }
    const bool has_counts = domain->entry("cells") != nullptr;
    const bool gives_size =
        !has_counts && offer(*domain, number_node("cell_size", tidy(grid_.cell_size)));
    if (gives_size) {
      supplied_.choices.push_back(
          fmt::format("Cells are {:.3g}{} wide at the bodies: {:.0f} to a body length.",
                      grid_.cell_size, metres_, grid_.body_size / grid_.cell_size));
      if (grid_.cell_size > grid_.wanted_cell_size) warn_of_coarse_cells();
    } else {
      warn_of_idle_resolution(*domain);
    }
    // A whole domain with no `refine` is meant to have equal cells.
    if (!has_counts && (gives_x || gives_y || gives_size || domain->entry("refine") != nullptr))
      supply_fine_box(*domain);
  }

  void supply_fine_box(Node& domain) {
    Node* refine = section(domain, "refine");
    if (refine == nullptr || refine->entry("x") != nullptr || refine->entry("y") != nullptr) return;
    for (const Axis axis : {Axis::x, Axis::y}) offer(*refine, range_node(grid_.fine, axis));
    const bool gives_growth = offer(*refine, number_node("growth", grid_.growth));
    supplied_.choices.push_back(fmt::format(
        "The fine cells cover {}{}.", describe(grid_.fine),
        gives_growth ? fmt::format(", and grow by {:.3g}% each outside", 100 * (grid_.growth - 1))
                     : ""));
  }

  void warn_of_coarse_cells() {
    supplied_.warnings.push_back(
        {origin_,
         fmt::format("stream has made the cells {:.2g} times as wide as this flow needs, to keep "
                     "their number in bounds, so its forces are rough; {}",
                     grid_.cell_size / grid_.wanted_cell_size,
                     flow_.resolution == Resolution::fine
                         ? "domain.cell_size overrides that"
                         : "a finer stream.resolution allows more")});
  }

  /// A run's own scene has both, and there they agree.
  void warn_of_idle_resolution(const Node& domain) {
    const Node* resolution = root_->entry("stream")->entry("resolution");
    const Node* size = domain.entry("cell_size");
    const bool is_whole = domain.entry("x")->location != origin_;
    if (resolution == nullptr || !is_whole ||
        (size != nullptr && size->text == number_node("", tidy(grid_.cell_size)).text))
      return;
    supplied_.warnings.push_back(
        {resolution->location, "stream.resolution has no effect, since 'domain' gives the cells"});
  }

  /// The stream is held on every side but those through which the wake could leave.
  void supply_boundaries() {
    Node* boundaries = section(*root_, "boundaries");
    if (boundaries == nullptr) return;
    std::vector<std::string> said;
    for (const Side side : all_sides) {
      if (flow_.axisymmetric && side == Side::bottom) continue;
      const double leaving = -inward_of(side) * flow_.velocity[normal_of(side)];
      const char* type = is_way_out(leaving, length(flow_.velocity)) ? "outflow" : "inflow";
      if (offer(*boundaries, text_node(std::string(name_of(side)), type)))
        said.push_back(fmt::format("{} {}", name_of(side), type));
    }
    if (!said.empty())
      supplied_.choices.push_back(fmt::format("The sides are: {}.", fmt::join(said, ", ")));
  }

  void supply_start() {
    Node* initial = section(*root_, "initial");
    if (initial == nullptr || initial->entry("from") != nullptr) return;
    const bool gives_u = offer(*initial, number_node("u", flow_.velocity.x));
    const bool gives_v = offer(*initial, number_node("v", flow_.velocity.y));
    if (gives_u && gives_v)
      supplied_.choices.emplace_back("The flow starts as the uniform stream.");
  }

  void supply_time() {
    Node* time = section(*root_, "time");
    if (time != nullptr && time->entry("end") == nullptr &&
        offer(*time, text_node("until", "settled")))
      supplied_.choices.emplace_back(
          "The run lasts until the flow is steady, or its means are known.");
  }

  void supply_output() {
    if (root_->entry("output") != nullptr) return;
    const int decimals = decimals_for(grid_.view.size().y, 2);
    const Bounds view =
        within_domain({rounded(grid_.view.low, decimals), rounded(grid_.view.high, decimals)});
    Node region = map_node("region", {range_node(view, Axis::x), range_node(view, Axis::y)});
    // Turbulent vorticity lies in layers that are too thin to see.
    const char* of_flow = flow_.is_turbulent ? "speed" : "vorticity";
    const char* field = root_->entry("heat") != nullptr ? "temperature" : of_flow;
    offer(*section(*root_, "output"),
          map_node("frames", {text_node("field", field), std::move(region)}));
    supplied_.choices.push_back(fmt::format("A picture of the {} is drawn at the end.", field));
  }

  Node* root_;
  Location origin_;  // of the key `stream`, where messages put all that is supplied
  Regime regime_;
  OpenFlow flow_;
  OpenFlowGrid grid_;
  std::string_view metres_;
  Supplied supplied_;
};

void supply_model(Node& root, std::string_view word) {
  const Location origin = root.entry("stream")->key_location;
  place_at(root.put(text_node("turbulence", std::string(word))), origin);
}

/// What is measured is left out, since it may count on the model or on its grid.
std::optional<std::string_view> obstacle_in(Node laminar, ShapeLibrary& library) {
  for (const char* key : {"probes", "lines", "results", "output"}) laminar.erase(key);
  SceneReading reading{.library = &library, .is_trial = true};
  return obstacle_to_model(read_setup(laminar, reading).flow);
}

/// Chooses as `auto` does, but keeps a scene laminar that the model would refuse, unless it has
/// keys that ask for one.
Supplied supply_with_model(Node& root, ShapeLibrary& library) {
  Node laminar = root;
  const bool is_asked_for = has_keys_for_model(root);
  if (is_asked_for) supply_model(laminar, "auto");
  Supplier supplier(laminar, library);
  Supplied supplied = supplier.supply();
  const Regime regime = supplier.regime();
  // A scene that leaves nothing else to choose may be that of a run, which was laminar if it
  // names no model.
  const bool needs_model = regime.is_turbulent() && (is_asked_for || !supplied.choices.empty());
  supply_model(laminar, word_for_choice(root, false));
  const auto obstacle = needs_model && !is_asked_for ? obstacle_in(laminar, library) : std::nullopt;
  if (needs_model && !obstacle) {
    supply_model(root, word_for_choice(root, true));
    supplied = Supplier(root, library).supply();
    supplied.choices.insert(supplied.choices.begin(), choice_of_model(regime));
    return supplied;
  }
  if (obstacle) {
    supplied.choices.insert(
        supplied.choices.begin(),
        fmt::format("The flow is taken as laminar, since the turbulence model cannot go with {}.",
                    *obstacle));
  }
  root = std::move(laminar);
  return supplied;
}

/// Returns whether nothing of it is left.
bool drop_placed_at(Node& node, const Location& origin) {
  const auto is_placed = [&](const Node& one) { return one.location == origin; };
  if (node.kind != Node::Kind::map)
    return is_placed(node) && std::ranges::all_of(node.children, is_placed);
  std::vector<Node> kept;
  for (Node& child : node.children) {
    if (!drop_placed_at(child, origin)) kept.push_back(std::move(child));
  }
  node.children = std::move(kept);
  return is_placed(node) && node.children.empty();
}

}  // namespace

Node without_supplied(Node root) {
  if (root.entry("stream") == nullptr) return root;
  const Location origin = root.entry("stream")->key_location;
  for (const char* key : {"domain", "boundaries", "initial", "time", "turbulence", "output"}) {
    if (Node* section = root.entry(key); section != nullptr && drop_placed_at(*section, origin))
      root.erase(key);
  }
  return root;
}

Supplied supply_for_stream(Node& root, ShapeLibrary& library) {
  if (root.entry("stream") == nullptr) return {};
  if (root.entry("turbulence") == nullptr) return supply_with_model(root, library);
  return Supplier(root, library).supply();
}

}  // namespace eddyline
