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

template <class Session, class Op, class Row, class Attributes, class... X>
struct caller {
  using type = through_runner<Op, Row>;
};
template <class Session, class Op, class P, class Output, class... Inputs, kind Kind, class Kernel,
          class... Attributes, class... X>
  requires(Session::template calls_directly<Session, P> && !(is_marked<Inputs> || ...)) &&
          (__is_same(Output, returned_t<Kernel, Session&, const P&, const Attributes&..., X...>)) &&
          (!has_numbers<Attributes..., X...> ||
           !narrows_any<Kernel, Session&, const P&, const Attributes&..., X...>)
struct caller<Session, Op, row<P, Output(Inputs...), Kind, Kernel>, mp::mp_list<Attributes...>,
              X...> {
  using type = Kernel;
};

/// The kernel itself where nothing stands between, or else its runner. `X...` are the inputs as
/// they are passed, which is by `const_or_moved_t` unless the row changes one.
template <class Session, class Op, class Row, class... X>
using caller_t =
    typename caller<std::remove_reference_t<Session>, Op, Row, attributes_t<Op>, X...>::type;

/// Whether `dispatch` may spell the call of a family's kernel in place. It then compiles one
/// function for the row, where `caller_t` needs a class as well.
enum class passing : unsigned char { by_caller, unless_narrowed, directly };

/// How a row gets its arguments in `dispatch`: each of `Getters` has `get(parameter)`.
template <passing Passing, class Output, class Getters>
struct places;

/// One case of the switch of a `dispatch`.
template <class Op, class Row, class Places>
struct route;

/// The line of a route that no KERNTAB_FAMILY can call in place.
struct any_line {
  template <class Result, class Op, class Row, passing Passing, class Output, class... Getters,
            class Session>
  [[gnu::always_inline]] static constexpr Result kerntab_thunk(
      route<Op, Row, places<Passing, Output, mp::mp_list<Getters...>>>* /*route*/, Session& session,
      typename Getters::parameter... x) {
    using inputs = mp::mp_drop_c<mp::mp_list<typename Getters::argument&&...>,
                                 1 + mp::mp_size<attributes_t<Op>>::value>;
    return static_cast<Result>(
        typename mp::mp_rename<mp::mp_push_front<inputs, Session, Op, Row, attributes_t<Op>>,
                               caller>::type{}(session, Getters::get(x)...));
  }
};

}  // namespace kerntab::detail
