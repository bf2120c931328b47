#pragma once

/// What a `dispatch` gives.

#include <kerntab/dispatch/detail/place.hpp>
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

template <class T>
concept points_to_items = plain_view<T> && (std::is_pointer_v<T> || requires(T x) { x.data(); });

/// Whether a `Result` could point into one of the temporaries that were `Made`, and so outlive it.
template <class Result, unsigned char Made>
inline constexpr bool would_dangle = ((Made & makes_owner) != 0 && plain_view<Result>) ||
                                     ((Made & makes_items) != 0 && points_to_items<Result>);
template <class T, unsigned char Made>
inline constexpr bool would_dangle<T&, Made> =
    (Made & (std::is_const_v<T> ? makes_view : makes_mutable)) != 0;
template <class... Parts, unsigned char Made>
inline constexpr bool would_dangle<std::tuple<Parts...>, Made> = (would_dangle<Parts, Made> || ...);
template <class First, class Second, unsigned char Made>
inline constexpr bool would_dangle<std::pair<First, Second>, Made> =
    would_dangle<First, Made> || would_dangle<Second, Made>;

template <class Result, class Output>
concept takes_output =
    std::is_void_v<Result> || __is_same(Result, Output) ||
    (std::is_object_v<Result> && std::is_convertible_v<Output, Result>) ||
    (std::is_lvalue_reference_v<Result> && std::is_lvalue_reference_v<Output> &&
     std::is_convertible_v<std::add_pointer_t<Output>, std::add_pointer_t<Result>>);

/// An output that is a value is gone once it has been converted.
template <class Result, class Output>
concept outlives_output =
    std::is_class_v<Output> && !__is_same(Result, Output) && would_dangle < Result,
        std::is_trivially_destructible_v<Output> ? made_with<Output> : makes_items | makes_owner > ;

/// An output with values in the place of those references that would dangle.
template <class Output, unsigned char Made>
struct lasting {
  using type = Output;
};
template <class T, unsigned char Made>
  requires would_dangle<T&, Made>
struct lasting<T&, Made> : lasting<std::remove_const_t<T>, Made> {};
template <class... Parts, unsigned char Made>
struct lasting<std::tuple<Parts...>, Made> {
  using type = std::tuple<typename lasting<Parts, Made>::type...>;
};
template <class First, class Second, unsigned char Made>
struct lasting<std::pair<First, Second>, Made> {
  using type = std::pair<typename lasting<First, Made>::type, typename lasting<Second, Made>::type>;
};

/// `type` is what the call gives, and `error` why it cannot, or else a complete type. Each of the
/// `Outputs` is there once.
template <class Session, class Op, class Result, class Outputs, unsigned char Made>
struct result_for;
template <class Session, class Op, class Result, class First, class... Others, unsigned char Made>
struct result_for<Session, Op, Result, mp::mp_list<First, Others...>, Made> {
  static constexpr bool is_named = !__is_same(Result, common_output);
  using type = choose<is_named, Result, result_t<Session, typename lasting<First, Made>::type>>;

  template <class Output, class Given = result_t<Session, Output>>
  using fault =
      choose<!is_named,
             choose<__is_same(Output, First), void,
                    outputs_differ_name_a_result<Op, spelled_t<First>, spelled_t<Output>>>,
             choose<!takes_output<type, Given>,
                    output_does_not_convert<Op, spelled_t<Output>, spelled_t<type>>,
                    choose<outlives_output<type, Given>,
                           reference_would_dangle<Op, spelled_t<type>>, void>>>;
  using error = first_error<
      fault<First>, fault<Others>...,
      choose<would_dangle<type, Made>, reference_would_dangle<Op, spelled_t<type>>, void>>;
};

/// What `try_dispatch` gives in the place of a `Result`.
template <class Result>
using optional_result =
    choose<std::is_void_v<Result>, bool,
           choose<std::is_reference_v<Result>, std::add_pointer_t<Result>, std::optional<Result>>>;

}  // namespace kerntab::detail
