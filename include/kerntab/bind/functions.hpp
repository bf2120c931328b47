#pragma once

/// `dispatch` in two steps, for a caller who knows the types before it has the values.

#include <algorithm>
#include <kerntab/bind/bound_function.hpp>
#include <kerntab/bind/detail/row_search.hpp>
#include <kerntab/dispatch/detail/miss.hpp>
#include <kerntab/dispatch/detail/trimming.hpp>
#include <kerntab/dynamic/attributes.hpp>
#include <kerntab/table/for_each_row.hpp>

namespace kerntab {

/// The keys of a call's operands: a list in braces, or anything that converts to a span.
template <class Key>
struct operand_keys : std::span<const Key> {
  using std::span<const Key>::span;
  operand_keys(std::span<const Key> keys) : std::span<const Key>(keys) {}
  operand_keys(std::initializer_list<Key> keys) : std::span<const Key>(keys.begin(), keys.size()) {}
};

/// What a `bind` may be told besides the name and the keys of the operands.
template <class Key>
struct bind_options {
  std::optional<Key> output{};    ///< Takes only a row whose output has this key.
  cast_costs<Key> cast_cost{};    ///< With it, a miss takes the row that the cheapest casts reach.
  named_attributes attributes{};  ///< Those that have a default may be left out.
};

/// The ops of a session, as functions from a batch of `Value`, which has `alternatives`, to a
/// `Result`. An op is given by its name, which compiles every op, or else as `dispatch` takes one.
template <class Session, has_alternatives Value, class Result = Value>
class functions {
  static_assert(detail::is_well_specialised<Value>());

 public:
  using key = detail::key_t<Value>;
  using function = bound_function<Session, Value, Result>;
  using options = bind_options<key>;

  /// Finds the row for operands of these keys. Where there is none, that is a `dispatch_error`.
  template <class Op, class Placement>
  [[nodiscard]] static function bind(const Op& op, const Placement& placement,
                                     operand_keys<key> keys, const options& given = {}) {
    detail::bind_failure failure;
    const std::optional<function> bound = find(op, placement, {keys, given, &failure});
    if (!bound) detail::refuse(failure.fault, {failure.message});
    return *bound;
  }

  template <class Op, class Placement>
  [[nodiscard]] static std::optional<function> try_bind(const Op& op, const Placement& placement,
                                                        operand_keys<key> keys,
                                                        const options& given = {}) {
    return find(op, placement, {keys, given, nullptr});
  }

  /// The message of the error that `bind` would raise, or an empty string.
  template <class Op, class Placement>
  [[nodiscard]] static std::string why_not(const Op& op, const Placement& placement,
                                           operand_keys<key> keys, const options& given = {}) {
    detail::bind_failure failure;
    find(op, placement, {keys, given, &failure});
    return failure.message;
  }

 private:
  using search = detail::row_search<Value, detail::run_batch<Session, Value, Result>>;
  template <class Op>
  static constexpr const detail::op_rows<Value>& rows_of_op =
      detail::described_rows<Session, Value, Result, Op>::data;

  struct request {
    std::span<const key> keys;
    const options& given;
    detail::bind_failure* failure;  ///< Null when nobody asks why.

    template <class Explain>
    std::nullopt_t fail(Explain explain) const {
      if (failure != nullptr) *failure = explain();
      return std::nullopt;
    }

    template <class Placement>
    detail::planned_call<Value> described(const Placement& placement) const {
      using axis = detail::where_axis<Placement>;
      const std::size_t index = axis::index(placement);
      return {index < detail::length_of<axis> ? std::string(detail::names_on<axis>[index])
                                              : axis::describe(placement),
              keys, given.output};
    }
  };

  template <class Placement>
  struct named_op {
    const detail::op_rows<Value>* rows;
    std::optional<function> (*find)(const Placement&, const request&);

    [[nodiscard]] std::string_view name() const { return rows->name; }
  };

