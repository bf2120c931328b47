#pragma once

#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/dynamic/box.hpp>
#include <optional>
#include <string>
#include <utility>

namespace kerntab {

/// What the `try_` calls give in place of a `dispatch_error`: a value, or why there is none.
struct [[nodiscard]] dispatch_result {
  box value{};
  std::optional<dispatch_fault> fault{};
  std::string message{};

  explicit operator bool() const { return !fault; }
};

namespace detail {

[[gnu::cold]] inline dispatch_result wrong_operand(std::initializer_list<piece> cause) {
  return {{}, dispatch_fault::wrong_operand, join(cause)};
}

[[noreturn, gnu::cold]] inline void raise_fault(const dispatch_result& failed) {
  refuse(failed.fault.value_or(dispatch_fault::wrong_operand), {failed.message});
}

inline box value_or_raise(dispatch_result result) {
  if (!result) raise_fault(result);
  return std::move(result.value);
}

}  // namespace detail
}  // namespace kerntab
