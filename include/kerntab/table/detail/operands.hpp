#pragma once

/// Lets one generic kernel serve plain inputs and variadic ones alike.

#include <boost/mp11/list.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/inputs.hpp>
#include <kerntab/table/op.hpp>
#include <type_traits>
#include <vector>

namespace kerntab::detail {

template <class T, class... Rest>
const T& first_operand(const T& input, const Rest&... /*rest*/) {
  return input;
}
template <class T, class... Rest>
const T& first_operand(const vec<T>& input, const Rest&... /*rest*/) {
  if (input.empty()) fail({"there must be at least one input"});
  return input.front();
}

/// `f(input)`, or a vector of `f(item)` for a variadic input.
template <class T, class F>
decltype(auto) map_operands(const T& input, F f) {
  return f(input);
}
template <class T, class F>
auto map_operands(const vec<T>& input, F f) {
  std::vector<std::remove_cvref_t<decltype(f(input[0]))>> results;
  results.reserve(input.size());
  for (const T& item : input) results.push_back(f(item));
  return results;
}

template <class F, class... Inputs>
void for_each_operand(F f, const Inputs&... inputs) {
  const auto each = [&]<class Input>(const Input& input) {
    if constexpr (is_vec<Input>) {
      for (const auto& item : input) f(item);
    } else {
      f(input);
    }
  };
  (each(inputs), ...);
}

/// Calls `Op`, through `.as<Output>` unless `Output` is void.
template <class Op, class Output, class... Arguments>
[[gnu::always_inline]] inline auto call_op(Arguments&&... arguments) {
  if constexpr (std::is_void_v<Output>) {
    return op<Op>{}(static_cast<Arguments&&>(arguments)...);
  } else {
    return op<Op>::template as<Output>(static_cast<Arguments&&>(arguments)...);
  }
}

}  // namespace kerntab::detail
