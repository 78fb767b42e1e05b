// What never changes, costs much to make, and is the same for several flows of one back end or
// batch.
#pragma once

#include <memory>
#include <typeinfo>
#include <vector>

namespace eddyline {

/// It keeps nothing alive.
class Commons {
 public:
  /// One that fits(), if any is in use, and otherwise what make() gives.
  template <class T, class Fits, class Make>
  std::shared_ptr<const T> share(const Fits& fits, const Make& make) {
    std::erase_if(entries_, [](const Entry& entry) { return entry.thing.expired(); });
    for (const Entry& entry : entries_) {
      if (*entry.type != typeid(T)) continue;
      const auto known = std::static_pointer_cast<const T>(entry.thing.lock());
      if (fits(*known)) return known;
    }
    const std::shared_ptr<const T> made = make();
    entries_.push_back({&typeid(T), made});
    return made;
  }

 private:
  struct Entry {
    const std::type_info* type;
    std::weak_ptr<const void> thing;
  };

  std::vector<Entry> entries_;
};

}  // namespace eddyline
