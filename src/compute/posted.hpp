// A list that the host writes anew for each step, and that kernels read from the back end's memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "compute/jobs.hpp"
#include "compute/memory.hpp"

namespace eddyline {

/// A thread takes a word, so that a GPU fetches a list from the host in one round trip. Whole
/// values would take one for each member, and for each byte of padding.
struct CopyWords {
  using Word [[gnu::may_alias]] = std::uint32_t;

  int count;
  const Word* from;
  Word* to;

  EDDY_KERNEL void operator()(Index at) const { to[at.i] = from[at.i]; }
};

template <class T, class Backend>
class Posted {
 public:
  explicit Posted(Backend& backend) : backend_(&backend) {}

  /// No queued work may be left. The rest of the list is padded with T{}. Returns whether it has
  /// had to grow, which leaves work that was recorded with it pointing nowhere.
  bool write(std::span<const T> values) {
    const bool grows = values.size() > on_host_.span().size();
    if (grows) {
      // One that has been outgrown once is likely to be again.
      const std::size_t room = values.size() + (list_.size() > 0 ? values.size() / 4 : 0);
      on_host_ = {*backend_, room};
      list_ = {*backend_, room};
    }
    std::fill(std::ranges::copy(values, on_host_.span().begin()).out, on_host_.span().end(), T{});
    return grows;
  }

  /// Queues the copy.
  void post() { backend_->for_each(row_of(copy().count), copy()); }
  [[nodiscard]] Visit<CopyWords> posting() { return {row_of(copy().count), copy()}; }
  [[nodiscard]] CopyWords copy() {
    using Word = CopyWords::Word;
    static_assert(alignof(T) % sizeof(Word) == 0);
    return {list_.size() * static_cast<int>(sizeof(T) / sizeof(Word)),
            reinterpret_cast<const Word*>(on_host_.data()), reinterpret_cast<Word*>(list_.data())};
  }

  [[nodiscard]] const Array<T, Backend>& list() const { return list_; }

 private:
  Backend* backend_;
  Pinned<T, Backend> on_host_;
  Array<T, Backend> list_;
};

}  // namespace eddyline
