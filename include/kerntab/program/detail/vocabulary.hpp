#pragma once

/// The words of the text format, derived from a registry's rows. No kernel is compiled for it.

#include <array>
#include <kerntab/dynamic/detail/miss.hpp>
#include <kerntab/dynamic/detail/thunks.hpp>
#include <kerntab/program/detail/literal_text.hpp>
#include <kerntab/program/program.hpp>
#include <kerntab/values/placement.hpp>
#include <span>
#include <string>
#include <string_view>

namespace kerntab::detail {

struct op_codec {
  std::string_view name;
  box (*read)(cursor& in, const std::optional<dtype>& declared);
  void (*write)(std::string& out, const box& op);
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
inline constexpr op_codec op_codec_of = {type_name<Op>, op_functions<Op>::read,
                                         op_functions<Op>::write};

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
    if constexpr (has_roles) {
      const std::string described = placement.get<Placement>().describe();
      out.append(described, described.find('('));
    } else {
      op_functions<Placement>::write(out, placement);
    }
  }
};

template <class Placement>
inline constexpr placement_codec placement_codec_of = {
    without_suffix(type_name<Placement>, "Placement"), type_of<Placement>,
    placement_functions<Placement>::read, placement_functions<Placement>::write};

struct known_row {
  boxed_row types;  ///< With nothing to call.
  const op_codec* op;
  const placement_codec* placement;
};

template <class Table, class Row,
          class Signature = mp::mp_apply<
              boxed_signature_t, mp::mp_push_front<typename Row::inputs, typename Row::output>>>
inline constexpr known_row known_row_of = {
    Signature::template row<typename Table::op, typename Row::placement>(nullptr, nullptr,
                                                                         &info_of<Table, Row>),
    &op_codec_of<typename Table::op>, &placement_codec_of<typename Row::placement>};

template <class... Tables, class... Rows>
constexpr std::array<known_row, sizeof...(Rows)> list_known_rows(
    mp::mp_list<table_row<Tables, Rows>...> /*rows*/) {
  return {known_row_of<Tables, Rows>...};
}

template <class Kernels>
inline constexpr auto vocabulary_of = list_known_rows(all_rows<Kernels>{});

using vocabulary = std::span<const known_row>;

/// The row for a call by the name of its op, or an error that lists the nearest.
inline const known_row& find_row(vocabulary known, std::string_view op, type_id placement,
                                 std::span<const type_id> inputs, type_id output) {
  for (const known_row& one : known) {
    if (one.types.output == output && one.op->name == op && one.types.takes(placement, inputs))
      return one;
  }
  std::vector<candidate> candidates;
  for (const known_row& one : known) candidates.push_back({one.types.info});
  no_row(names_of_call(op, placement, inputs, &output), candidates, false);
}

}  // namespace kerntab::detail
