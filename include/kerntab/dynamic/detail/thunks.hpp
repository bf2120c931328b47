#pragma once

/// The code through which a run-time call reaches one row of a table.

#include <cstddef>
#include <kerntab/dynamic/detail/unboxing.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/op.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

template <class Session, class Input>
using input_in = with_operand_t<Input, value_t<Session, operand_t<Input>>>;

template <class Session, class Output>
concept records_calls = !__is_same(result_t<Session, Output>, Output);

template <class Session, class Row, class... Arguments>
concept borrows_or_accepts =
    records_calls<Session, typename Row::output> || kernel_accepts<Row, Session&, Arguments...>;

/// Serves any row.
template <class Session, class Op, class Row, class Attributes = attribute_list_t<Op>,
          class Inputs = typename Row::inputs>
struct general_thunk;

template <class Session, class Op, class Row, class... A, class... Inputs>
struct general_thunk<Session, Op, Row, mp::mp_list<A...>, mp::mp_list<Inputs...>> {
  using placement_type = typename Row::placement;
  using output = result_t<Session, typename Row::output>;
  using signature = boxed_signature_t<output, input_in<Session, Inputs>...>;

  struct takes {
    template <class... X>
    static constexpr bool inputs =
        borrows_or_accepts<Session, Row, const placement_type&, const typename A::type&..., X...>;
  };

  template <class... X>
  [[gnu::always_inline]] output operator()(Session& session, const placement_type& placement,
                                           const Op& op, X&&... values) const {
    if constexpr (records_calls<Session, typename Row::output> && (is_mut<Inputs> || ...)) {
      // Not while compiling, or one such row would keep a whole registry from being lowered.
      refuse(dispatch_fault::wrong_operand,
             {to_string(row_names(type_name<Op>, text_of<Row>).info()),
              " changes an input, which a symbolic session cannot record"});
    } else {
      return caller_t<Session, Op, Row, X&&...>{}(session, placement, typename A::getter{}(op)...,
                                                  static_cast<X&&>(values)...);
    }
  }

  KERNTAB_DETAIL_PER_ISA static void call(void* session, const void* op, const void* placement,
                                          const box_ref* operands, void* out,
                                          const boxed_row& row) {
    signature::template call<takes>(out, row, operands, general_thunk{},
                                    static_cast<Session&>(*static_cast<session_base*>(session)),
                                    *static_cast<const placement_type*>(placement),
                                    *static_cast<const Op*>(op));
  }

  struct shared {
    static constexpr thunk call = general_thunk::call;
    static constexpr const type_record* const* types = signature::types;
    static constexpr const signature_extras* extras = &signature::extras;
    static constexpr std::uint64_t taken = signature::template taken<takes>;
  };
  static constexpr any_call direct = nullptr;
};

/// The thunk of every row that has a `direct_call` with this output and this many inputs.
template <class Output, class Positions>
struct through_direct_call;
template <class Output, std::size_t... I>
struct through_direct_call<Output, std::index_sequence<I...>> {
  KERNTAB_DETAIL_PER_ISA static void call(void* session, const void* op, const void* placement,
                                          [[maybe_unused]] const box_ref* operands, void* out,
                                          const boxed_row& row) {
    const auto direct =
        reinterpret_cast<direct_call<Output, address_for<mp::mp_size_t<I>>...>>(row.direct);
    auto* const caller = static_cast<session_base*>(session);
    if constexpr (std::is_void_v<Output>) {
      direct(caller, op, placement, operands[I].data()...);
    } else {
      ::new (out) Output(direct(caller, op, placement, operands[I].data()...));
    }
  }
};

template <class Output, class... Inputs>
struct plain_signature {
  static constexpr thunk call =
      through_direct_call<Output, std::index_sequence_for<Inputs...>>::call;
  static constexpr const type_record* const* types = records_of<Output, Inputs...>;
  static constexpr const signature_extras* extras = nullptr;
  static constexpr std::uint64_t taken = 0;
};

template <class Output>
inline constexpr bool is_one_value = __is_same(Output, std::remove_cvref_t<Output>);
template <class... Parts>
inline constexpr bool is_one_value<std::tuple<Parts...>> = false;

/// `direct` and the members of `shared` make a row's record.
template <class Session, class Op, class Row, class Attributes>
struct row_thunk : general_thunk<Session, Op, Row> {};

/// A row whose one input is variadic has a direct call for each small number of items, which
/// copies them to the stack. Its own `direct` is the `spread_calls` that gives those.
template <class Session, class Op, class P, class Output, class T, kind Kind, class Kernel,
          class Attributes>
  requires(is_one_value<Output> && !records_calls<Session, Output> && box_can_copy<T> &&
           sizeof(T) <= 4096 && !may_borrow<Output>)
struct row_thunk<Session, Op, row<P, Output(vec<T>), Kind, Kernel>, Attributes>
    : general_thunk<Session, Op, row<P, Output(vec<T>), Kind, Kernel>> {
  static any_call direct(std::size_t count) {
    using item = const void*;
    static_assert(most_spread_items == 4);
    switch (count) {
      case 1: return reinterpret_cast<any_call>(spread<item>);
      case 2: return reinterpret_cast<any_call>(spread<item, item>);
      case 3: return reinterpret_cast<any_call>(spread<item, item, item>);
      default: return reinterpret_cast<any_call>(spread<item, item, item, item>);
    }
  }

 private:
  template <class... Addresses>
  static Output spread(session_base* caller, const void* op, const void* placement,
                       Addresses... items) {
    const T copies[] = {T(*static_cast<const T*>(items))...};
    return on_items(caller, op, placement, vec<T>(+copies, sizeof...(items)));
  }

  static Output on_items(session_base* caller, const void* op, const void* placement,
                         vec<T> items) {
    return row_thunk{}(static_cast<Session&>(*caller), *static_cast<const P*>(placement),
                       *static_cast<const Op*>(op), vec<T>(items));
  }
};

/// Most rows only read their inputs and give one value. Each of those compiles a single function.
template <class Session, class Op, class P, class Output, class... Inputs, kind Kind, class Kernel,
          class... A>
  requires(is_one_value<Output> && !(is_marked<Inputs> || ...)) &&
          borrows_or_accepts<Session, row<P, Output(Inputs...), Kind, Kernel>, const P&,
                             const typename A::type&..., const Inputs&...>
struct row_thunk<Session, Op, row<P, Output(Inputs...), Kind, Kernel>, mp::mp_list<A...>> {
  using shared = plain_signature<result_t<Session, Output>, value_t<Session, Inputs>...>;

  static result_t<Session, Output> direct(session_base* caller, [[maybe_unused]] const void* op,
                                          const void* placement, address_for<Inputs>... inputs) {
    return caller_t<Session, Op, row<P, Output(Inputs...), Kind, Kernel>,
                    const value_t<Session, Inputs>&...>{}(
        static_cast<Session&>(*caller), *static_cast<const P*>(placement),
        typename A::getter{}(*static_cast<const Op*>(op))...,
        *static_cast<const value_t<Session, Inputs>*>(inputs)...);
  }
};

}  // namespace kerntab::detail
