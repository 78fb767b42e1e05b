#include "campaign/sweep/dispatcher.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <map>
#include <thread>
#include <utility>

#include "flow/stepping/step_control.hpp"
#include "geometry/moving/placement.hpp"
#include "simulation/steady/steady_search.hpp"

namespace eddyline {
namespace {

bool is_gpu(const Machine& machine) {
  return machine.devices.front().placement.backend == BackendKind::cuda;
}

/// A case on a GPU mostly waits, so a core serves two. A GPU has only so many queues.
int choose_jobs(const Machine& machine, std::size_t cases) {
  constexpr int most_on_a_gpu = 32;
  const int devices = static_cast<int>(machine.devices.size());
  const int cores = std::max(machine.devices.front().placement.threads / devices, 1);
  const int usual = is_gpu(machine) ? std::min(2 * cores, most_on_a_gpu) : cores;
  return std::clamp(divide_up(static_cast<int>(cases), devices), 1,
                    machine.jobs > 0 ? machine.jobs : usual);
}

/// Each case keeps its tables open, so this first takes all the files that the process may have.
int most_open_cases() {
  constexpr rlim_t files_of_a_case = 9;
  constexpr rlim_t enough = 1 << 16;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{std::max(limit.rlim_cur, std::min(limit.rlim_max, enough)), limit.rlim_max};
  if (setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return static_cast<int>(std::min(limit.rlim_cur, enough) / files_of_a_case);
}

int choose_batch(const Machine& machine, std::size_t cases, int jobs) {
  constexpr int most_in_a_launch = 32;
  if (!is_gpu(machine) || machine.jobs > 0) return 1;
  const int all_jobs = jobs * static_cast<int>(machine.devices.size());
  return std::clamp(
      std::min(divide_up(static_cast<int>(cases), all_jobs), most_open_cases() / all_jobs), 1,
      most_in_a_launch);
}

std::vector<int> taken_by(const std::vector<std::vector<std::string>>& visible, int process) {
  const std::vector<std::string>& own = visible[process];
  if (own.empty()) return {};
  const auto peers = static_cast<int>(std::ranges::count(visible, own));
  const auto turn = static_cast<int>(std::count(visible.begin(), visible.begin() + process, own));
  const auto gpus = static_cast<int>(own.size());
  std::vector<int> numbers;
  for (int number = turn % gpus; number < gpus; number += peers) numbers.push_back(number);
  return numbers;
}

}  // namespace

bool steps_in_one_go(const Setup& setup) {
  const FlowSetup& flow = setup.flow;
  return flow.scalars.empty() && wall_motion_of(flow.bodies) == WallMotion::at_rest &&
         setup.events.empty() && setup.dye.sources.empty() && !searches_for_steady_state(setup) &&
         !expects_implicit_steps(flow, setup.reference.velocity.value_or(0));
}

Dispatcher::Dispatcher(Machine machine, std::size_t cases, std::function<void()> idle)
    : machine_(std::move(machine)),
      idle_(std::move(idle)),
      jobs_(choose_jobs(machine_, cases)),
      threads_(std::max(machine_.devices.front().placement.threads /
                            (jobs_ * static_cast<int>(machine_.devices.size())),
                        1)),
      most_in_a_batch_(choose_batch(machine_, cases, jobs_)) {}

int Dispatcher::batch_size(const Setup& setup) const {
  constexpr std::int64_t cells_that_fill_a_launch = 250'000;
  if (most_in_a_batch_ == 1 || !steps_in_one_go(setup)) return 1;
  return static_cast<int>(std::clamp<std::int64_t>(
      cells_that_fill_a_launch / setup.flow.grid.extent().count(), 1, most_in_a_batch_));
}

double Dispatcher::share_of(const Setup& setup, int cases) const {
  constexpr double usable = 0.8;           // of the memory, since the estimate is rough
  constexpr double cells_that_fill = 8e6;  // a GPU, which then gains nothing from a second case
  const auto& [placement, memory] = machine_.devices.front();
  const MemoryBudget needed = memory_needed(setup, placement.backend);
  const auto devices = static_cast<double>(machine_.devices.size());
  double share = std::max(1.0 / jobs_, devices * cases * needed.host / (usable * memory.host));
  if (!is_gpu(machine_)) return std::min(share, 1.0);
  for (const Machine::Device& device : machine_.devices)
    share = std::max(share, cases * needed.gpu / (usable * device.memory.gpu));
  if (machine_.jobs == 0)
    share = std::max(
        share, cases * static_cast<double>(setup.flow.grid.extent().count()) / cells_that_fill);
  return std::min(share, 1.0);
}

double Dispatcher::load_of(std::size_t device) const {
  double load = 0;
  for (const Job& job : running_) load += job.device == device ? job.share : 0;
  return load;
}

std::size_t Dispatcher::idlest_device() const {
  std::size_t idlest = 0;
  for (std::size_t device = 1; device < machine_.devices.size(); ++device) {
    if (load_of(device) < load_of(idlest)) idlest = device;
  }
  return idlest;
}

void Dispatcher::wait_until(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  for (;; std::this_thread::sleep_for(1ms)) {
    running_.remove_if([](Job& job) {
      if (job.done.wait_for(0s) != std::future_status::ready) return false;
      job.done.get();
      return true;
    });
    idle_();
    if (condition()) return;
  }
}

void Dispatcher::wait_for_room() {
  constexpr double rounding = 1e-9;
  wait_until([&] { return load_of(idlest_device()) + last_share_ <= 1 + rounding; });
}

void Dispatcher::start(const Setup& setup, std::function<void(const Placement&)> work, int cases) {
  last_share_ = share_of(setup, cases);
  wait_for_room();
  const std::size_t device = idlest_device();
  Placement placement = machine_.devices[device].placement;
  // A case that crowds others out gets their cores.
  placement.threads = threads_ * std::max(static_cast<int>(last_share_ * jobs_), 1);
  running_.push_back(
      {device, last_share_, std::async(std::launch::async, std::move(work), placement)});
}

void Dispatcher::finish() {
  wait_until([&] { return running_.empty(); });
}

std::vector<GpuShare> share_of_gpus(const std::vector<std::vector<std::string>>& visible,
                                    int process) {
  std::map<std::string, int> users;
  for (int one = 0; one < std::ssize(visible); ++one) {
    for (const int number : taken_by(visible, one)) ++users[visible[one][number]];
  }
  std::vector<GpuShare> shares;
  for (const int number : taken_by(visible, process))
    shares.push_back({number, users[visible[process][number]]});
  return shares;
}

}  // namespace eddyline
