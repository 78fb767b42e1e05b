#include "campaign/convergence/convergence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <system_error>

#include "campaign/campaign_folder.hpp"
#include "campaign/convergence/convergence_files.hpp"
#include "expression/spelling.hpp"
#include "flow/spectral/periodic_box.hpp"
#include "output/layout.hpp"
#include "run/check/memory_budget.hpp"
#include "run/check/resolution.hpp"
#include "run/resuming.hpp"
#include "scene/overrides.hpp"
#include "scene/read/bodies/shape_library.hpp"
#include "scene/yaml/layout.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using End = ConvergenceStudy::End;

/// Those that the user names lead, in place of the usual ones.
std::vector<Headline> quantities_of(const SavedSummary& summary,
                                    const std::vector<std::string>& judged) {
  std::vector<Headline> all = headlines_of(std::vector{&summary});
  if (judged.empty()) return all;
  for (Headline& one : all) one.leads = false;
  for (const std::string& given : std::views::reverse(judged)) {
    const std::string path = summary.number(given) ? given : given + ".mean";
    if (!summary.number(path)) {
      const auto paths = std::views::keys(summary.numbers);
      throw InputError(fmt::format("--of {}: the summary has no such number{}", given,
                                   suggestion(path, {paths.begin(), paths.end()})));
    }
    const auto known = std::ranges::find(all, path, &Headline::path);
    const Headline one{path, known == all.end() ? path : known->label, path, true};
    if (known != all.end()) all.erase(known);
    all.insert(all.begin(), one);
  }
  return all;
}

