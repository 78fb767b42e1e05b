#include "output/encoding_queue.hpp"

#include <algorithm>
#include <utility>

namespace eddyline {
namespace {

/// Enough that a worker finds its next job ready, even if several outputs fall at one time.
constexpr std::size_t jobs_per_thread = 3;

}  // namespace

/// A solver on the CPU needs the cores itself. One on a GPU leaves them idle, and outruns a lone
/// encoder many times over.
int encoder_threads(const Placement& placement, int other_threads) {
  constexpr int most = 32;  // as many 1080p frames as the queue holds
  constexpr int solver_threads_per_encoder = 4;
  const int cores = placement.threads > 0 ? placement.threads : default_threads();
  const bool on_gpu = placement.backend == BackendKind::cuda;
  return std::clamp(on_gpu ? cores - 1 - other_threads : cores / solver_threads_per_encoder, 1,
                    most);
}

EncodingQueue::EncodingQueue(int threads) : thread_limit_(std::max(threads, 1)) {}

EncodingQueue::~EncodingQueue() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  job_queued_.notify_all();
}

void EncodingQueue::push(std::size_t bytes, std::function<void()> job) {
  std::unique_lock lock(mutex_);
  job_done_.wait(lock, [&] {
    return unfinished_ == 0 || (unfinished_ < jobs_per_thread * thread_limit_ &&
                                unfinished_bytes_ + bytes <= byte_limit);
  });
  if (failure_) std::rethrow_exception(failure_);
  if (workers_.size() <= unfinished_ && workers_.size() < thread_limit_) {
    workers_.emplace_back([this] { serve(); });
  }
  waiting_.push_back({bytes, std::move(job)});
  ++unfinished_;
  unfinished_bytes_ += bytes;
  job_queued_.notify_one();
}

void EncodingQueue::check() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void EncodingQueue::finish() {
  std::unique_lock lock(mutex_);
  job_done_.wait(lock, [&] { return unfinished_ == 0; });
  if (failure_) std::rethrow_exception(failure_);
}

void EncodingQueue::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    job_queued_.wait(lock, [&] { return closing_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    Job job = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();

    std::exception_ptr failure;
    try {
      job.work();
    } catch (...) {
      failure = std::current_exception();
    }
    job.work = nullptr;  // frees its memory before the room is offered again

    lock.lock();
    if (!failure_) failure_ = failure;
    --unfinished_;
    unfinished_bytes_ -= job.bytes;
    job_done_.notify_all();
  }
}

}  // namespace eddyline
