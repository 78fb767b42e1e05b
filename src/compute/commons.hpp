// What never changes, costs much to make, and is the same for several flows of one back end, or
// of all batches on a GPU.
#pragma once

#include <memory>
#include <mutex>
#include <typeinfo>
#include <vector>

namespace eddyline {

/// It keeps nothing alive. Any thread may use it.
class Commons {
 public:
  /// One that fits(), if any is in use, and otherwise what make() gives.
  template <class T, class Fits, class Make>
  std::shared_ptr<const T> share(const Fits& fits, const Make& make) {
    std::unique_lock lock(mutex_);
    if (auto known = find<T>(fits)) return known;
    lock.unlock();  // so that unlike things are made side by side
    std::shared_ptr<const T> made = make();
    lock.lock();
    if (auto known = find<T>(fits)) return known;
    entries_.push_back({&typeid(T), made});
    return made;
  }

 private:
  struct Entry {
    const std::type_info* type;
    std::weak_ptr<const void> thing;
  };

  template <class T, class Fits>
  std::shared_ptr<const T> find(const Fits& fits) {
    std::erase_if(entries_, [](const Entry& entry) { return entry.thing.expired(); });
    for (const Entry& entry : entries_) {
      if (*entry.type != typeid(T)) continue;
      auto known = std::static_pointer_cast<const T>(entry.thing.lock());
      if (known && fits(*known)) return known;
    }
    return nullptr;
  }

  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace eddyline
