#include "run/same_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "scene/edit/difference.hpp"
#include "simulation/snapshots/flow_average.hpp"
#include "statistics/running_statistics.hpp"

namespace eddyline {
namespace {

/// The dotted path of the part of a scene that differs, if any does.
using Culprit = std::optional<std::string>;

Culprit first_of(std::initializer_list<std::pair<bool, const char*>> agreements) {
  for (const auto& [agrees, key] : agreements) {
    if (!agrees) return key;
  }
  return std::nullopt;
}

Culprit differing_physics(const Setup& a, const Setup& b) {
  const auto scales = [](const Reference& of) {
    return std::tie(of.length, of.velocity, of.pressure, of.angle);
  };
  const auto dye = [](const DyeSetup& of) { return std::tie(of.refinement, of.fade); };
  const auto line = [](const Line& of) { return std::tie(of.name, of.from, of.to, of.points); };
  FlowSetup rest = b.flow;
  rest.time.end = a.flow.time.end;
  rest.time.steady_tolerance = a.flow.time.steady_tolerance;
  return first_of({{a.precision == b.precision, "solver.precision"},
                   {a.flow.turbulence == b.flow.turbulence, "turbulence"},
                   {a.flow.grid.bounds() == b.flow.grid.bounds() &&
                        a.flow.grid.extent() == b.flow.grid.extent() &&
                        a.flow.grid.axisymmetric == b.flow.grid.axisymmetric,
                    "domain"},
                   {a.flow.boundaries == b.flow.boundaries, "boundaries"},
                   {a.flow.bodies == b.flow.bodies, "bodies"},
                   {a.flow.grid == b.flow.grid, "domain"},
                   {scales(a.reference) == scales(b.reference), "reference"},
                   {a.flow.fluid == b.flow.fluid, "fluid"},
                   {a.flow.initial == b.flow.initial, "initial"},
                   {a.flow.forcing == b.flow.forcing, "forcing"},
                   {a.flow.time.cfl == b.flow.time.cfl, "time.cfl"},
                   {a.flow.time.step == b.flow.time.step, "time.step"},
                   {a.flow.solver == b.flow.solver, "solver"},
                   {a.flow.scalars == b.flow.scalars, "scalars"},
                   {a.flow.zones == b.flow.zones, "zones"},
                   {a.flow.probes == b.flow.probes, "probes"},
                   {a.results == b.results, "results"},
                   {a.dye.sources == b.dye.sources, "dye"},
                   {dye(a.dye) == dye(b.dye), "solver.dye"},
                   {std::ranges::equal(a.lines, b.lines, {}, line, line), "lines"},
                   {a.flow == rest, "the flow"}});
}

struct SameAction {
  bool operator()(const auto& /*a*/, const auto& /*of_another_kind*/) const { return false; }
  bool operator()(const Stop& /*a*/, const Stop& /*b*/) const { return true; }
  bool operator()(const Change& a, const Change& b) const {
    return !differing_physics(*a.setup, *b.setup);
  }
  bool operator()(const Drag& a, const Drag& b) const {
    return a.until == b.until && a.body == b.body && !differing_physics(*a.arrived, *b.arrived);
  }
  bool operator()(const Stir& a, const Stir& b) const {
    return std::tie(a.until, a.at, a.radius, a.velocity, a.color, a.scalars) ==
           std::tie(b.until, b.at, b.radius, b.velocity, b.color, b.scalars);
  }
};

Culprit differing_past(const Setup& a, const Setup& b, double time) {
  if (Culprit part = differing_physics(a, b)) return part;
  const auto so_far = [&](const std::vector<Event>& events) {
    return std::span(events.begin(), std::ranges::upper_bound(events, time, {}, &Event::time));
  };
  const auto same = [](const Event& one, const Event& other) {
    return one.time == other.time && std::visit(SameAction{}, one.action, other.action);
  };
  return first_of({{std::ranges::equal(so_far(a.events), so_far(b.events), same), "events"}});
}

/// Outputs may come and go, but one that goes on must fit the files that it has written.
Culprit differing_output(const Setup& a, const Setup& b) {
  const auto times = [](const Schedule& of) { return std::tie(of.every, of.from); };
  for (const FrameSequence& one : a.frames) {
    for (const FrameSequence& other : b.frames) {
      const bool same_times = times(one.schedule) == times(other.schedule);
      if (!one.video && !other.video && one.name == other.name && !same_times) {
        return "output.frames";
      }
      if (one.video && other.video && one.video->file == other.video->file &&
          !(same_times && one.video == other.video && one.picture == other.picture)) {
        return "output.video";
      }
    }
  }
  const auto files = [&](const FieldOutput& of) {
    return std::tuple(times(of.schedule), of.format, of.variables, of.coarsen);
  };
  const std::optional<AverageNeeds> sums = average_needs(a);
  const std::optional<AverageNeeds> wanted = average_needs(b);
  return first_of(
      {{!a.fields || !b.fields || files(*a.fields) == files(*b.fields), "output.fields"},
       {!sums || !wanted || sums->deviations == wanted->deviations, "output.mean_fields"},
       {!sums || !wanted || sums->pictures == wanted->pictures, "output"}});
}

bool lies_in(const std::string& path, std::string_view part) {
  return path == part || path.starts_with(fmt::format("{}.", part));
}

/// The key that was written differently, which for a part that uses a parameter may be that.
std::optional<ChangedKey> blame(const Scene& earlier, const Scene& scene, const std::string& part) {
  std::vector<ChangedKey> changes = changed_keys(*earlier.document, *scene.document);
  // The earlier run names its copies of the files, so those names differ even if the files do not.
  std::erase_if(changes, [](const ChangedKey& change) {
    return change.before && change.before->starts_with(fmt::format("{}/", inputs_folder));
  });
  const auto first_in = [&](std::string_view section) {
    return std::ranges::find_if(changes, [&](const ChangedKey& change) {
      return lies_in(change.path, section) || lies_in(std::string(section), change.path);
    });
  };
  auto found = first_in(part);
  if (found == changes.end()) found = first_in("parameters");
  if (found == changes.end()) return std::nullopt;
  return *found;
}

std::string describe(const std::optional<ChangedKey>& change, const std::string& part) {
  if (!change) return fmt::format("{} differs from that run's, or a file that it names does", part);
  const auto shown = [](const std::optional<std::string>& text) {
    return text.value_or("not given");
  };
  const std::string effect = lies_in(change->path, "parameters") ? ", which changes " + part : "";
  if (change->before == change->after) {
    return fmt::format("{} differs from that run's{}", change->path, effect);
  }
  return fmt::format("{} is {} here and was {} there{}", change->path, shown(change->after),
                     shown(change->before), effect);
}

[[noreturn]] void refuse(const Scene& earlier, const Scene& scene, const std::string& part,
                         std::string_view run, std::string_view advice) {
  const std::optional<ChangedKey> change = blame(earlier, scene, part);
  throw InputError(
      scene.locate({change ? change->path : part,
                    fmt::format("cannot resume {}: {}; {}", run, describe(change, part), advice)}));
}

}  // namespace

void require_same_run(const Scene& earlier, const Scene& scene, double time, std::string_view run) {
  constexpr std::string_view start_anew = "start a new run from its flow with initial.from";
  const auto require = [&](const Culprit& part, std::string_view advice) {
    if (part) refuse(earlier, scene, *part, run, fmt::format("{}, or {}", advice, start_anew));
  };
  const Setup& before = earlier.setup;
  const Setup& now = scene.setup;
  require(differing_past(before, now, time), "change it back");
  require(differing_output(before, now), "the files so far would not fit, so change it back");
  if (now.flow.time.end < std::min(time, before.flow.time.end)) {
    require("time.end", fmt::format("it has reached t = {:g}, so end no sooner", time));
  }
  // Until a given start has passed, a run keeps what the default window needs too.
  const bool falls_back = !now.statistics_from && before.statistics_from >= time;
  if (now.statistics_from != before.statistics_from && !falls_back &&
      WindowRule::of(now).planned_begin < time) {
    require("statistics", fmt::format("it has reached t = {:g}, so begin no sooner", time));
  }
}

void require_same_physics(const Scene& earlier, const Scene& scene, std::string_view run) {
  if (const Culprit part = differing_past(earlier.setup, scene.setup, HUGE_VAL)) {
    refuse(earlier, scene, *part, run, "choose another folder, or replace it with --overwrite");
  }
}

}  // namespace eddyline
