// Flows that are steered together. Threads share them out, and on a GPU those of one thread share
// their launches. One thread at a time may call it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compute/exchange.hpp"
#include "control/steered_flow.hpp"

namespace eddyline {

struct EnsemblePlan {
  std::string text;  ///< Of the scene.
  std::string file_name;
  std::vector<std::vector<std::string>> overrides;  ///< Of each member.
  Placement placement;
};

class Ensemble {
 public:
  /// It is asked often, and only on the caller's thread. What it throws ends the work in hand, at
  /// the end of a step.
  using Poll = std::function<void()>;
  using Task = std::function<void(SteeredFlow& member, int number)>;

  /// Throws InputError or ResourceError.
  Ensemble(const EnsemblePlan& plan, Poll poll);
  Ensemble(const Ensemble&) = delete;
  Ensemble& operator=(const Ensemble&) = delete;

  [[nodiscard]] int size() const { return static_cast<int>(members_.size()); }
  [[nodiscard]] SteeredFlow& operator[](int number) const { return *members_.at(number); }
  [[nodiscard]] Gpu gpu() const { return gpu_; }
  /// Those of the scenes, and what is new since this was last called.
  std::vector<std::string> take_warnings();

  /// goals(number) are a member's. One that has a fault stands, and the others go on.
  void advance(const Stride& stride, const std::function<Parameters(int)>& goals);
  /// For those that are `chosen`, or for all if that is empty. A task that throws does not keep the
  /// others from being done, and the first error is then passed on.
  void for_each(const Task& task, std::span<const bool> chosen = {});

  /// Keeps a member's state for another library. As long as any is lent, work waits for all that is
  /// queued on the GPU, since that library may be using it.
  [[nodiscard]] std::shared_ptr<const void> lend(int number, const StateRows& rows);

 private:
  struct Group {
    int first = 0;
    int end = 0;
  };
  class Shift;

  void form_groups(const Setup& setup, int count, Placement& placement);
  void for_each_group(const std::function<void(Group, Shift&)>& task);

  Poll poll_;
  Gpu gpu_;
  int threads_ = 1;
  std::vector<Group> groups_;
  std::vector<std::unique_ptr<SteeredFlow>> members_;
  std::vector<std::string> warnings_;
  bool has_warned_of_solves_ = false;
  std::shared_ptr<const bool> loan_ = std::make_shared<const bool>();  // each borrower has a copy
  bool has_lent_ = false;
};

}  // namespace eddyline
