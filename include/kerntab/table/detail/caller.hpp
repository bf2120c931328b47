#pragma once

/// Note: how a row is run.
///
/// Every way of calling finds a row and its arguments, and then calls that row's `caller_t` as
/// `Caller{}(session, placement, attributes..., inputs...)`. So all of them check a kernel alike,
/// and pass through the session's hook alike.

#include <kerntab/table/detail/arguments.hpp>
#include <kerntab/table/detail/narrowing.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/row.hpp>
#include <type_traits>

namespace kerntab::detail {

/// What runs a row in a session, when a plain call of its kernel will not do.
template <class Session, class Op, class Row>
using runner_t = typename std::remove_reference_t<Session>::template runner<Op, Row>;

/// What a call gives in a session, when its row has this output.
template <class Session, class Output>
using result_t = typename std::remove_reference_t<Session>::template kerntab_result<Output>;

/// Runs a row through the session's runner, or reports why the row cannot take the call.
template <class Op, class Row, class Attributes = attributes_t<Op>>
struct through_runner;
template <class Op, class Row, class... Attributes>
struct through_runner<Op, Row, mp::mp_list<Attributes...>> {
  KERNTAB_DETAIL_ANY_CALLEE
  template <class Session, class... X, class Runner = runner_t<Session, Op, Row>>
  [[gnu::always_inline]] KERNTAB_DETAIL_ANYWHERE constexpr result_t<Session, typename Row::output>
  operator()(Session& session, const typename Row::placement& placement,
             const Attributes&... attributes, X&&... inputs) const
      noexcept(Runner::template is_noexcept<Session, X...>()) {
    using call_error = typename Runner::template call_error<Session, X...>;
    if constexpr (std::is_void_v<call_error>) {
      KERNTAB_DETAIL_ON_DEVICE_IF(Runner::template suits_devices<Session>);
      return Runner::run(typename Runner::step{}, session, placement, attributes...,
                         static_cast<X&&>(inputs)...);
    } else {
      static_assert(sizeof(call_error) == 0);
      __builtin_unreachable();
    }
  }
};

template <class Input, class X>
inline constexpr bool passes_as_it_is = !is_marked<Input> && !is_guarded<Input>;
template <class T, class X>
inline constexpr bool passes_as_it_is<vec<T>, X> =
    __is_same(vec<T>, std::remove_cvref_t<X>) && !is_guarded<T>;

/// The primary template is for a session, or a placement, that needs its runner for every row.
template <class Session, class Op, class Row, class Attributes, class... X>
struct caller {
  using type = through_runner<Op, Row>;
};
template <class Session, class Op, class P, class Output, class... Inputs, kind Kind, class Kernel,
          class... Attributes, class... X>
  requires(Session::template calls_directly<Session, P>)
struct caller<Session, Op, row<P, Output(Inputs...), Kind, Kernel>, mp::mp_list<Attributes...>,
              X...> {
  using its_row = row<P, Output(Inputs...), Kind, Kernel>;
  // Spelled in place: a concept would be slower to compile, and this is made for every call.
  using type = choose<requires(Session& session, const P& placement,
                               const Attributes&... attributes, X... x) {
    requires(passes_as_it_is<Inputs, X> && ...) &&
                __is_same(Output, decltype(Kernel{}(session, placement, attributes...,
                                                    static_cast<X>(x)...)));
    requires !has_numbers<Attributes..., X...> ||
                 !narrows_any<Kernel, Session&, const P&, const Attributes&..., X...>;
  },
                      typename Session::template kerntab_around<Session, Output, Op, its_row,
                                                                Kernel, const Attributes&..., X...>,
                      through_runner<Op, its_row>>;
};

/// The kernel itself, within the hook if there is one, or else its runner. `X...` are the inputs as
/// they are passed, which is by `const_or_moved_t` unless the row changes one.
template <class Session, class Op, class Row, class... X>
using caller_t =
    typename caller<std::remove_reference_t<Session>, Op, Row, attributes_t<Op>, X...>::type;

/// One case of the switch of a `dispatch`. `Target` points to a row, or to the kernel of a family's
/// line, whose `kerntab_thunk` then calls the kernel directly, with no class for the row. `Getters`
/// is an `Output (*)(Getter*...)`, with a `get(parameter)` for each argument. These are function
/// types, since the time to mangle a name grows with the square of its parts.
template <class Op, class Target, class Getters>
using route = Op (*)(Target, Getters);

template <class Attributes>
struct after_attributes;
template <class... Attributes>
struct after_attributes<mp::mp_list<Attributes...>> {
  template <class Session, class Op, class Row, class... X>
  static caller_t<Session, Op, Row, typename X::argument&&...> caller(
      void* placement, choose<true, void*, Attributes>..., X*... inputs);
};

/// Runs a route to a row.
struct any_line {
  template <class Result, class Op, class Row, class Output, class... Getters, class Session>
  static constexpr Result kerntab_thunk(route<Op, Row*, Output (*)(Getters*...)> /*route*/,
                                        Session& session, typename Getters::parameter... x) {
    using callee = decltype(after_attributes<attributes_t<Op>>::template caller<Session, Op, Row>(
        static_cast<Getters*>(nullptr)...));
    return static_cast<Result>(callee{}(session, Getters::get(x)...));
  }
};

}  // namespace kerntab::detail
