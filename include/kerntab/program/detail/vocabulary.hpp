#pragma once

/// The words of the text format, derived from a registry's rows. No kernel is compiled for it.

#include <kerntab/dynamic/detail/unboxing.hpp>
#include <kerntab/files/detail/lines.hpp>
#include <kerntab/kernels/on_logical.hpp>
#include <kerntab/program/detail/literal_text.hpp>
#include <kerntab/program/program.hpp>
#include <kerntab/support/detail/made_once.hpp>
#include <kerntab/values/placement.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab::detail {

struct op_codec {
  std::string_view name;
  type_id type;
  box (*read)(cursor& in, const std::optional<dtype>& declared);
  void (*write)(std::string& out, const box& op);
  bool takes_a_part;
};

template <class Op>
struct op_functions {
  static box read(cursor& in, const std::optional<dtype>& declared) {
    return fields_text<Op>::read(in, declared);
  }
  static void write(std::string& out, const box& op) {
    fields_text<Op>::write(out, op.get<Op>());
    if (out.ends_with("{}")) out.resize(out.size() - 2);
  }
};

template <class Op>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr op_codec op_codec_of = {
    type_name<Op>, type_of<Op>, op_functions<Op>::read, op_functions<Op>::write, takes_a_part<Op>};

struct placement_codec {
  std::string_view name;
  type_id type;
  box (*read)(cursor& in);
  void (*write)(std::string& out, const box& placement);
};

/// Roles in parentheses for the built-in placements, and fields in braces for users'.
template <class Placement>
struct placement_functions {
  static constexpr bool one_role = std::is_same_v<Placement, HostPlacement>;
  static constexpr bool many_roles = std::is_base_of_v<role_list, Placement>;
  static constexpr bool has_roles =
      one_role || many_roles || std::is_base_of_v<three_roles<Placement>, Placement>;

  static box read(cursor& in) {
    if constexpr (many_roles) {
      std::vector<HostPlacement> hosts;
      in.list('(', ')', [&] { hosts.emplace_back(in.bare("a role")); });
      return Placement(std::move(hosts));
    } else if constexpr (has_roles) {
      in.expect('(');
      const auto next = [&](char after) {
        const role owner(in.bare("a role"));
        in.expect(after);
        return owner;
      };
      if constexpr (one_role) {
        return Placement(next(')'));
      } else {
        return Placement{next(','), next(','), next(')')};
      }
    } else {
      return text<Placement>::read(in);
    }
  }

  static void write(std::string& out, const box& placement) {
    if constexpr (std::is_same_v<Placement, HostPlacement>) {  // Nearly every line has one.
      (out += '(').append(placement.get<Placement>().owner().name()) += ')';
    } else if constexpr (has_roles) {
      const std::string described = placement.get<Placement>().describe();
      out.append(described, described.find('('));
    } else {
      op_functions<Placement>::write(out, placement);
    }
  }
};

template <class Placement>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr placement_codec placement_codec_of = {
    without_suffix(type_name<Placement>, "Placement"), type_of<Placement>,
    placement_functions<Placement>::read, placement_functions<Placement>::write};

struct known_row {
  const boxed_row* types;  ///< With nothing to call.
  const op_codec* op;
  const placement_codec* placement;
};

template <class Row>
using signature_of_row =
    mp::mp_apply<boxed_signature_t, mp::mp_push_front<typename Row::inputs, typename Row::output>>;

struct table_words {
  table_source record;
  const op_codec* op;
  const placement_codec* const* placements;  ///< One for each row.
};

template <class Table, class Rows = rows_in<Table>>
struct words_in;
template <class Table, class... Rows>
struct words_in<Table, mp::mp_list<Rows...>> {
  KERNTAB_DETAIL_PER_LIBRARY static constexpr row_record records[sizeof...(Rows) + 1] = {
      {nullptr, nullptr, &record_of<typename Rows::placement>, signature_of_row<Rows>::types,
       &text_of<Rows>, &signature_of_row<Rows>::extras, 0}...};
  KERNTAB_DETAIL_PER_LIBRARY static constexpr const placement_codec*
      placements[sizeof...(Rows) + 1] = {&placement_codec_of<typename Rows::placement>...};

  KERNTAB_DETAIL_PER_LIBRARY static const table_record& record() {
    static constexpr table_record table = {&op_record_of<typename Table::op>, nullptr,
                                           &origin_of<Table>, records, sizeof...(Rows)};
    return table;
  }
};

class signature_reader;

/// What is known of a registry's rows, for reading and checking programs.
class vocabulary {
 public:
  explicit vocabulary(std::span<const table_words> tables, std::span<const table_words> more = {});
  vocabulary(const vocabulary&) = delete;
  vocabulary& operator=(const vocabulary&) = delete;
  ~vocabulary();

  [[nodiscard]] std::span<const known_row> rows() const;
  [[nodiscard]] const signature_reader& signatures() const;

  /// The row for a call by the name of its op, or an error that lists the nearest.
  const known_row& find(std::string_view op, type_id placement, std::span<const type_id> inputs,
                        type_id output) const;

 private:
  struct contents;
  const contents* contents_;
};

template <class... Tables>
KERNTAB_DETAIL_PER_LIBRARY std::span<const table_words> words_of(
    mp::mp_list<Tables...> /*tables*/) {
  static constexpr table_words words[sizeof...(Tables) + 1] = {{words_in<Tables>::record,
                                                                &op_codec_of<typename Tables::op>,
                                                                words_in<Tables>::placements}...};
  return {words, sizeof...(Tables)};
}

/// Defined beside the ready compiled rows.
template <class Kernels>
const vocabulary& compiled_vocabulary();

template <class Kernels>
KERNTAB_DETAIL_PER_LIBRARY const vocabulary& vocabulary_of() {
  if constexpr (ready_compiled<Kernels>) {
    return compiled_vocabulary<Kernels>();
  } else {
    static constinit made_once<vocabulary> made;
    return made.get(words_of(tables_of_t<Kernels>{}));
  }
}

}  // namespace kerntab::detail
