#pragma once

/// Note: the records of rows.
///
/// Whatever is worked out while compiling costs each build a thousand times what it costs a run. So
/// the record of a compiled row is only a few pointers. Keys and hash tables are made from
/// the records when a table is first used, and a row's names when they are.

#include <cstddef>
#include <cstdint>
#include <forward_list>
#include <kerntab/dynamic/attributes.hpp>
#include <kerntab/dynamic/detail/boxed_row.hpp>
#include <span>
#include <vector>

namespace kerntab::detail {

/// What only some signatures have. See `boxed_row`.
struct signature_extras {
  type_id result;
  type_id repeated;
  std::span<const part_record> parts;
  output_form gives;
  bool may_borrow;
};

struct row_record {
  thunk call;
  any_call direct;
  const type_record* placement;
  const type_record* const* types;  ///< The output and then the inputs.
  const row_text* text;
  const signature_extras* extras;
  std::uint64_t taken;
};

struct table_record {
  const op_record* op;  ///< Null for a function.
  const session_record* session;
  const source_line* origin;
  const row_record* rows;
  std::size_t count;
};

/// It only gives an address, so that it runs on any processor, whatever its shard was built for.
using table_source = const table_record& (*)();

template <class... T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr const type_record* records_of[] = {&record_of<T>...};

/// The rows of some tables, and what those point to.
template <class = void>  // So that only the files that use it compile it.
class basic_boxed_rows {
 public:
  explicit basic_boxed_rows(std::span<const table_source> tables) {
    for (const table_source source : tables) {
      const table_record& table = source();
      for (const row_record& record : std::span(table.rows, table.count)) add(table, record);
    }
  }
  basic_boxed_rows(const basic_boxed_rows&) = delete;
  basic_boxed_rows& operator=(const basic_boxed_rows&) = delete;

  [[nodiscard]] std::span<const boxed_row> rows() const { return rows_; }

 private:
  void add(const table_record& table, const row_record& record) {
    std::vector<type_id>& inputs = inputs_.emplace_front();
    for (std::size_t i = 0; i != record.text->arity; ++i) inputs.emplace_back(*record.types[i + 1]);
    boxed_row& made = rows_.emplace_back();
    made.call = record.call;
    made.direct = record.direct;
    if (table.op != nullptr) made.op = table.op->type;
    made.placement = type_id(*record.placement);
    made.inputs = inputs;
    made.forms = {record.text->forms, record.text->arity};
    for (const input_form form : made.forms)
      made.is_plain = made.is_plain && form == input_form::plain;
    made.result = made.output = type_id(*record.types[0]);
    made.key = key_of(made.op.key(), made.placement.key(), made.inputs);
    made.session = table.session;
    made.is_available = record.placement->available == nullptr || record.placement->available();
    if (table.session != nullptr && made.is_available)
      made.key_with_session = made.key + table.session->mark.key();
    made.operand_count = inputs.size();
    made.output_key = made.output.key();
    made.names = &names_.emplace_front(made.op.name(), *record.text, *table.origin);
    made.op_struct = table.op;
    made.table_row = record.text;
    made.taken = record.taken;
    if (record.extras != nullptr) add_extras(made, *record.extras);
    made.gives_small_value = made.result.record().fits_inline;
  }

  static void add_extras(boxed_row& made, const signature_extras& extras) {
    made.result = extras.result;
    made.repeated = extras.repeated;
    if (made.repeated != type_id())
      made.spread = reinterpret_cast<spread_calls>(std::exchange(made.direct, nullptr));
    made.parts = extras.parts;
    made.gives = extras.gives;
    made.may_borrow = extras.may_borrow;
  }

  std::forward_list<lazy_names> names_;
  std::forward_list<std::vector<type_id>> inputs_;
  std::vector<boxed_row> rows_;
};
using boxed_rows = basic_boxed_rows<>;

}  // namespace kerntab::detail
