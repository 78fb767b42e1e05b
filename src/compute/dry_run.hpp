// A back end that computes nothing, and only counts the memory that it is asked for.
#pragma once

#include <cstddef>
#include <functional>

#include "compute/cpu/cpu.hpp"

namespace eddyline {

class DryRun {
 public:
  static constexpr BackendKind kind = BackendKind::cpu;
  static constexpr std::size_t sure_scratch_bytes = Cpu::sure_scratch_bytes;
  using Graph = std::function<void()>;

  /// What has been allocated and not freed.
  [[nodiscard]] std::size_t held_bytes() const { return held_bytes_; }

  /// Nothing may be read or written there.
  Allocation allocate(std::size_t bytes) {
    held_bytes_ += bytes;
    return {this, [this, bytes](void* /*memory*/) { held_bytes_ -= bytes; }};
  }
  PitchedAllocation allocate_rows(std::size_t row_bytes, std::size_t rows) {
    const std::size_t pitch = Cpu::pitch_for(row_bytes);
    return {allocate(Cpu::page_bytes + pitch * rows), pitch};
  }
  /// The host uses this, so it is real. It is small, and not counted.
  static Allocation allocate_pinned(std::size_t bytes) { return Cpu::allocate(bytes); }

  [[nodiscard]] Commons& commons() { return commons_; }
  static void copy_rows(const RowCopy& /*copy*/) {}
  static void synchronize() {}
  static std::size_t most_scratch_bytes() { return sure_scratch_bytes; }
  static Graph record(const std::function<void()>& /*work*/) {
    return [] {};
  }
  static void side_by_side(std::initializer_list<std::function<void()>> /*jobs*/) {}
  static void repeat_while(const auto&... /*unused*/) {}
  static void for_each(const auto&... /*unused*/) {}
  static void reduce(const auto&... /*unused*/) {}
  static void at_once(const auto&... /*unused*/) {}
  static void in_lockstep(const auto&... /*unused*/) {}
  static void for_each_tile(const auto&... /*unused*/) {}
  static void in_one_team(const auto&... /*unused*/) {}
  static void for_each_team(Teams /*teams*/, const auto& /*kernel*/) {}
  static void multiply(const auto&... /*unused*/) {}

 private:
  std::size_t held_bytes_ = 0;
  Commons commons_;
};

}  // namespace eddyline
