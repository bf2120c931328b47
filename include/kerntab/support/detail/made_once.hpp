#pragma once

#include <atomic>
#include <mutex>

namespace kerntab::detail {

/// A `T` that is made when it is first needed, and destroyed only by `reset`. Unlike a local
/// static it can be a member, and it has no constructor to run, so a global's may use it.
template <class T>
class made_once {
 public:
  template <class... Arguments>
  [[gnu::always_inline]] const T& get(const Arguments&... arguments) {
    const T* const made = if_made();
    return made != nullptr ? *made : make(arguments...);
  }
  [[nodiscard]] const T* if_made() const { return made_.load(std::memory_order_acquire); }
  void reset() { delete made_.exchange(nullptr); }

 private:
  template <class... Arguments>
  [[gnu::cold, gnu::noinline]] const T& make(const Arguments&... arguments) {
    static std::mutex making;  // Not a member, since on Windows it has a constructor to run.
    const std::lock_guard lock(making);
    if (made_ == nullptr) made_ = new T(arguments...);
    return *made_;
  }

  std::atomic<const T*> made_{nullptr};
};

}  // namespace kerntab::detail
