#include "live/mailbox.hpp"

#include <chrono>
#include <utility>

namespace eddyline {
namespace {

/// Beyond this many that nobody has taken, the oldest go.
constexpr std::size_t most_notices = 256;

}  // namespace

void Mailbox::send(Command command) {
  const std::scoped_lock lock(mutex_);
  commands_.push({std::move(command), ++commands_sent_});
  arrived_ = true;
  arrival_.notify_one();
}

std::uint64_t Mailbox::commands_sent() const {
  const std::scoped_lock lock(mutex_);
  return commands_sent_;
}

LiveStatus Mailbox::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

std::vector<Notice> Mailbox::take_notices() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(notices_, {});
}

void Mailbox::order_picture(const PictureOrder& order) {
  const std::scoped_lock lock(mutex_);
  if (painting_ || picture_ || order_ == order) return;
  order_ = order;
  arrived_ = true;
  arrival_.notify_one();
}

bool Mailbox::withdraw_order() {
  const std::scoped_lock lock(mutex_);
  if (painting_ || picture_) return false;
  order_.reset();
  return true;
}

std::optional<Picture> Mailbox::take_picture() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(picture_, std::nullopt);
}

void Mailbox::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  arrival_.notify_one();
}

bool Mailbox::collect(CommandQueue& backlog) {
  const std::scoped_lock lock(mutex_);
  for (CommandQueue::Entry& entry : commands_.take()) backlog.push(std::move(entry));
  arrived_ = false;
  return !closed_;
}

void Mailbox::wait(double seconds) {
  std::unique_lock lock(mutex_);
  arrival_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [&] { return arrived_ || closed_; });
}

std::optional<PictureOrder> Mailbox::claim_order(
    const std::function<bool(const PictureOrder&)>& wanted) {
  const std::scoped_lock lock(mutex_);
  if (!order_ || !wanted(*order_)) return std::nullopt;
  painting_ = true;
  return order_;
}

void Mailbox::deliver(std::optional<Picture> picture) {
  {
    const std::scoped_lock lock(mutex_);
    painting_ = false;
    if (picture) order_.reset();
    picture_ = std::move(picture);
  }
  if (wake_) wake_();
}

void Mailbox::publish(LiveStatus status, std::vector<Notice> notices) {
  bool news = !notices.empty();
  {
    const std::scoped_lock lock(mutex_);
    news = news || status.activity != status_.activity ||
           status.commands_done != status_.commands_done || status.file_error != status_.file_error;
    std::swap(status_, status);  // the old one is freed outside the lock
    for (Notice& notice : notices) keep(std::move(notice));
  }
  if (news && wake_) wake_();
}

void Mailbox::notify(Notice notice) {
  {
    const std::scoped_lock lock(mutex_);
    keep(std::move(notice));
  }
  if (wake_) wake_();
}

void Mailbox::keep(Notice notice) {
  if (notices_.size() == most_notices) notices_.erase(notices_.begin());
  notices_.push_back(std::move(notice));
}

}  // namespace eddyline
