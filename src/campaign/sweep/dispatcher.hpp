// Runs cases side by side, as many as the cores and the GPUs have room for.
#pragma once

#include <cstddef>
#include <functional>
#include <future>
#include <list>
#include <string>
#include <vector>

#include "run/check/memory_budget.hpp"
#include "setup/setup.hpp"

namespace eddyline {

struct Machine {
  struct Device {
    Placement placement;  ///< Its `threads` are all that the sweep has.
    MemoryBudget memory;
  };

  std::vector<Device> devices;  ///< The CPU, or some GPUs.
  int jobs = 0;                 ///< The most cases at once on each, or 0 to choose.
};

class Dispatcher {
 public:
  /// `cases` is about how many it will get. It calls `idle` every few milliseconds while it waits.
  Dispatcher(Machine machine, std::size_t cases, std::function<void()> idle);

  /// Until a case as large as the last would start at once. Asking for the next only then leaves it
  /// to whoever is free first.
  void wait_for_room();
  /// Waits for room too. `work` runs on a thread of its own, with so many cases of about that size.
  void start(const Setup& setup, std::function<void(const Placement&)> work, int cases = 1);
  void finish();

  [[nodiscard]] int jobs_on_each() const { return jobs_; }
  /// How many cases like this one a job should step together.
  [[nodiscard]] int batch_size(const Setup& setup) const;

 private:
  struct Job {
    std::size_t device = 0;
    double share = 0;
    std::future<void> done;
  };

  /// How much of a device so many cases take up, from 0 to 1.
  [[nodiscard]] double share_of(const Setup& setup, int cases) const;
  [[nodiscard]] double load_of(std::size_t device) const;
  [[nodiscard]] std::size_t idlest_device() const;
  void wait_until(const std::function<bool()>& condition);

  Machine machine_;
  std::function<void()> idle_;
  int jobs_;
  int threads_;  // of each job
  int most_in_a_batch_;
  double last_share_ = 0;
  std::list<Job> running_;
};

struct GpuShare {
  int number = 0;  ///< In the process's own list.
  int users = 1;   ///< The processes that work on it.

  bool operator==(const GpuShare&) const = default;
};

/// How the processes of a sweep that are on one machine divide its GPUs.
/// `visible` has, for each process, the identities of the GPUs that it may use. A scheduler may
/// show each its own. Those that see the same ones take them in turn.
std::vector<GpuShare> share_of_gpus(const std::vector<std::vector<std::string>>& visible,
                                    int process);

/// Whether a flow gains from shared launches. Others wait for the host or turn loops within a step,
/// which a batch would do one after another.
bool steps_in_one_go(const Setup& setup);

}  // namespace eddyline
