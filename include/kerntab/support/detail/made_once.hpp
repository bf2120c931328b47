#pragma once

#include <atomic>

namespace kerntab::detail {

/// A `T` that is made when it is first needed, and destroyed only by `reset`. It takes no lock and
/// has no constructor to run, so it works in any global's constructor or destructor.
template <class T>
class made_once {
 public:
  /// Threads that race may each make one, and all get the first.
  template <class... Arguments>
  const T& get(const Arguments&... arguments) {
    const T* first = made_.load(std::memory_order_acquire);
    if (first != nullptr) return *first;
    const T* const own = new T(arguments...);
    if (made_.compare_exchange_strong(first, own)) return *own;
    delete own;
    return *first;
  }

  void reset() { delete made_.exchange(nullptr); }

 private:
  std::atomic<const T*> made_{nullptr};
};

}  // namespace kerntab::detail
