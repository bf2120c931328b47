#pragma once

/// Makes `boxed_row`s from the rows of tables.

#include <array>
#include <cstddef>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/table/detail/fit.hpp>
#include <kerntab/table/reflection.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace kerntab::detail {

/// Reads one input, and keeps alive whatever the kernel's argument refers to. `Consumed` is for a
/// kernel that takes its inputs over.
template <class Input, bool Consumed, bool Last>
struct unboxed {
  const box_ref* input;

  [[gnu::always_inline]] unboxed(const box_ref* at, std::size_t /*remaining*/) : input(at) {}

  [[nodiscard, gnu::always_inline]] choose<Consumed, Input, const Input&> get() const {
    if constexpr (Consumed) {
      return input->take<Input>();
    } else {
      return *static_cast<const Input*>(input->data());
    }
  }
};

/// A last variadic input takes all the operands that remain, or one `vec`.
template <class T, bool Consumed>
struct unboxed<vec<T>, Consumed, true> {
  std::vector<T> gathered;
  vec<T> items;

  unboxed(const box_ref* at, std::size_t remaining) {
    if (remaining == 1 && at->type() == type_of<vec<T>>) {
      items = at->get<vec<T>>();
      return;
    }
    gathered.reserve(remaining);
    for (std::size_t i = 0; i != remaining; ++i) gathered.push_back(at[i].take<T>());
    items = gathered;
  }

  [[nodiscard]] vec<T> get() const { return items; }
};

template <class Signature, class Positions>
struct boxed_signature;

template <class Output, class... Inputs, std::size_t... I>
struct boxed_signature<Output(Inputs...), std::index_sequence<I...>> {
  static constexpr std::array<type_id, sizeof...(I)> inputs = {type_of<Inputs>...};

  /// A kernel takes over only those inputs that it cannot borrow. `Takes::inputs<X...>` says
  /// whether it can be called with those.
  template <class Takes, std::size_t Position>
  static constexpr bool consumed() {
    if constexpr (Takes::template inputs<const Inputs&...>) {
      return false;
    } else {
      return !Takes::template inputs<choose<I == Position, const Inputs&, Inputs>...>;
    }
  }

  template <class Takes, class Input, std::size_t Position>
  using reader = unboxed<Input, consumed<Takes, Position>(), Position + 1 == sizeof...(I)>;

  /// Calls `kernel(leading..., inputs...)` and constructs its result at `out`.
  template <class Takes, class Kernel, class... Leading>
  [[gnu::always_inline]] static void call(void* out, [[maybe_unused]] const box_ref* operands,
                                          [[maybe_unused]] std::size_t count, Kernel&& kernel,
                                          Leading&... leading) {
    // First, so that a refusal finds nothing moved yet.
    (..., (consumed<Takes, I>() ? operands[I].require_takeable<Inputs>() : void()));
    if constexpr (std::is_void_v<Output>) {
      kernel(leading..., reader<Takes, Inputs, I>(operands + I, count - I).get()...);
    } else {
      new (out)
          Output(kernel(leading..., reader<Takes, Inputs, I>(operands + I, count - I).get()...));
    }
  }

  template <class Op, class Placement>
  static constexpr boxed_row row(thunk function, const session_record* session,
                                 const row_info* info) {
    using last = mp::mp_back<mp::mp_list<void, Inputs...>>;
    type_id repeated;
    if constexpr (is_vec<last>) repeated = type_of<typename last::value_type>;
    const std::uint64_t key = key_of<type_id>(type_hash<Op>, type_of<Placement>, inputs);
    return {function, key,     type_of<Op>, type_of<Placement>, inputs, type_of<Output>,
            repeated, session, info};
  }
};

template <class Output, class... Inputs>
using boxed_signature_t = boxed_signature<Output(Inputs...), std::index_sequence_for<Inputs...>>;

template <class Session, class Input>
struct input_in {
  using type = value_t<Session, Input>;
};
template <class Session, class T>
struct input_in<Session, vec<T>> {
  using type = vec<value_t<Session, T>>;
};

template <bool Borrows, class Row, class... Arguments>
concept borrows_or_accepts = Borrows || kernel_accepts<Row, Arguments...>;

template <class Op, class... Attributes>
box make_op_from(std::span<const box_ref> given) {
  if (given.size() != sizeof...(Attributes)) {
    refuse(dispatch_fault::wrong_operand, {type_name<Op>, " has ", sizeof...(Attributes),
                                           " attributes, but ", given.size(), " are given"});
  }
  [[maybe_unused]] auto next = given.begin();
  return Op{(next++)->template take<Attributes>()...};
}

template <class Op, class... Attributes>
constexpr boxed_row with_op(boxed_row row, mp::mp_list<Attributes...> /*attributes*/,
                            const void* table_row) {
  row.make_op = make_op_from<Op, Attributes...>;
  row.table_row = table_row;
  return row;
}

template <class Session, class Op, class Row, class Attributes = attributes_t<Op>,
          class Inputs = typename Row::inputs>
struct row_thunk;

template <class Session, class Op, class Row, class... Attributes, class... Inputs>
struct row_thunk<Session, Op, Row, mp::mp_list<Attributes...>, mp::mp_list<Inputs...>> {
  using placement_type = typename Row::placement;
  using output = value_t<Session, typename Row::output>;
  using signature = boxed_signature_t<output, typename input_in<Session, Inputs>::type...>;

  // A symbolic session always borrows.
  template <class... X>
  static constexpr bool inputs =
      borrows_or_accepts<!std::is_same_v<output, typename Row::output>, Row, Session&,
                         const placement_type&, const Attributes&..., X...>;

  template <class... X>
  [[gnu::always_inline]] output operator()(Session& session, const placement_type& placement,
                                           const Op& op, X&&... values) const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
      return runner_t<Session, Op, Row>::run(session, placement, member_at<I>(op)...,
                                             static_cast<X&&>(values)...);
    }(std::index_sequence_for<Attributes...>{});
  }

  static void call(void* out, void* session, const void* op, const void* placement,
                   const box_ref* operands, std::size_t count) {
    signature::template call<row_thunk>(out, operands, count, row_thunk{},
                                        static_cast<Session&>(*static_cast<session_base*>(session)),
                                        *static_cast<const placement_type*>(placement),
                                        *static_cast<const Op*>(op));
  }
};

template <class Session, class Table, class Row,
          class Thunk = row_thunk<Session, typename Table::op, Row>>
inline constexpr boxed_row boxed_row_of = with_op<typename Table::op>(
    Thunk::signature::template row<typename Table::op, typename Row::placement>(
        Thunk::call, &session_record_of<Session>, &info_of<Table, Row>),
    attributes_t<typename Table::op>{}, &names_of<Row>);

template <class Session, class... Tables, class... Rows>
constexpr std::array<boxed_row, sizeof...(Rows)> box_rows(
    mp::mp_list<table_row<Tables, Rows>...> /*rows*/) {
  return {boxed_row_of<Session, Tables, Rows>...};
}

/// Going through `registry` makes a duplicate a compile error, even within one table.
template <class Session, class Kernels>
inline constexpr auto boxed_rows = box_rows<Session>(all_rows<registry<Kernels>>{});

}  // namespace kerntab::detail