/// None if the folder has no scene that can be read, as when its run never began.
std::optional<FlowSetup> recorded_flow(const fs::path& folder) {
  try {
    return load_scene(folder / layout::scene, {"initial.from=null"}).setup.flow;  // which is large
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class Refiner {
 public:
  Refiner(const ConvergencePlan& plan, const Placement& placement, ConvergenceObserver& observer)
      : plan_(&plan),
        placement_(placement),
        observer_(&observer),
        text_(plan.scene_text ? *plan.scene_text : read_scene_text(plan.scene_name)),
        overrides_(plan.overrides) {
    overrides_.insert(overrides_.begin(), "statistics={from: auto}");
    const auto read_first = [&] {
      first_ = parse_scene(text_, plan.scene_name, overrides_,
                           plan.files ? plan.files->copy_of_files() : nullptr);
    };
    read_first();
    if (first_.setup.settling_tolerance &&
        first_.document->entry("time")->entry("tolerance") == nullptr) {
      // Extrapolation magnifies what averaging leaves of the small differences between grids.
      overrides_.insert(overrides_.end(), {"time.until=settled", "time.tolerance=0.001"});
      read_first();
    }
    // What the grids that are certain to come cannot do is told before any has run.
    require_memory(scene_of(plan.grids - 1, false).setup, placement);
    study_.title = first_.setup.name;
  }

  ConvergenceStudy run(const Destination& destination) {
    if (destination.resume && destination.folder) require_fit(*destination.folder);
    const ResultsFolder folder =
        claim_campaign(destination, first_.stem + "-converge", {convergence_data, convergence_plot},
                       files_read_by(first_, plan_->scene_name));
    study_.root = folder.path();
    bool goes_on = true;
    while (goes_on) {
      goes_on = add_grid() && wants_more();
      ConvergenceStudy told = study_;
      told.goes_on = goes_on;
      tell_of_doubts(told);
      write_convergence_files(told);
    }
    tell_of_doubts(study_);
    return study_;
  }

 private:
  [[nodiscard]] Scene scene_of(double level, bool from_the_last) const {
    if (level == 0) return first_;
    std::vector<std::string> all = overrides_;
    for (std::string& one : refined_by(first_, std::pow(plan_->ratio, level)))
      all.push_back(std::move(one));
    if (from_the_last) {
      const fs::path last =
          fs::absolute(case_folder(study_.root, static_cast<std::size_t>(std::ceil(level)) - 1));
      all.push_back(fmt::format("initial={{from: {}}}", scalar_text(last.string())));
      const std::optional<Noise>& noise = first_.setup.flow.initial.noise;
      if (noise && noise->amplitude == 0) all.emplace_back("initial.noise.amplitude=0");
    }
    const auto parse = [&] {
      return parse_scene(text_, plan_->scene_name, all, first_.library->copy_of_files());
    };
    Scene scene = parse();
    if (is_spectral(scene.setup) == is_spectral(first_.setup)) return scene;
    // All grids must have one method.
    const auto [nx, ny] = scene.setup.flow.grid.extent();
    if (is_spectral(first_.setup)) {
      all.emplace_back("domain.cell_size=null");
      all.push_back(
          fmt::format("domain.cells=[{}, {}]", next_fast_length(nx), next_fast_length(ny)));
    } else {
      all.emplace_back("solver.advection=blended");
    }
    return parse();
  }

  /// Throws InputError if the folder holds a study of another scene, or with another ratio. It
  /// comes before the folder is claimed, since the study's own files are then written anew.
  void require_fit(const fs::path& root) const {
    ResultsFolder::require_kind(root, convergence_data);
    checkpoint_to_resume(case_folder(root, 0), first_, [](const std::string& /*warning*/) {});
    std::error_code missing;
    for (int level = 1; fs::exists(case_folder(root, level), missing); ++level) {
      if (checkpoints_in(case_folder(root, level)).empty())
        require_unfinished(case_folder(root, level));
      const std::optional<FlowSetup> before = recorded_flow(case_folder(root, level));
      if (!before) continue;
      const FlowSetup now = scene_of(level, false).setup.flow;
      if (before->grid == now.grid && before->time.step == now.time.step) continue;
      throw InputError(fmt::format(
          "'{}' holds a study with another --ratio than {:g}; give the same one, choose another "
          "folder, or replace it with --overwrite",
          root.string(), plan_->ratio));
    }
  }

  /// Returns whether it succeeded.
  bool add_grid() {
    const int level = static_cast<int>(study_.grids.size());
    Scene scene = scene_of(level, is_stationary_ && !plan_->fresh);
    if (const auto shortage =
            memory_shortage(scene.setup, memory_needed(scene.setup, placement_.backend),
                            memory_available(placement_))) {
      return give_up(End::no_memory,
                     "the target is not met, and the next grid is too large: " + *shortage);
    }
    if (level >= 2 && !first_.setup.flow.bodies.empty()) {
      Scene between = scene_of(level_after(level - 2), is_stationary_ && !plan_->fresh);
      study_.between =
          run_grid(between, case_folder(study_.root, fmt::format("{:04}-check", level)));
      if (study_.end != End::done) return false;
    }
    const GridRun& grid =
        study_.grids.emplace_back(run_grid(scene, case_folder(study_.root, level)));
    if (study_.end != End::done) return false;
    if (level == 0) judge_first(grid.summary);
    if (level >= 2) estimate();
    return true;
  }

  /// About halfway to the next, where the two grids have the fewest lines in common.
  [[nodiscard]] double level_after(int level) const {
    const Extent coarse = scene_of(level, false).setup.flow.grid.extent();
    const auto shared_lines = [&](double share) {
      const Extent cells = scene_of(level + share, false).setup.flow.grid.extent();
      return std::gcd(cells.nx, coarse.nx) + std::gcd(cells.ny, coarse.ny);
    };
    return level + std::ranges::min({0.5, 0.55, 0.45, 0.6, 0.4, 0.65, 0.35}, {}, shared_lines);
  }

  GridRun run_grid(Scene& scene, const fs::path& folder) {
    const Extent cells = scene.setup.flow.grid.extent();
    observer_->began(study_, cells);
    const auto count = [](Extent extent) { return static_cast<double>(extent.count()); };
    GridRun grid{cells, std::sqrt(count(first_.setup.flow.grid.extent()) / count(cells)),
                 run_case(scene, folder, placement_, *observer_)};
    observer_->ended(grid);
    if (!grid.summary.succeeded()) study_.end = End::run_stopped;
    return grid;
  }

  /// A flow that is still developing is another flow if it starts from its own end.
  void judge_first(const SavedSummary& summary) {
    quantities_of(summary, plan_->judged);
    const bool has_settled = summary.status == RunStatus::steady || summary.number("fluid.u.error");
    const bool has_window = has_settled || first_.setup.statistics_from;
    is_stationary_ = first_.setup.events.empty() && has_window;
    if (has_window || first_.setup.settling_tolerance) return;  // whose runs say so themselves
    overrides_.push_back(fmt::format("statistics.from={}", SetupSequence(first_.setup).end / 2));
    study_.warnings.emplace_back(
        "the flow does not settle by time.end, so each grid starts afresh, and the means are over "
        "the second half of its run");
  }

  void estimate() {
    const SavedSummary& finest = study_.grids.back().summary;
    // What the pressure solves and the watch for a steady state leave, as a share of a number.
    const FlowSetup& flow = first_.setup.flow;
    const double rounding = std::max(flow.solver.tolerance, flow.time.steady_tolerance.value_or(0));
    const std::vector<Headline> all = quantities_of(finest, plan_->judged);
    study_.numbers.clear();
    for (const Headline& quantity : all) {
      ConvergedNumber number{.quantity = quantity, .size = quantity.size_in(finest, all)};
      const auto value_on = [&](const GridRun& grid) -> std::optional<GridValue> {
        const std::optional<double> value = quantity.value_in(grid.summary);
        if (!value) return std::nullopt;
        return GridValue{grid.cell_size, *value,
                         quantity.error_in(grid.summary) + rounding * number.size};
      };
      for (const GridRun& grid : study_.grids) {
        const std::optional<GridValue> value = value_on(grid);
        value ? number.values.push_back(*value) : number.values.clear();
      }
      if (number.values.size() < 3) continue;
      const std::optional<GridValue> between =
          study_.between ? value_on(*study_.between) : std::nullopt;
      number.estimate = between ? extrapolate(number.values, *between) : extrapolate(number.values);
      estimates_[quantity.path].push_back(number.estimate);
      study_.numbers.push_back(std::move(number));
    }
  }

  bool wants_more() {
    if (std::ssize(study_.grids) < plan_->grids) return true;
    if (!plan_->target) return false;
    bool met = true;
    for (const ConvergedNumber& number : study_.numbers) {
      if (!number.quantity.leads) continue;
      const double allowed = *plan_->target * number.size;
      const bool is_known =
          number.estimate.uncertainty <= allowed && number.estimate.kind != Convergence::diverging;
      met = met && is_known;
      if (number.values.back().noise < allowed) {
        if (is_known || !has_stalled(estimates_[number.quantity.path], plan_->ratio)) continue;
        return give_up(
            End::not_converging,
            fmt::format("{} does not converge, so no more grids are tried. It may be singular, as "
                        "at a sharp corner, or the flow chaotic; or start from a finer grid",
                        number.quantity.label));
      }
      return give_up(
          End::too_noisy,
          fmt::format("no finer grid can meet the target, since averaging and the tolerances leave "
                      "{} uncertain by {:.2g}%; give a later time.end, or tighter tolerances",
                      number.quantity.label, 100 * number.values.back().noise / number.size));
    }
    return !met;
  }

  bool give_up(End end, std::string why) {
    study_.end = end;
    study_.warnings.push_back(std::move(why));
    return false;
  }

  /// Each only once, at the finest grid that gave it. That coarser ones are too coarse is no news.
  static void tell_of_grids(ConvergenceStudy& study) {
    std::set<std::string_view> told;
    for (const GridRun& grid : std::views::reverse(study.grids)) {
      for (const std::string& warning : std::views::reverse(grid.summary.warnings)) {
        const bool is_first = &grid == study.grids.data();
        if (is_first && warning.starts_with(shortfall_warning)) continue;  // judge_first tells
        if (&grid != &study.grids.back() && warning.starts_with(coarse_grid_warning)) continue;
        if (!told.insert(warning).second) continue;
        study.warnings.insert(
            study.warnings.begin(),
            fmt::format("on {} x {} cells: {}", grid.cells.nx, grid.cells.ny, warning));
      }
    }
  }

  static void tell_of_doubts(ConvergenceStudy& study) {
    tell_of_grids(study);
    constexpr std::size_t most_named = 6;
    std::vector<std::string> labels;
    for (const ConvergedNumber& number : study.numbers) {
      const Convergence kind = number.estimate.kind;
      if (kind != Convergence::asymptotic && kind != Convergence::unchanged)
        labels.push_back(number.quantity.label);
    }
    if (study.grids.size() >= 3 && study.end == End::done && study.numbers.empty())
      study.warnings.emplace_back(
          "the scene has no body, probe or flux to judge; add one, or name a number with --of");
    if (labels.empty()) return;
    study.warnings.push_back(fmt::format(
        "the grids are not yet in the asymptotic range for {}{}. Those uncertainties have a safety "
        "factor of 3 and are rough; another grid would tell more",
        fmt::join(labels | std::views::take(most_named), ", "),
        labels.size() > most_named ? " and others" : ""));
  }

  const ConvergencePlan* plan_;
  Placement placement_;
  ConvergenceObserver* observer_;
  std::string text_;
  std::vector<std::string> overrides_;
  Scene first_;
  bool is_stationary_ = false;
  std::map<std::string, std::vector<Extrapolation>> estimates_;  // of each number, grid by grid
  ConvergenceStudy study_;
};

}  // namespace

ConvergenceStudy run_convergence(const ConvergencePlan& plan, const Destination& destination,
                                 const Placement& placement, ConvergenceObserver& observer) {
  return Refiner(plan, placement, observer).run(destination);
}

}  // namespace eddyline
