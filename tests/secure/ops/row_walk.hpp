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

/// Different values for each `salt`, which use the whole of a ring or of a precision.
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
                : in.fitted(static_cast<number>(uint128{random()} << 64U | random()));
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

/// One row on one type. It holds only what depends on them, so that the checks are compiled once.
struct leaf_case {
  domain in, out;
  box placement;
  std::string placement_text;
  type_id output;
  bool refused;
  bool would_reveal;
  box (*call_typed)(const box& op, const std::vector<model>& inputs);
  std::vector<box> (*boxed_inputs)(const std::vector<model>& inputs);
  reading (*read_result)(const box& result);

  /// Whether a value was compared.
  [[nodiscard]] bool check(const box& op, const std::vector<model>& inputs,
                           const model& expected) const {
    if (refused) {
      CHECK_ERROR(in.kind == domain::real ? "encode it" : "has no row", call_typed(op, inputs));
      return false;
    }
    const boxed_call boxed{op, placement, boxed_inputs(inputs), output};
    if (would_reveal) {
      CHECK_ERROR("would reveal a secret", call_typed(op, inputs));
      CHECK_ERROR("would reveal a secret", call_boxed(boxed));
      CHECK_ERROR("would reveal a secret", call_traced(boxed));
      return false;
    }
    const reading typed = read_result(call_typed(op, inputs));
    compare(typed, expected, out, placement_text);
    CHECK(read_result(call_boxed(boxed)) == typed);
    CHECK(read_result(call_traced(boxed)) == typed);
    return true;
  }
};

template <class T>
reading read_boxed(const box& result) {
  return read(result.get<T>());
}

template <class Leaf, class Inputs,
          class Positions = std::make_index_sequence<mp::mp_size<Inputs>::value>>
struct operands_for;
template <class Leaf, class... Inputs, std::size_t... I>
struct operands_for<Leaf, mp::mp_list<Inputs...>, std::index_sequence<I...>> {
  static constexpr bool on_tensor = (std::is_same_v<operand_of<Inputs>, Tensor> || ...);

  static std::vector<box> boxed([[maybe_unused]] const std::vector<model>& models) {
    std::vector<box> boxes;
    (add_boxes(boxes, make_input<Inputs, Leaf>(models, I)), ...);
    return boxes;
  }

  template <class Op, class Placement, class Output>
  static box call(const box& attributes, [[maybe_unused]] const std::vector<model>& models) {
    return op<Op>::with(attributes.get<Op>())
        .template as<Output>(row_session(), placement_for<Placement>(),
                             make_input<Inputs, Leaf>(models, I)...);
  }
};

/// The ops that a host may apply to a secret: those that mean to reveal it, and one that reads
/// none.
using may_take_secrets = mp::mp_list<Reveal, Identity, Cast, CastTo, Output, Save, ShapeOp>;

/// `Spec::refuses(in, replicated)` tells the element types that a row on `Tensor` has no kernel
/// for.
template <class Spec, class Op, class Row, class Leaf>
leaf_case case_for() {
  using output = typename Row::output;
  using placement = typename Row::placement;
  using output_leaves = typename leaves<output>::type;
  using operands = operands_for<Leaf, typename Row::inputs>;
  return {io<Leaf>::elements,
          io<mp::mp_if<mp::mp_contains<output_leaves, Leaf>, Leaf,
                       mp::mp_front<output_leaves>>>::elements,
          placement_for<placement>(),
          placement_for<placement>().describe(),
          type_of<output>,
          operands::on_tensor &&
              Spec::refuses(io<Leaf>::elements, std::is_same_v<placement, ReplicatedPlacement>),
          std::is_same_v<placement, HostPlacement> && placed_on<Leaf, ReplicatedPlacement> &&
              !std::is_same_v<Leaf, ReplicatedShape> &&
              !mp::mp_empty<typename Row::inputs>::value &&
              !mp::mp_contains<may_take_secrets, Op>::value,
          operands::template call<Op, placement, output>,
          operands::boxed,
          read_boxed<output>};
}

using case_maker = leaf_case (*)();
struct named_case {
  std::string_view leaf;
  case_maker make;
};

template <class Spec, class Op, class Row, class... Leaves>
std::vector<named_case> cases_of(mp::mp_list<Leaves...> /*leaves*/) {
  return {{type_name<Leaves>, case_for<Spec, Op, Row, Leaves>}...};
}

template <class Row>
using last_operand =
    operand_of<mp::mp_back<mp::mp_push_front<typename Row::inputs, typename Row::output>>>;

/// `Spec::examples(in, out)` lists the cases.
template <class Spec, class Table>
void walk_rows() {
  using op = typename Table::op;
  const auto cases = []<class... Rows>(mp::mp_list<Rows...> /*rows*/) {
    return std::vector<std::vector<named_case>>{
        cases_of<Spec, op, Rows>(typename leaves<last_operand<Rows>>::type{})...};
  }(kerntab::detail::rows_in<Table>{});
  for (std::size_t position = 0; position != cases.size(); ++position) {
    const std::string name = to_string(rows<Table>[position]);
    bool compared = false;
    for (const named_case& named : cases[position]) {
      INFO(name, " holding ", named.leaf);
      const leaf_case leaf = named.make();
      for (const example<op>& one : Spec::examples(leaf.in, leaf.out))
        compared = leaf.check(one.op, one.inputs, one.expected) || compared;
    }
    CHECK_MESSAGE(compared, "no value was checked for ", name);
  }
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
