#pragma once

/// The rows of an op as `bind` sees them, and a function that has been bound to one.

#include <cstddef>
#include <kerntab/dispatch/detail/axis.hpp>
#include <kerntab/dispatch/detail/row_places.hpp>
#include <kerntab/dispatch/dispatch_error.hpp>
#include <kerntab/table/row_info.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

namespace kerntab::detail {

template <class Value>
using key_t = typename keys_of<Value>::key;

/// A row's facts that depend only on its signature.
template <class Value>
struct signature_facts {
  std::optional<key_t<Value>> output;
  /// The position, from 1, of an input that no batch can serve, or 0 for an output that is no
  /// result.
  std::optional<std::size_t> obstacle;
};

/// The rows of an op that take a batch alike: so many inputs, of which the last may be a list. Each
/// form is one `dispatch`.
template <class Run>
struct batch_form {
  std::size_t arity;
  bool ends_in_list;
  const row_places* rows;  ///< One for each row of the op.
  const std::uint32_t* routes;
  std::uint64_t ignored;
  bool (*find)(std::size_t& route,
               const std::size_t* indexes);  ///< Null unless its table settles every call.
  Run run;
};

template <class Value>
struct op_rows {
  std::string_view name;
  std::size_t attributes;
  std::span<const row_text* const> texts;
  const signature_facts<Value>* facts;
  source_line (*origin)(std::size_t row);

  /// The names are made when they are first needed, and then last as long as the program.
  KERNTAB_DETAIL_PER_LIBRARY const row_info& info(std::size_t row) const {
    static std::mutex mutex;
    static auto& made = *new std::map<const row_text* const*, row_names>;
    const std::lock_guard lock(mutex);
    return made.try_emplace(&texts[row], name, *texts[row], origin(row)).first->second.info();
  }
};

/// What a bound function keeps. The op's struct and the placement are in a class derived from it.
template <class Value>
struct binding {
  const op_rows<Value>* op;
  std::size_t row;
  std::size_t route;
  std::size_t count;
  std::unique_ptr<key_t<Value>[]> inputs;
};

/// What messages call a key: its type, and the key itself where the type does not tell it.
template <class Value>
[[gnu::cold]] std::string name_of_key(const key_t<Value>& key) {
  using axis = varying_axis<const Value&>;
  using listed = typename as_mp_list<typename alternatives<Value>::list>::type;
  const std::size_t position = axis::keys::position_of(key);
  if (position >= mp::mp_size<listed>::value) return axis::describe_key(key);
  const std::string_view type = []<class... T>(mp::mp_list<T...>) {
    return names_of<T...>;
  }(listed{})[position];
  return mp::mp_size<listed>::value == length_of<axis>
             ? std::string(type)
             : join({type, " (", axis::describe_key(key), ")"});
}

template <class Value>
[[noreturn, gnu::cold, gnu::noinline]] void refuse_batch(const binding<Value>& bound,
                                                         const Value* batch, std::size_t count) {
  std::string planned;
  std::string given;
  for (std::size_t i = 0; i != bound.count; ++i)
    planned += (i != 0 ? ", " : "") + name_of_key<Value>(bound.inputs[i]);
  for (std::size_t i = 0; i != count; ++i)
    given += (i != 0 ? ", " : "") + name_of_key<Value>(keys_of<Value>::of(batch[i]));
  refuse(dispatch_fault::wrong_operand,
         {"a batch of (", given, ") does not fit a function that was bound for (", planned,
          "), to ", to_string(bound.op->info(bound.row))});
}

}  // namespace kerntab::detail
