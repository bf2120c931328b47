#pragma once

#include <memory>
#include <utility>

namespace kerntab {
namespace detail {

/// Its destructor takes some kernels out of their registry, unless they are kept.
struct hold {
  hold() = default;
  hold(const hold&) = delete;
  hold& operator=(const hold&) = delete;
  virtual ~hold() = default;

  bool is_kept = false;
};

}  // namespace detail

/// Kernels in an open registry. Dropping it removes them, and whatever they overrode is found
/// again. It may outlive the registry.
class [[nodiscard]] registration {
 public:
  registration() = default;
  explicit registration(std::unique_ptr<detail::hold> held) : held_(std::move(held)) {}

  /// Removes the kernels now.
  void reset() { held_.reset(); }

  /// Leaves the kernels in the registry for as long as it lives.
  void keep() && {
    if (held_) held_->is_kept = true;
    reset();
  }

 private:
  std::unique_ptr<detail::hold> held_;
};

}  // namespace kerntab
