#pragma once

/// The first step of a `dispatch`, made from keys: finds a row, by way of casts if need be.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <kerntab/bind/detail/bindable_rows.hpp>
#include <kerntab/dispatch/detail/lookup_plan.hpp>
#include <kerntab/dispatch/detail/nearest_rows.hpp>

namespace kerntab {

/// The cost of an implicit cast between two keys, which is empty where there is no such cast.
template <class Key>
using cast_costs = std::function<std::optional<int>(Key from, Key to)>;

namespace detail {

/// Why nothing was bound.
struct bind_failure {
  dispatch_fault fault{};
  std::string message;
};

/// A call as a miss describes it.
template <class Value>
struct planned_call {
  std::string placement;
  std::vector<std::string> operands;
  std::vector<std::string_view> inputs;
  std::string output;

  planned_call(std::string where, std::span<const key_t<Value>> keys,
               const std::optional<key_t<Value>>& wanted)
      : placement(std::move(where)) {
    for (const auto& key : keys) operands.push_back(name_of_key<Value>(key));
    inputs.assign(operands.begin(), operands.end());
    if (wanted) output = name_of_key<Value>(*wanted);
  }

  [[nodiscard]] row_info view(std::string_view op) const { return {op, placement, inputs, output}; }
};

template <class Value>
[[gnu::cold]] void offer_rows(nearest_rows& nearest, const op_rows<Value>& op) {
  for (std::size_t row = 0; row != op.texts.size(); ++row) {
    const row_info& info = op.info(row);
    const std::optional<std::size_t> at = op.facts[row].obstacle;
    nearest.offer(info, !at        ? ""
                        : *at == 0 ? " (left out, since its output does not convert to the result)"
                                   : join({" (left out, since ", info.inputs[*at - 1],
                                           " is not an alternative of ", type_name<Value>, ")"}));
  }
}

template <class Value, class Run>
class row_search {
  using key = key_t<Value>;
  using axis = varying_axis<const Value&>;
  using form = batch_form<Run>;
  static constexpr std::size_t length = length_of<axis>;
  static constexpr std::size_t key_count =
      mp::mp_size<typename as_mp_list<typename alternatives<Value>::list>::type>::value;

 public:
  /// A row, as one form of its op has it.
  struct found {
    const form* in = nullptr;
    std::size_t row = 0;
  };

  const op_rows<Value>& op;
  std::span<const form> forms;
  std::size_t placement;   ///< Its index among its alternatives.
  std::size_t placements;  ///< How many those are.
  std::span<key> keys;     ///< `cast` changes them to those that the row takes.
  std::optional<key> output;
  found winner{};
  found rival{};  ///< Set, with `winner`, for a tie.

  [[nodiscard]] bool has_winner() const { return winner.in != nullptr && rival.in == nullptr; }

  void look_up() {
    if (!ask_table()) scan();
  }

  /// Takes the row that the cheapest casts reach.
  void cast(const cast_costs<key>& cost) {
    // For each operand, and each type that it could become: the cheapest key that is stored so.
    std::vector<std::optional<std::pair<int, std::size_t>>> cheapest(keys.size() * length);
    for (std::size_t i = 0; i != keys.size(); ++i) {
      for (std::size_t position = 0; position != key_count; ++position) {
        const std::size_t index = axis::stored::index_at(position);
        const std::optional<int> price =
            index == index_of(i) ? std::nullopt : cost(keys[i], axis::keys::at(position));
        auto& best = cheapest[i * length + index];
        if (price && (!best || *price < best->first)) best.emplace(*price, position);
      }
    }
    const auto cast_for = [&](const found& row, std::size_t i) {
      return cheapest[i * length + static_cast<std::size_t>(place(row, i).own)];
    };
    const auto target = [&](const found& row, std::size_t i) {
      return takes(row, i) ? keys[i] : axis::keys::at(cast_for(row, i)->second);
    };

    long long least = 0;
    for_each_candidate([&](const found& row) {
      long long total = 0;
      for (std::size_t i = 0; i != keys.size(); ++i) {
        if (takes(row, i)) continue;
        const auto step = cast_for(row, i);
        if (!step) return;
        total += step->first;
      }
      if (winner.in == nullptr || total < least)
        return void((least = total, winner = row, rival = {}));
      // Rows on the same types, as at two levels of processor, are for `scan` to choose among.
      for (std::size_t i = 0; total == least && i != keys.size(); ++i) {
        if (!(target(row, i) == target(winner, i))) rival = row;
      }
    });
    if (!has_winner()) return;
    for (std::size_t i = 0; i != keys.size(); ++i) keys[i] = target(winner, i);
    look_up();
  }

