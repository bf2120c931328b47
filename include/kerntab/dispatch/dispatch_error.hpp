#pragma once

#include <initializer_list>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/support/error.hpp>
#include <string>
#include <utility>

namespace kerntab {

/// Why a run-time lookup, call or registration failed.
enum class dispatch_fault : unsigned char {
  not_found,
  ambiguous,      ///< Rows differ only in output, and none was chosen.
  wrong_operand,  ///< A count or type that the kernel does not take.
  duplicate,
  over_limit,
  empty_name,
  unknown_backend,
  bad_plugin,
};

/// A failure to register, find or call a kernel at run time. Nothing has changed when it is raised.
class dispatch_error : public error {
 public:
  dispatch_error(dispatch_fault fault, std::string cause)
      : error(std::move(cause)), fault_(fault) {}

  [[nodiscard]] dispatch_fault fault() const noexcept { return fault_; }

 private:
  dispatch_fault fault_;
};

namespace detail {

[[noreturn, gnu::cold]] inline void refuse(dispatch_fault fault,
                                           std::initializer_list<piece> cause) {
  raise_error<dispatch_error>(fault, join(cause));
}

}  // namespace detail
}  // namespace kerntab
