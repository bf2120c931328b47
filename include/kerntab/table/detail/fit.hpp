#pragma once

#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

template <class Row, class... Arguments>
using returned_t =
    std::remove_cvref_t<decltype(typename Row::kernel{}(std::declval<Arguments>()...))>;

template <class Row, class... Arguments>
concept kernel_accepts =
    requires(typename Row::kernel kernel) { kernel(std::declval<Arguments>()...); };

template <class Row, class Output, class... Arguments>
concept kernel_returns = __is_same(returned_t<Row, Arguments...>, Output);

/// True, or a compile error that names the row. The kernel may return `Output` or `Alternative`.
template <class Op, class Row, class Output, class Alternative, class... Arguments>
constexpr bool require_fit() {
  using placement = spelled_t<typename Row::placement>;
  using signature = spelled_t<typename Row::signature>;
  if constexpr (!kernel_accepts<Row, Arguments...>) {
    return sizeof(kernel_not_callable_for<Op, placement, signature>) != 0;
  } else if constexpr (!kernel_returns<Row, Output, Arguments...> &&
                       !kernel_returns<Row, Alternative, Arguments...>) {
    return sizeof(kernel_returns_wrong_type<Op, placement, signature,
                                            spelled_t<returned_t<Row, Arguments...>>>) != 0;
  } else {
    return true;
  }
}

}  // namespace kerntab::detail
