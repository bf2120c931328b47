#pragma once

/// How a session's `around_call` comes between a call and its kernel.

#include <boost/hana/basic_tuple.hpp>
#include <cstddef>
#include <kerntab/session/session.hpp>
#include <kerntab/table/fields.hpp>
#include <kerntab/table/row_info.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// What `around_call` gets. `Step` runs the kernel, and `Arguments` are the attributes and then the
/// inputs, as it takes them.
template <class Output, class Op, class Row, class Step, class Session, class P, class Positions,
          class... Arguments>
class pending_call;
template <class Output, class Op, class Row, class Step, class Session, class P, std::size_t... I,
          class... Arguments>
class pending_call<Output, Op, Row, Step, Session, P, std::index_sequence<I...>, Arguments...> {
 public:
  using op = Op;
  using row = Row;
  using output = Output;

  static constexpr const row_info& info() { return names_of_row<table<op>, row>.info; }
  [[nodiscard]] constexpr const P& placement() const { return placement_; }

  /// The op's struct.
  [[nodiscard]] constexpr op attributes() const {
    return [&]<std::size_t... A>(std::index_sequence<A...>) {
      return op{std::as_const(argument<A>())...};
    }(std::make_index_sequence<attribute_count>{});
  }

  /// A tuple of const references.
  [[nodiscard]] constexpr auto inputs() const {
    return [&]<std::size_t... X>(std::index_sequence<X...>) {
      return std::tie(std::as_const(argument<attribute_count + X>())...);
    }(std::make_index_sequence<sizeof...(I) - attribute_count>{});
  }

  /// Runs the kernel. Inputs that were temporaries are moved into it.
  [[gnu::always_inline]] constexpr output operator()() const {
    return step_(session_, placement_, static_cast<Arguments>(boost::hana::at_c<I>(arguments_))...);
  }

  // Not for callers. They are public because a constructor would be compiled for every row.
  boost::hana::basic_tuple<Arguments...>& arguments_;
  Step& step_;
  Session& session_;
  const P& placement_;

 private:
  static constexpr std::size_t attribute_count = mp::mp_size<attributes_t<op>>::value;

  template <std::size_t Position>
  [[gnu::always_inline]] constexpr auto& argument() const {
    return boost::hana::at_c<Position>(arguments_);
  }
};

struct has_hook_name {
  int around_call;
};

/// By name, so that an `around_call` that cannot be called is an error, and is not passed over.
template <class Session>
inline constexpr bool may_have_hook = !requires { &inherit<Session, has_hook_name>::around_call; };
template <class Session>
  requires std::is_final_v<Session>
inline constexpr bool may_have_hook<Session> = true;

/// Called as `Step` is, which it hands to the session's hook.
template <class Output, class Op, class Row, class Step, class... Arguments>
struct hooked {
  Step step;

  template <class Session, class P>
  [[gnu::always_inline]] constexpr Output operator()(Session& session, const P& placement,
                                                     Arguments... arguments) {
    using call_type = pending_call<Output, Op, Row, std::remove_reference_t<Step>, Session, P,
                                   std::index_sequence_for<Arguments...>, Arguments...>;
    boost::hana::basic_tuple<Arguments...> held{static_cast<Arguments>(arguments)...};
    call_type call{held, step, session, placement};
    if constexpr (requires { session.around_call(std::move(call)); }) {
      static_assert(
          !std::is_reference_v<Output> ||
              std::is_lvalue_reference_v<decltype(session.around_call(std::move(call)))>,
          "kerntab: this row gives a reference, so around_call must return decltype(auto)");
      return session.around_call(static_cast<call_type&&>(call));
    } else {
      static_assert(std::is_final_v<Session>,
                    "kerntab: write the session's hook as a public "
                    "template <class Call> decltype(auto) around_call(Call&& call)");
      static_assert(!std::is_final_v<Session>,
                    "kerntab: a final session needs a public around_call, since one that cannot be "
                    "called cannot be told from none; or leave out `final`");
      return call();
    }
  }
};

template <class Session, class Output, class Op, class Row, class Step, class... Arguments>
using with_hook = choose<may_have_hook<Session>, hooked<Output, Op, Row, Step, Arguments...>, Step>;

}  // namespace kerntab::detail
