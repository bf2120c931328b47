#pragma once

#include <kerntab/dynamic/detail/catalogue.hpp>
#include <memory>
#include <utility>

namespace kerntab {

/// Kernels in an open registry. Dropping it removes them, and whatever they overrode is found
/// again. It may outlive the registry.
class [[nodiscard]] registration {
 public:
  registration() = default;

  registration(const std::shared_ptr<detail::catalogue>& catalogue, detail::batch kernels)
      : kernels_(std::move(kernels)) {
    catalogue->add(kernels_);
    catalogue_ = catalogue;
  }

  registration(registration&&) noexcept = default;
  registration& operator=(registration other) noexcept {
    std::swap(catalogue_, other.catalogue_);
    std::swap(kernels_, other.kernels_);
    return *this;
  }
  // NOLINTNEXTLINE(bugprone-exception-escape): without memory to delist them, kernels cannot be
  // freed safely.
  ~registration() { reset(); }

  /// Removes the kernels now.
  void reset() {
    if (const auto catalogue = catalogue_.lock()) catalogue->remove(kernels_);
    catalogue_.reset();
    kernels_.clear();
  }

  /// Leaves the kernels in the registry for as long as it lives.
  void keep() && {
    if (const auto catalogue = catalogue_.lock()) catalogue->keep(kernels_);
    catalogue_.reset();
  }

 private:
  std::weak_ptr<detail::catalogue> catalogue_;
  detail::batch kernels_;
};

}  // namespace kerntab