  template <class Placement>
  KERNTAB_DETAIL_PER_LIBRARY static std::optional<function> find(std::string_view name,
                                                                 const Placement& placement,
                                                                 const request& asked) {
    static const auto ops = []<class... Ops>(detail::mp::mp_list<Ops...>) {
      std::array<named_op<Placement>, sizeof...(Ops)> all = {
          {{&rows_of_op<Ops>, find_op<Ops, Placement>}...}};
      std::ranges::sort(all, {}, &named_op<Placement>::name);
      return all;
    }(ops_of<typename Session::kernels>{});
    const auto named = std::ranges::equal_range(ops, name, {}, &named_op<Placement>::name);
    if (named.size() == 1) return named[0].find(placement, asked);
    return asked.fail([&]() -> detail::bind_failure {
      if (!named.empty())
        return {dispatch_fault::ambiguous,
                detail::join({"several ops are named ", detail::quote(name),
                              "; give one another name with kerntab_name"})};
      const detail::planned_call<Value> call = asked.described(placement);
      const std::string quoted = detail::quote(name);
      detail::nearest_rows nearest(
          call.view(std::string_view(quoted).substr(1, quoted.size() - 2)));
      for (const named_op<Placement>& one : ops) detail::offer_rows(nearest, *one.rows);
      return {dispatch_fault::not_found,
              nearest.message("no kernel for ", ", since no op has that name")};
    });
  }

  template <class Op, class Placement>
  static std::optional<function> find(const op<Op>& /*op*/, const Placement& placement,
                                      const request& asked) {
    return find_op<Op>(placement, asked);
  }

  template <class Op, class Placement>
  static std::optional<function> find(const detail::bound_op<Op>& with, const Placement& placement,
                                      const request& asked) {
    return find(with.attributes, placement, asked);
  }

  template <class Op, class Placement>
    requires(!std::convertible_to<const Op&, std::string_view>)
  static std::optional<function> find(const Op& attributes, const Placement& placement,
                                      const request& asked) {
    if (asked.given.attributes.empty()) return find_row(Op(attributes), placement, asked);
    return asked.fail([] {
      return detail::bind_failure{
          dispatch_fault::wrong_operand,
          detail::join({"the attributes of ", type_name<Op>, " are given twice"})};
    });
  }

  template <class Op, class Placement>
  static std::optional<function> find_op(const Placement& placement, const request& asked) {
    if constexpr (std::is_empty_v<Op>) {
      if (asked.given.attributes.empty()) return find_row(Op{}, placement, asked);
    }
    dispatch_result made = detail::make_op(detail::op_record_of<Op>, asked.given.attributes);
    if (made) return find_row(std::move(made.value).template get<Op>(), placement, asked);
    return asked.fail(
        [&] { return detail::bind_failure{dispatch_fault::wrong_operand, made.message}; });
  }

  template <class Op, class Placement>
  static std::optional<function> find_row(Op&& attributes, const Placement& placement,
                                          const request& asked) {
    using axis = detail::where_axis<Placement>;
    using state = detail::binding_of<Value, Op, Placement>;
    search rows{rows_of_op<Op>,
                detail::batch_forms<Session, Value, Result, Op, Placement>,
                axis::index(placement),
                detail::length_of<axis>,
                {},
                asked.given.output};
    const auto bound = std::make_shared<state>(state{{}, std::forward<Op>(attributes), placement});
    return settle(rows, bound, placement, asked);
  }

  /// The part that is the same for every op.
  template <class Placement>
  [[gnu::noinline]] static std::optional<function> settle(
      search& rows, std::shared_ptr<detail::binding<Value>> bound, const Placement& placement,
      const request& asked) {
    auto inputs = std::make_unique<key[]>(asked.keys.size());
    rows.keys = {inputs.get(), std::ranges::copy(asked.keys, inputs.get()).out};
    rows.look_up();
    if (rows.winner.in == nullptr && asked.given.cast_cost) rows.cast(asked.given.cast_cost);
    if (!rows.has_winner())
      return asked.fail([&] { return rows.explain(asked.described(placement)); });
    const auto [form, row] = rows.winner;
    if (const auto* const kept = detail::logged_rows<Session>;
        kept != nullptr && !detail::has_mark(*kept, detail::line_mark(rows.op.info(row))))
      return asked.fail([&] {
        return detail::bind_failure{dispatch_fault::not_found,
                                    detail::why_trimmed(rows.op.info(rows.winner.row))};
      });
    *bound = {&rows.op, row, form->routes[row] - 1, asked.keys.size(), std::move(inputs)};
    return std::optional<function>(std::in_place, std::move(bound), form->run);
  }
};

}  // namespace kerntab
