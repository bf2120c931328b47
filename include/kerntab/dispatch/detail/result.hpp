#pragma once

/// What a `dispatch` gives.

#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/op.hpp>
#include <optional>
#include <type_traits>

namespace kerntab::detail {

/// Stands for the result of a `dispatch` that names none.
struct common_output;

template <class Result, class Output>
concept takes_output =
    std::is_void_v<Result> || __is_same(Result, Output) ||
    (std::is_object_v<Result> && std::is_constructible_v<Result, Output>) ||
    (std::is_lvalue_reference_v<Result> && std::is_lvalue_reference_v<Output> &&
     std::is_convertible_v<std::add_pointer_t<Output>, std::add_pointer_t<Result>>);

/// Whether a reference might be to something that `get` made, which is gone after the call.
template <class Result, class Combinations>
inline constexpr bool may_dangle = false;
template <class T, class... Combinations>
inline constexpr bool may_dangle<T&, mp::mp_list<Combinations...>> =
    any_of<Combinations::template makes<T>...>;

/// A reference that nobody asked for is kept only if the call makes no operand that it could be
/// into.
template <class Output, class Combinations>
struct lasting {
  using type = Output;
};
template <class T, class... Combinations>
  requires any_of<Combinations::makes_any...>
struct lasting<T&, mp::mp_list<Combinations...>> {
  using type = std::remove_const_t<T>;
};

/// `type` is what the call gives, and `error` why it cannot, or else a complete type. Each of the
/// `Outputs` is there once.
template <class Session, class Op, class Result, class Outputs, class Combinations>
struct result_for;
template <class Session, class Op, class Result, class... Outputs, class Combinations>
  requires(!__is_same(Result, common_output))
struct result_for<Session, Op, Result, mp::mp_list<Outputs...>, Combinations> {
  using type = Result;
  using error =
      first_error<choose<takes_output<Result, result_t<Session, Outputs>>, void,
                         output_does_not_convert<Op, spelled_t<Outputs>, spelled_t<Result>>>...,
                  choose<may_dangle<Result, Combinations>,
                         reference_would_dangle<Op, spelled_t<Result>>, void>>;
};
template <class Session, class Op, class Output, class... Others, class Combinations>
struct result_for<Session, Op, common_output, mp::mp_list<Output, Others...>, Combinations> {
  using type = result_t<Session, typename lasting<Output, Combinations>::type>;
  using error =
      first_error<outputs_differ_name_a_result<Op, spelled_t<Output>, spelled_t<Others>>...>;
};

/// What `try_dispatch` gives in the place of a `Result`.
template <class Result>
using optional_result =
    choose<std::is_void_v<Result>, bool,
           choose<std::is_reference_v<Result>, std::add_pointer_t<Result>, std::optional<Result>>>;

}  // namespace kerntab::detail
