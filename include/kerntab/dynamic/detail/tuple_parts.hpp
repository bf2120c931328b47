#pragma once

/// Takes a boxed tuple apart.

#include <array>
#include <cstddef>
#include <kerntab/dynamic/box.hpp>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// One part of a tuple.
struct part_record {
  type_id type;
  box (*take)(const box& whole, bool may_move);
  const part_record* parts;  ///< Its own, when it is a tuple too.
  std::size_t part_count;
};

template <class T, class RowType = row_type_t<T>>
struct parts_of {
  static constexpr std::span<const part_record> list{};
};

/// `Whole` is the tuple itself, or what stands for it in a symbolic session.
template <class Whole, class... Declared>
struct parts_of<Whole, std::tuple<Declared...>> {
  template <std::size_t Position>
  using part = std::remove_cvref_t<std::tuple_element_t<Position, Whole>>;

  template <std::size_t Position>
  KERNTAB_DETAIL_PER_ISA static box take(const box& whole, bool may_move) {
    if constexpr (std::is_same_v<Whole, std::tuple<Declared...>>) {
      using declared = std::tuple_element_t<Position, Whole>;
      const part<Position>& held = std::get<Position>(whole.get<Whole>());
      if (!may_move || !std::is_same_v<declared, part<Position>>)
        return box_ref(held).take<part<Position>>();
      return std::move(const_cast<part<Position>&>(held));
    } else {
      return whole.get<Whole>().template get<Position>();
    }
  }

  template <std::size_t... I>
  static constexpr std::array<part_record, sizeof...(I)> describe(
      std::index_sequence<I...> /*positions*/) {
    return {part_record{type_of<part<I>>, take<I>, parts_of<part<I>>::list.data(),
                        parts_of<part<I>>::list.size()}...};
  }

  KERNTAB_DETAIL_PER_LIBRARY static constexpr auto records =
      describe(std::index_sequence_for<Declared...>{});
  KERNTAB_DETAIL_PER_LIBRARY static constexpr std::span<const part_record> list = records;
};

inline std::span<const part_record> parts_within(const part_record& part) {
  return {part.parts, part.part_count};
}

/// Calls `visit(type, parts)` for a type and, if it has `parts`, for each of those in turn.
template <class Visit>
void for_each_nested(type_id type, std::span<const part_record> parts, Visit visit) {
  visit(type, parts);
  for (const part_record& part : parts) for_each_nested(part.type, parts_within(part), visit);
}

}  // namespace kerntab::detail
