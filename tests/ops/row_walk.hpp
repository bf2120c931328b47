#pragma once

/// Calls every row of a table on every type that its inputs can hold, and compares the result with
/// the op's model and with the same call boxed and traced. `row_coverage_test.cpp` fails
/// when a built-in table is not walked.

#include <kerntab/kerntab.hpp>
#include <kerntab/table/reflection.hpp>
#include <set>
#include <string>
#include <vector>

#include "ops/other_ways.hpp"
#include "support/check.hpp"
#include "support/values.hpp"

namespace test {

template <class Op>
struct example {
  Op op;
  std::vector<model> inputs;
  model expected;
};

template <class T>
void add_boxes(std::vector<box>& boxes, T input) {
  if constexpr (detail::contiguous<T>) {
    for (auto& item : input) boxes.emplace_back(std::move(item));
  } else {
    boxes.emplace_back(std::move(input));
  }
}

/// Different values for each `salt`, which use the whole of a ring.
inline model sample(const domain& in, sizes shape, unsigned salt = 0) {
  if (in.kind == domain::shape) return {{4}, {2, 3, 5, 7}};
  if (in.kind == domain::block) return positions({16});
  if (in.kind == domain::text) return {{4}, {'a', '"', '\n', -1}};
  if (in.kind == domain::unit) return {};
  if (in.length != 0) shape[0] = in.length;
  std::mt19937_64 random(salt);
  model out = positions(shape);
  for (number& value : out.values) {
    value = in.kind == domain::real
                ? static_cast<number>(random() % 2001) - 1000
                : in.wrap(static_cast<number>(uint128{random()} << 64U | random()));
  }
  return out;
}

inline std::set<std::string>& walked_rows() {
  static std::set<std::string> names;
  return names;
}

template <class Input>
using operand_of = detail::operand_t<Input>;

/// The last input holds a `Leaf`. So do the others, if they can.
template <class Input, class Leaf>
auto make_input(const std::vector<model>& models, std::size_t position) {
  using operand = operand_of<Input>;
  using held = mp::mp_if<mp::mp_contains<typename leaves<operand>::type, Leaf>, Leaf, operand>;
  if constexpr (detail::is_vec<Input>) {
    std::vector<operand> items;
    items.reserve(models.size());
    for (const model& x : models) items.emplace_back(io<held>::make(x));
    return items;
  } else {
    return operand(io<held>::make(models.at(position)));
  }
}

inline void compare(const reading& got, model expected, const domain& out,
                    const std::string& placement) {
  for (number& value : expected.values) value = out.wrap(value);
  CHECK_MESSAGE(got.contents == expected, text_of(got.contents), " is not ", text_of(expected));
  CHECK(got.placement == placement);
  CHECK(got.bits == (out.fixed ? std::optional(test_precision) : std::nullopt));
}

/// `Spec::examples(in, out)` lists the cases, and `Spec::refuses(in, replicated)` the element types
/// that a row on `Tensor` has no kernel for.
template <class Spec, class Op, class Row, class Leaf, class... Inputs, std::size_t... I>
std::size_t check_leaf(mp::mp_list<Inputs...> /*inputs*/, std::index_sequence<I...> /*positions*/) {
  using output = typename Row::output;
  using output_leaves = typename leaves<output>::type;
  const domain in = io<Leaf>::elements;
  const domain out = io<
      mp::mp_if<mp::mp_contains<output_leaves, Leaf>, Leaf, mp::mp_front<output_leaves>>>::elements;
  const auto placement = placement_for<typename Row::placement>();
  std::size_t compared = 0;
  for (const example<Op>& one : Spec::examples(in, out)) {
    const auto call = [&] {
      return detail::with_members(one.op, [&](const auto&... attributes) {
        return op<Op>::template as<output>(row_session(), placement, attributes...,
                                           make_input<Inputs, Leaf>(one.inputs, I)...);
      });
    };
    const bool on_tensor = (std::is_same_v<operand_of<Inputs>, Tensor> || ...);
    if (on_tensor &&
        Spec::refuses(in, std::is_same_v<typename Row::placement, ReplicatedPlacement>)) {
      CHECK_ERROR(in.kind == domain::real ? "encode it" : "has no row", call());
    } else {
      const reading typed = read(call());
      compare(typed, one.expected, out, placement.describe());
      boxed_call boxed{one.op, placement, {}, type_of<output>};
      (add_boxes(boxed.inputs, make_input<Inputs, Leaf>(one.inputs, I)), ...);
      CHECK(read(call_boxed(boxed).get<output>()) == typed);
      CHECK(read(call_traced(boxed).get<output>()) == typed);
      ++compared;
    }
  }
  return compared;
}

template <class Spec, class Table>
void walk_rows() {
  std::size_t position = 0;
  mp::mp_for_each<typename Table::rows>([&]<class Row>(Row) {
    const std::string name = to_string(rows<Table>[position++]);
    using inputs = typename Row::inputs;
    using last = operand_of<mp::mp_back<mp::mp_push_front<inputs, typename Row::output>>>;
    std::size_t compared = 0;
    mp::mp_for_each<mp::mp_transform<std::type_identity, typename leaves<last>::type>>(
        [&]<class Leaf>(std::type_identity<Leaf>) {
          INFO(name, " holding ", type_name<Leaf>);
          compared += check_leaf<Spec, typename Table::op, Row, Leaf>(
              inputs{}, std::make_index_sequence<mp::mp_size<inputs>::value>{});
        });
    CHECK_MESSAGE(compared != 0, "no value was checked for ", name);
  });
}

struct spec {
  static bool refuses(const domain& in, bool replicated) {
    return replicated && in.kind == domain::real;
  }
};

template <class Table>
bool note_walk() {
  for (const row_info& info : rows<Table>) walked_rows().insert(to_string(info));
  return true;
}

}  // namespace test

#define TEST_ROWS(Table, ...)                                           \
  [[maybe_unused]] const bool walks_##Table = test::note_walk<Table>(); \
  TEST_CASE("every row of " #Table) { test::walk_rows<__VA_ARGS__, Table>(); }
