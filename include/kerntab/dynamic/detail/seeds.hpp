#pragma once

/// Note: seeds.
///
/// Whatever is worked out while compiling costs each build a thousand times what it costs a run. So
/// a compiled row is only a few pointers, its seed. Keys, names and hash tables are grown from the
/// seeds when a table is first used.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <kerntab/dynamic/detail/op_record.hpp>
#include <span>
#include <vector>

namespace kerntab::detail {

/// What only some signatures have. See `boxed_row`.
struct signature_extras {
  type_id result;
  type_id repeated;
  std::span<const input_rule> rules;
  std::span<const part_record> parts;
  bool gives_reference;
};

struct row_seed {
  thunk call;
  any_call direct;
  const type_record* placement;
  const type_record* const* types;  ///< The output and then the inputs.
  const row_text* text;
  const signature_extras* extras;
  std::uint64_t taken;
};

struct table_seed {
  const op_record* op;  ///< Null for a function.
  const session_record* session;
  const source_line* origin;
  const row_seed* rows;
  std::size_t count;
};

/// It only gives an address, so that it runs on any processor, whatever its shard was built for.
using table_source = const table_seed& (*)();

template <class... T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr const type_record* records_of[] = {&record_of<T>...};

/// The rows of some tables, and what those point to.
class grown_rows {
 public:
  explicit grown_rows(std::span<const table_source> tables) {
    for (const table_source source : tables) {
      const table_seed& table = source();
      for (const row_seed& seed : std::span(table.rows, table.count)) grow(table, seed);
    }
  }
  grown_rows(const grown_rows&) = delete;
  grown_rows& operator=(const grown_rows&) = delete;

  [[nodiscard]] std::span<const boxed_row> rows() const { return rows_; }

 private:
  void grow(const table_seed& table, const row_seed& seed) {
    std::vector<type_id>& inputs = inputs_.emplace_back();
    for (std::size_t i = 0; i != seed.text->arity; ++i) inputs.emplace_back(*seed.types[i + 1]);
    boxed_row& made = rows_.emplace_back();
    made.call = seed.call;
    made.direct = seed.direct;
    if (table.op != nullptr) made.op = table.op->type;
    made.placement = type_id(*seed.placement);
    made.inputs = inputs;
    made.result = made.output = type_id(*seed.types[0]);
    made.key = key_of(made.op.key(), made.placement.key(), made.inputs);
    made.session = table.session;
    made.is_available = seed.placement->available == nullptr || seed.placement->available();
    if (table.session != nullptr && made.is_available)
      made.key_with_session = made.key + table.session->mark.key();
    made.operand_count = inputs.size();
    made.output_key = made.output.key();
    made.info = &names_.emplace_back(made.op.name(), *seed.text, *table.origin).info();
    made.op_struct = table.op;
    made.table_row = seed.text;
    made.taken = seed.taken;
    if (seed.extras != nullptr) add_extras(made, *seed.extras);
    made.gives_small_value = made.result.record().fits_inline;
  }

  static void add_extras(boxed_row& made, const signature_extras& extras) {
    made.result = extras.result;
    made.repeated = extras.repeated;
    if (made.repeated != type_id())
      made.spread = reinterpret_cast<spread_calls>(std::exchange(made.direct, nullptr));
    made.rules = extras.rules;
    made.parts = extras.parts;
    made.gives_reference = extras.gives_reference;
  }

  std::deque<row_names> names_;
  std::deque<std::vector<type_id>> inputs_;
  std::vector<boxed_row> rows_;
};

}  // namespace kerntab::detail
