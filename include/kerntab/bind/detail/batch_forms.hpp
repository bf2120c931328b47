#pragma once

/// Makes the rows of an op into calls of `dispatch` on the items of a batch.

#include <cstddef>
#include <kerntab/bind/detail/bindable_rows.hpp>
#include <kerntab/dispatch/detail/pieces.hpp>
#include <kerntab/dispatch/detail/result.hpp>

namespace kerntab::detail {

template <class Session, class Value, class Result>
using run_batch = Result (*)(Session&, const Value* batch, std::size_t count,
                             const binding<Value>&);

template <class Value, class Op, class Placement>
struct binding_of : binding<Value> {
  Op attributes;
  Placement placement;
};

template <class Input, class Axis>
concept takes_some = bare_place<Input, Axis>.count != 0 || bare_place<Input, Axis>.is_unopened;

template <class Value>
using rest_of_batch = list_axis<std::span<const Value>>;

/// `key_of` is not asked about an output that is only a result, since it need not compile for one.
template <class Value, class Result, class Output>
constexpr std::optional<key_t<Value>> key_of_output() {
  using listed = typename as_mp_list<typename alternatives<Value>::list>::type;
  constexpr std::size_t times_listed = mp::mp_count<listed, Output>::value;
  constexpr bool is_only_result =
      times_listed == 0 &&
      (!std::is_class_v<Output> || __is_same(Output, Value) || __is_same(Output, Result));
  if constexpr (is_only_result) {  // NOLINT(bugprone-branch-clone): this must be asked first.
    return std::nullopt;
  } else if constexpr (requires { alternatives<Value>::template key_of<Output>; }) {
    return alternatives<Value>::template key_of<Output>;
  } else if constexpr (times_listed == 1) {
    return keys_of<Value>::at(first_position<Output, listed>);
  } else {
    return std::nullopt;
  }
}

template <class Session, class Value, class Result, class Signature>
struct batch_signature;
template <class Session, class Value, class Result, class Output, class... Inputs>
struct batch_signature<Session, Value, Result, Output(Inputs...)> {
  using last = mp::mp_back<mp::mp_list<char, Inputs...>>;
  /// Items are copied to put them side by side, so the result must not be able to point into them.
  static constexpr bool ends_in_list = requires {
    requires takes_some<last, rest_of_batch<Value>>;
    requires !would_dangle<Result, place<last, rest_of_batch<Value>>::made>;
  };
  static constexpr std::optional<std::size_t> obstacle = []() -> std::optional<std::size_t> {
    const bool is_served[] = {takes_output<Result, result_t<Session, Output>>,
                              takes_some<Inputs, varying_axis<const Value&>>...};
    for (std::size_t at = std::size(is_served) - ends_in_list; at-- != 0;) {
      if (!is_served[at]) return at;
    }
    return std::nullopt;
  }();
  using form =
      keep_if<!obstacle, mp::mp_list<mp::mp_size_t<sizeof...(Inputs)>, mp::mp_bool<ends_in_list>>>;
  static constexpr signature_facts<Value> facts = {
      key_of_output<Value, Result, choose<!obstacle, std::remove_cvref_t<Output>, void>>(),
      obstacle};
};

/// The rows of an op. Those that are left out keep their positions, as rows that no call reaches.
template <class Session, class Value, class Result, class Op,
          class Tables = tables_for<Op, tables_of_t<typename Session::kernels>>,
          class Rows = rows_of_op<Session, Op>>
struct batch_rows;
template <class Session, class Value, class Result, class Op, class... Tables, class... P,
          class... Signatures, kind... Kinds, class... Kernels>
struct batch_rows<Session, Value, Result, Op, mp::mp_list<Tables...>,
                  mp::mp_list<row<P, Signatures, Kinds, Kernels>...>> {
  template <class Signature>
  using about = batch_signature<Session, Value, Result, Signature>;
  using rows = mp::mp_list<choose<!about<Signatures>::obstacle, row<P, Signatures, Kinds, Kernels>,
                                  row<kernel_pair, void(), kind::runtime, void>>...>;
  using forms = typename few_distinct<joined<typename about<Signatures>::form...>>::type;

  static constexpr std::array<const row_text*, sizeof...(P)> texts() {
    return {&text_of<row<P, Signatures, Kinds, Kernels>>...};
  }
  static constexpr std::array<signature_facts<Value>, sizeof...(P)> facts() {
    return {about<Signatures>::facts...};
  }
  static constexpr std::array<std::pair<std::size_t, source_line>, sizeof...(Tables)> tables() {
    return {{{mp::mp_size<rows_in<Tables>>::value, origin_of<Tables>}...}};
  }
};

/// The constant data of `batch_rows`, under a name that does not list the rows.
template <class Session, class Value, class Result, class Op>
struct described_rows {
  using all = batch_rows<Session, Value, Result, Op>;
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto texts = all::texts();
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto facts = all::facts();
  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto tables = all::tables();

