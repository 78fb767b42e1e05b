#include "control/ensemble.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "campaign/sweep/dispatcher.hpp"
#include "run/check/memory_budget.hpp"
#include "run/check/result_warnings.hpp"
#include "run/units.hpp"
#include "simulation/memory/memory_estimate.hpp"

namespace eddyline {
namespace {

void require_room(const Setup& setup, int count, const Placement& placement) {
  require_memory(setup, placement);
  if (count == 1) return;
  const MemoryBudget available = memory_available(placement);
  const double room = placement.backend == BackendKind::cuda ? available.gpu : available.host;
  const MemoryEstimate one = estimate_memory(setup);
  const auto each =
      static_cast<double>(one.back_end + (placement.backend == BackendKind::cuda ? 0 : one.host));
  if (count * each <= room) return;
  throw ResourceError(fmt::format("{} such flows need {}, and there is room for about {:.0f}",
                                  count, format_bytes(count * each), room / each));
}

}  // namespace

/// What the threads of one piece of work have in common.
class Ensemble::Shift {
 public:
  Shift(const Poll& poll, int members) : poll_(&poll), names_members_(members > 1) {}

  /// Whether the work is to end early.
  bool is_called_off() {
    if (!is_off_ && std::this_thread::get_id() == caller_) {
      try {
        (*poll_)();
      } catch (const std::exception&) {
        note(-1);
        is_off_ = true;
      }
    }
    return is_off_;
  }
  void call_off() { is_off_ = true; }

  /// Returns whether a member's work has gone well.
  template <class Work>
  bool attempt(int member, const Work& work) {
    try {
      try {
        work();
        return true;
      } catch (const InputError& error) {
        if (!names_members_) throw;
        throw InputError(fmt::format("member {}: {}", member, error.what()));
      }
    } catch (const std::exception&) {
      note(member);
      return false;
    }
  }

  void pass_on_error() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  void note(int member) {
    const std::scoped_lock lock(mutex_);
    if (error_ && failed_ <= member) return;
    error_ = std::current_exception();
    failed_ = member;
  }

  const Poll* poll_;
  bool names_members_;
  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<bool> is_off_ = false;
  std::mutex mutex_;
  std::exception_ptr error_;
  int failed_ = 0;
};

Ensemble::Ensemble(const EnsemblePlan& plan, Poll poll)
    : poll_(std::move(poll)),
      gpu_(plan.placement.backend == BackendKind::cuda ? Gpu(plan.placement.device) : std::nullopt),
      members_(plan.overrides.size()) {
  const auto read = [&](int member) {
    return std::make_shared<const SteerableScene>(
        parse_scene(plan.text, plan.file_name, plan.overrides.at(member)));
  };
  std::shared_ptr<const SteerableScene> first;
  Shift reading(poll_,
                std::ranges::count(plan.overrides, plan.overrides.at(0)) < size() ? size() : 1);
  reading.attempt(0, [&] { first = read(0); });
  reading.pass_on_error();
  const Setup& setup = first->scene.setup;
  const auto current = select_gpu(gpu_);
  require_room(setup, size(), plan.placement);
  warnings_ = first->scene.warnings;
  for (const ResultWarning& warning : result_warnings(setup)) warnings_.push_back(warning.text);

  Placement usual = plan.placement;
  form_groups(setup, size(), usual);
  const bool shares_launches = gpu_ && size() > 1 && steps_in_one_go(setup);
  for_each_group([&](Group group, Shift& shift) {
    Placement placement = usual;
    for (int n = group.first; n < group.end && !shift.is_called_off(); ++n) {
      const bool is_made = shift.attempt(n, [&] {
        if (shares_launches && !placement.batch)
          placement.batch = make_batch(*gpu_, group.end - group.first);
        members_[n] = std::make_unique<SteeredFlow>(
            plan.overrides[n] == plan.overrides[0] ? first : read(n), placement);
      });
      if (!is_made) shift.call_off();
    }
  });
}

void Ensemble::form_groups(const Setup& setup, int count, Placement& placement) {
  constexpr int full_launch = 32;
  constexpr std::int64_t cells_for_a_thread = 16'000;
  const int cores = placement.threads > 0 ? placement.threads : default_threads();
  int members = 1;  // in a group
  threads_ = std::min(cores, count);
  if (gpu_) {
    const int unit = steps_in_one_go(setup) && count >= full_launch * cores ? full_launch : 1;
    members = unit * divide_up(count, unit * cores);
    if (steps_in_one_go(setup)) members = std::max(members, full_launch / 4);
  } else if (count < cores && setup.flow.grid.extent().count() > count * cells_for_a_thread) {
    threads_ = 1;  // a few large flows take turns with all the cores
  }
  if (threads_ > 1) placement.threads = 1;
  for (int first = 0; first < count; first += members)
    groups_.push_back({first, std::min(first + members, count)});
  threads_ = std::min(threads_, static_cast<int>(groups_.size()));
}

void Ensemble::for_each_group(const std::function<void(Group, Shift&)>& task) {
  if (has_lent_) {
    has_lent_ = loan_.use_count() > 1;
    wait_for_all_streams(gpu_);
  }
  Shift shift(poll_, size());
  std::atomic<std::size_t> taken = 0;
  const auto work = [&] {
    const auto current = select_gpu(gpu_);
    for (std::size_t n = taken++; n < groups_.size(); n = taken++) task(groups_[n], shift);
  };
  std::vector<std::future<void>> helpers;
  for (int n = 1; n < threads_; ++n) helpers.push_back(std::async(std::launch::async, work));
  work();
  for (std::future<void>& helper : helpers) {
    while (helper.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
      shift.is_called_off();
    helper.get();
  }
  shift.pass_on_error();
}

void Ensemble::for_each(const Task& task, std::span<const bool> chosen) {
  for_each_group([&](Group group, Shift& shift) {
    for (int n = group.first; n < group.end; ++n) {
      if (chosen.empty() || chosen[n]) shift.attempt(n, [&] { task(*members_[n], n); });
    }
  });
}

void Ensemble::advance(const Stride& stride, const std::function<Parameters(int)>& goals) {
  for_each_group([&](Group group, Shift& shift) {
    std::vector<int> going;
    for (int n = group.first; n < group.end; ++n) {
      if (shift.attempt(n, [&] { members_[n]->begin(stride, goals(n)); })) going.push_back(n);
    }
    while (!going.empty() && !shift.is_called_off()) {
      std::erase_if(going, [&](int n) {
        bool has_launched = false;
        shift.attempt(n, [&] { has_launched = members_[n]->launch(); });
        return !has_launched;
      });
      for (const int n : going) members_[n]->finish();
    }
    for (int n = group.first; n < group.end; ++n) shift.attempt(n, [&] { members_[n]->end(); });
  });
  for (const auto& member : members_) {
    if (!member->take_unconverged() || std::exchange(has_warned_of_solves_, true)) continue;
    warnings_.push_back(fmt::format("the pressure solve did not reach solver.tolerance by t = {:g}",
                                    member->simulation()->report().time));
  }
}

std::vector<std::string> Ensemble::take_warnings() {
  return std::exchange(warnings_, {});
}

std::shared_ptr<const void> Ensemble::lend(int number, const StateRows& rows) {
  struct Loan {
    std::shared_ptr<Simulation> simulation;
    std::shared_ptr<const void> flow;
    std::shared_ptr<const bool> token;
  };
  has_lent_ = true;
  return std::make_shared<const Loan>(Loan{members_.at(number)->simulation(), rows.owner, loan_});
}

}  // namespace eddyline
