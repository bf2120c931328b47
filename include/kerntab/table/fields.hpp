#pragma once

#include <boost/hana/fwd/accessors.hpp>
#include <boost/mp11/list.hpp>
#include <cstddef>
#include <kerntab/table/row.hpp>
#include <type_traits>
#include <utility>

namespace kerntab {
namespace detail {

template <std::size_t Size>
struct field_name {
  char chars[Size]{};

  constexpr field_name(const char (&text)[Size]) {
    for (std::size_t i = 0; i != Size; ++i) chars[i] = text[i];
  }
};

}  // namespace detail

/// A named data member.
template <detail::field_name Name, auto Member>
struct field;

/// The data members of an aggregate, in order. A struct lists them as
///
///     using kerntab_fields = kerntab::fields<kerntab::field<"axis", &Sum::axis>>;
///
/// and is then a Hana Struct wherever <kerntab/table/reflection.hpp> is included. The list itself
/// instantiates nothing, so files that only call ops do not pay for Hana.
template <class... Fields>
struct fields;

namespace detail {

template <class T>
concept lists_fields = requires { typename T::kerntab_fields; };

template <class Class, class Member>
Member member_type(Member Class::*);

template <class T, class Accessors>
struct field_types;

template <class T, field_name... Names, auto... Members>
struct field_types<T, fields<field<Names, Members>...>> {
  using type = mp::mp_list<decltype(detail::member_type(Members))...>;
};

template <class T, template <class...> class Tuple, template <class, class> class Pair,
          class... Names, class... Getters>
struct field_types<T, Tuple<Pair<Names, Getters>...>> {
  using type = mp::mp_list<std::remove_cvref_t<std::invoke_result_t<Getters, T&>>...>;
};

/// Any Hana Struct can be an op, and so can an empty struct.
template <class Op>
struct attributes_of : field_types<Op, decltype(boost::hana::accessors_impl<Op>::apply())> {};
template <lists_fields Op>
struct attributes_of<Op> : field_types<Op, typename Op::kerntab_fields> {};
template <class Op>
  requires(std::is_empty_v<Op> && !lists_fields<Op>)
struct attributes_of<Op> {
  using type = mp::mp_list<>;
};

template <class Op>
using attributes_t = typename attributes_of<Op>::type;

}  // namespace detail
}  // namespace kerntab