  static source_line origin(std::size_t row) {
    const auto* table = tables.data();
    for (; row >= table->first; ++table) row -= table->first;
    return table->second;
  }
  KERNTAB_DETAIL_PER_LIBRARY static constexpr op_rows<Value> data = {
      type_name<Op>, mp::mp_size<attributes_t<Op>>::value, texts, facts.data(), origin};
};

template <class Session, class Value, class Result, class Op, class Placement, class Form,
          class Attributes = attribute_list_t<Op>,
          class Positions = std::make_index_sequence<mp::mp_first<Form>::value>>
struct batch_call;
template <class Session, class Value, class Result, class Op, class Placement, class Arity,
          class EndsInList, class... A, std::size_t... I>
struct batch_call<Session, Value, Result, Op, Placement, mp::mp_list<Arity, EndsInList>,
                  mp::mp_list<A...>, std::index_sequence<I...>> {
  using rows = typename batch_rows<Session, Value, Result, Op>::rows;
  using operand = choose<some_row_changes<rows>, Value&, const Value&>;
  template <std::size_t At>
  static constexpr bool is_list = EndsInList::value && At + 1 == Arity::value;
  template <std::size_t At>
  using input = choose<is_list<At>, rest_of_batch<Value>, varying_axis<operand>>;

  struct call : plan<Session, Op, common_output,
                     mp::mp_list<where_axis<Placement>, fixed_axis<read_only<typename A::type>>...,
                                 input<I>...>,
                     true, rows> {};
  using lookup = typename call::lookup;

  template <std::size_t At>
  [[gnu::always_inline]] static typename input<At>::parameter take(
      const Value* batch, [[maybe_unused]] std::size_t count) {
    if constexpr (is_list<At>) {
      return {batch + At, batch + count};
    } else {
      return const_cast<operand>(batch[At]);  // A row that changes one is given no const batch.
    }
  }

  static Result run(Session& session, const Value* batch, std::size_t count,
                    const binding<Value>& bound) {
    using checked = result_for<Session, Op, Result,
                               typename outputs_in<typename call::places>::type, lookup::plan.made>;
    static_assert(sizeof(typename checked::error) != 0);
    [[maybe_unused]] const auto fits = [&](std::size_t at) {
      return keys_of<Value>::of(batch[at]) == bound.inputs[at];
    };
    if constexpr (EndsInList::value) {
      std::size_t at = 0;
      while (count == bound.count && at != count && fits(at)) ++at;
      if (count != bound.count || at != count) refuse_batch(bound, batch, count);
    } else if (count != Arity::value || !(fits(I) && ...)) {
      refuse_batch(bound, batch, count);
    }
    const auto& own = static_cast<const binding_of<Value, Op, Placement>&>(bound);
    using code = switch_for<call, Result, read_only<Placement>, read_only<typename A::type>...,
                            typename input<I>::parameter...>;
    return code::run(session, own.placement, typename A::getter{}(own.attributes)...,
                     take<I>(batch, count)..., bound.route);
  }

  static bool find(std::size_t& route, const std::size_t* indexes) {
    return lookup::find(route, indexes, std::make_index_sequence<lookup::axes>{});
  }

  static constexpr batch_form<run_batch<Session, Value, Result>> form() {
    batch_form<run_batch<Session, Value, Result>> made{Arity::value,
                                                       EndsInList::value,
                                                       lookup::rows.data(),
                                                       lookup::template routes<lookup>.of_row,
                                                       lookup::ignored,
                                                       nullptr,
                                                       nullptr};
    if constexpr (lookup::plan.routes != 0) made.run = run;
    if constexpr (lookup::plan.routes != 0 && !lookup::plan.has_tie && !lookup::plan.has_defaults &&
                  !EndsInList::value)
      made.find = find;
    return made;
  }
};

template <class Session, class Value, class Result, class Op, class Placement,
          class Forms = typename batch_rows<Session, Value, Result, Op>::forms>
inline constexpr std::array<batch_form<run_batch<Session, Value, Result>>, 0> batch_forms{};
template <class Session, class Value, class Result, class Op, class Placement, class... Forms>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr std::array<
    batch_form<run_batch<Session, Value, Result>>, sizeof...(Forms)>
    batch_forms<Session, Value, Result, Op, Placement, mp::mp_list<Forms...>> = {
        batch_call<Session, Value, Result, Op, Placement, Forms>::form()...};

}  // namespace kerntab::detail
