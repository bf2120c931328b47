#pragma once

/// Whether a kernel fits its row.

#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

template <class Row, class... Arguments>
using returned_t = decltype(typename Row::kernel{}(std::declval<Arguments>()...));

template <class Row, class... Arguments>
concept kernel_accepts =
    requires(typename Row::kernel kernel) { kernel(std::declval<Arguments>()...); };

template <class Row, class... Leading>
struct accepts_after {
  template <class... X>
  static constexpr bool inputs = kernel_accepts<Row, Leading..., X...>;
};

/// A value may be copied from a reference, but a reference to a result would dangle.
template <class Returned, class Output>
concept serves_as =
    __is_same(Returned, Output) || __is_same(std::remove_cvref_t<Returned>, Output) ||
    (std::is_lvalue_reference_v<Returned> &&
     __is_same(const std::remove_reference_t<Returned>&, Output));

template <template <class...> class Error, class Op, class Row, class... More>
using row_error =
    Error<Op, spelled_t<typename Row::placement>, spelled_t<typename Row::signature>, More...>;

/// What a kernel gives where only its row is declared.
struct no_kernel_here {};

/// Points to the error that names the row, or to void if its kernel takes these arguments and
/// returns `Output` or `Alternative`.
template <class Op, class Row, class Output, class Alternative, class Session, class... Arguments>
auto find_kernel_error() {
  if constexpr (kernel_accepts<Row, Session&, Arguments...>) {
    using returned = returned_t<Row, Session&, Arguments...>;
    if constexpr (serves_as<returned, Output> || serves_as<returned, Alternative>) {
      return static_cast<void*>(nullptr);
    } else if constexpr (__is_same(returned, no_kernel_here)) {
      return static_cast<row_error<kernel_is_left_out, Op, Row>*>(nullptr);
    } else {
      using shown = choose<std::is_reference_v<Output>, returned, std::remove_cvref_t<returned>>;
      return static_cast<row_error<kernel_returns_wrong_type, Op, Row, spelled_t<shown>>*>(nullptr);
    }
  } else if constexpr (kernel_accepts<Row, Arguments...>) {
    return static_cast<row_error<kernel_needs_session_parameter, Op, Row>*>(nullptr);
  } else {
    return static_cast<row_error<kernel_not_callable_for, Op, Row>*>(nullptr);
  }
}

template <class Op, class Row, class Output, class Alternative, class Session, class... Arguments>
using kernel_error_t = std::remove_pointer_t<
    decltype(find_kernel_error<Op, Row, Output, Alternative, Session, Arguments...>())>;

}  // namespace kerntab::detail
