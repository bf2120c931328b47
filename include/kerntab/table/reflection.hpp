#pragma once

#include <kerntab/support/detail/hide_macros.inc>
//
#include <boost/hana/accessors.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/pair.hpp>
#include <boost/hana/string.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/unpack.hpp>
#include <cstddef>
#include <kerntab/table/fields.hpp>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

template <field_name Name, std::size_t... I>
constexpr auto hana_name(std::index_sequence<I...> /*positions*/) {
  return boost::hana::string_c<Name.chars[I]...>;
}

template <class Fields>
struct hana_accessors;
template <field_name... Names, auto... Members, bool... Defaults>
struct hana_accessors<fields<field<Names, Members, Defaults>...>> {
  static constexpr auto apply() {
    return boost::hana::make_tuple(boost::hana::make_pair(
        hana_name<Names>(std::make_index_sequence<sizeof(Names.chars) - 1>{}),
        member_getter<Members>{})...);
  }
};

}  // namespace kerntab::detail

template <kerntab::detail::lists_fields T>
struct boost::hana::accessors_impl<T>
    : kerntab::detail::hana_accessors<typename T::kerntab_fields> {};

namespace kerntab {

/// A struct whose members can be walked: a Hana Struct, one with `kerntab_fields`, or an empty one.
template <class T>
concept reflected = boost::hana::Struct<T>::value || std::is_empty_v<T>;

namespace detail {

/// Calls `f(accessor...)` with one Hana (name, getter) pair per field.
template <class T, class F>
constexpr decltype(auto) with_accessors(F&& f) {
  if constexpr (boost::hana::Struct<T>::value) {
    return boost::hana::unpack(boost::hana::accessors<T>(), std::forward<F>(f));
  } else {
    return std::forward<F>(f)();
  }
}

}  // namespace detail

/// Calls `visit(std::string_view name, auto& member)` for each field, in order.
template <class T, class Visitor>
  requires reflected<std::remove_const_t<T>>
constexpr void for_each_field(T& object, Visitor visit) {
  detail::with_accessors<std::remove_const_t<T>>([&](const auto&... accessor) {
    (visit(std::string_view(boost::hana::first(accessor).c_str()),
           boost::hana::second(accessor)(object)),
     ...);
  });
}

}  // namespace kerntab

#include <kerntab/support/detail/restore_macros.inc>