  [[gnu::cold]] bind_failure explain(const planned_call<Value>& call) const {
    nearest_rows nearest(call.view(op.name));
    if (rival.in == nullptr)
      return offer_rows(nearest, op), bind_failure{dispatch_fault::not_found, nearest.message()};
    for (const found& one : {winner, rival}) nearest.offer(op.info(one.row));
    const bool outputs_differ =
        std::ranges::equal(op.info(winner.row).inputs, op.info(rival.row).inputs);
    return {dispatch_fault::ambiguous,
            nearest.message("several rows are equally good for ",
                            outputs_differ ? "; choose one with .output" : "")};
  }

 private:
  [[nodiscard]] std::size_t index_of(std::size_t operand) const {
    return axis::stored::index_at(axis::keys::position_of(keys[operand]));
  }

  [[nodiscard]] bool suits(const form& one) const {
    return one.ends_in_list ? keys.size() + 1 >= one.arity : keys.size() == one.arity;
  }

  [[nodiscard]] const input_place& place(const found& row, std::size_t operand) const {
    return *row.in->rows[row.row].on_axes[1 + op.attributes + std::min(operand, row.in->arity - 1)];
  }
  [[nodiscard]] bool takes(const found& row, std::size_t operand) const {
    return place(row, operand).to(index_of(operand), length) != relation::unrelated;
  }

  /// Visits the rows that have the placement, the number of operands and the output.
  template <class Visit>
  void for_each_candidate(Visit visit) const {
    for (const form& one : forms) {
      for (std::size_t row = 0, end = suits(one) ? op.texts.size() : 0; row != end; ++row) {
        const input_place* const* const on_axes = one.rows[row].on_axes;
        if (on_axes != nullptr && on_axes[0]->to(placement, placements) != relation::unrelated &&
            (!output || op.facts[row].output == output))
          visit(found{&one, row});
      }
    }
  }

  /// The table of a `dispatch` settles most calls. False where every row must be compared.
  bool ask_table() {
    if (output || std::ranges::count_if(forms, [&](const form& one) { return suits(one); }) != 1)
      return false;
    const form& one = *std::ranges::find_if(forms, [&](const form& each) { return suits(each); });
    if (one.find == nullptr) return false;
    std::size_t indexes[most_axes];
    indexes[0] = placement;
    std::fill_n(indexes + 1, op.attributes, 0);
    for (std::size_t i = 0; i != keys.size(); ++i) indexes[1 + op.attributes + i] = index_of(i);
    std::size_t route = 0;
    if (!one.find(route, indexes)) return winner = {}, true;
    winner = {&one, static_cast<std::size_t>(
                        std::find(one.routes + route, one.routes + op.texts.size(), route + 1) -
                        one.routes)};
    return true;
  }

  void scan() {
    // As in `dispatch`, a row on the types beats a default, and then a better placement wins.
    std::vector<std::pair<found, ranking>> best;
    std::tuple<bool, bool, int> best_tier;
    for_each_candidate([&](const found& row) {
      const row_places& places = row.in->rows[row.row];
      const std::span inputs(places.on_axes + 1 + op.attributes, row.in->arity);
      const ranking its = rank({op.texts[row.row]->forms, row.in->arity}, keys.size(),
                               [&](std::size_t input, std::size_t operand) {
                                 const relation given =
                                     inputs[input]->to(index_of(operand), length);
                                 return row.in->ends_in_list && input + 1 == inputs.size() &&
                                                given != relation::unrelated
                                            ? relation::same
                                            : given;
                               });
      if (!its.takes) return;
      const std::tuple tier(
          combinations_of(places, 1 + op.attributes + inputs.size(), row.in->ignored) == 0,
          std::ranges::any_of(inputs, &input_place::is_unopened), places.on_axes[0]->own);
      if (best.empty() || tier < best_tier) best.clear(), best_tier = tier;
      if (tier == best_tier) best.emplace_back(row, its);
    });
    best_row<std::size_t> contest;
    for (std::size_t i = 0; i != best.size(); ++i) contest.offer(i, best[i].second);
    winner = best.empty() ? found{} : best[contest.row()].first;
    rival = best.empty() || contest.has_winner() ? found{} : best[contest.row() == 0 ? 1 : 0].first;
  }
};

}  // namespace detail
}  // namespace kerntab
