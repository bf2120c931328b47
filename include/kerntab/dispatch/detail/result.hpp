#pragma once

/// What a `dispatch` gives.

#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/op.hpp>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// Stands for the result of a `dispatch` that names none.
struct common_output;

template <class Result, class Output>
concept takes_output =
    std::is_void_v<Result> || __is_same(Result, Output) ||
    (std::is_object_v<Result> && std::is_convertible_v<Output, Result> &&
     (!may_borrow<Result> || may_borrow<Output> || std::is_arithmetic_v<Output>)) ||
    (std::is_lvalue_reference_v<Result> && std::is_lvalue_reference_v<Output> &&
     std::is_convertible_v<std::add_pointer_t<Output>, std::add_pointer_t<Result>>);

/// An output with values in the place of its references.
template <class Output>
struct owning {
  using type = Output;
};
template <class T>
struct owning<T&> : owning<std::remove_const_t<T>> {};
template <class... Parts>
struct owning<std::tuple<Parts...>> {
  using type = std::tuple<typename owning<Parts>::type...>;
};
template <class First, class Second>
struct owning<std::pair<First, Second>> {
  using type = std::pair<typename owning<First>::type, typename owning<Second>::type>;
};

/// An output that can outlive the call. A reference may be into an operand that `get` made, which
/// is gone by then.
template <class Output, class Combinations>
struct lasting {
  using type = Output;
};
template <class Output, class... Combinations>
  requires(!__is_same(Output, typename owning<Output>::type) &&
           any_of<Combinations::makes_an_operand...>)
struct lasting<Output, mp::mp_list<Combinations...>> : owning<Output> {};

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
                  choose<__is_same(typename lasting<Result, Combinations>::type, Result), void,
                         reference_would_dangle<Op, spelled_t<Result>>>>;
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
