#pragma once

/// Whether a kernel fits its row.

#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/detail/narrowing.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

template <class Row, class... Arguments>
concept kernel_accepts = requires { typename returned_t<typename Row::kernel, Arguments...>; };

template <class Row, class... Leading>
struct accepts_after {
  template <class... X>
  static constexpr bool inputs = kernel_accepts<Row, Leading..., X...>;
};

/// A kernel may return a reference for an output that is a value. The reverse would dangle.
template <class Returned, class Output>
concept serves_as =
    __is_same(Returned, Output) || __is_same(std::remove_cvref_t<Returned>, Output) ||
    (std::is_lvalue_reference_v<Returned> &&
     __is_same(const std::remove_reference_t<Returned>&, Output));

template <template <class...> class Error, class Op, class Row, class... More>
using row_error =
    Error<Op, spelled_t<typename Row::placement>, spelled_t<typename Row::signature>, More...>;

/// Points to the error for the first attribute or input from `Position` on that the kernel narrows,
/// or to void.
template <class Op, class Row, std::size_t Position, class... Arguments>
auto find_narrowing() {
  using where = spelled_t<typename Row::placement>;
  constexpr std::size_t attributes = mp::mp_size<attributes_t<Op>>::value;
  if constexpr (Position + 2 == sizeof...(Arguments)) {
    return static_cast<void*>(nullptr);
  } else if constexpr (!narrows<typename Row::kernel, Position + 2, Arguments...>()) {
    return find_narrowing<Op, Row, Position + 1, Arguments...>();
  } else if constexpr (Position < attributes) {
    using narrowed = mp::mp_at_c<attribute_list_t<Op>, Position>;
    return static_cast<
        kernel_narrows_attribute<Op, where, spelled_t<typename Row::signature>, narrowed::name>*>(
        nullptr);
  } else {
    return static_cast<kernel_narrows_input<Op, where, spelled_t<typename Row::signature>,
                                            Position - attributes>*>(nullptr);
  }
}

/// Points to the error that names the row, or to void if its kernel takes these arguments whole
/// and returns `Output` or `Alternative`.
template <class Op, class Row, class Output, class Alternative, class Session, class... Arguments>
auto find_kernel_error() {
  if constexpr (kernel_accepts<Row, Session&, Arguments...>) {
    using returned = returned_t<typename Row::kernel, Session&, Arguments...>;
    constexpr bool serves = serves_as<returned, Output> || serves_as<returned, Alternative>;
    if constexpr (serves && has_numbers<Arguments...>) {
      return find_narrowing<Op, Row, 0, Session&, Arguments...>();
    } else if constexpr (serves) {
      return static_cast<void*>(nullptr);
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
