#pragma once

#include <boost/hana/fwd/accessors.hpp>
#include <boost/mp11/list.hpp>
#include <cstddef>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/row.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace kerntab {

/// A named data member.
template <detail::field_name Name, auto Member, bool HasDefault = false>
struct field {
  // nvcc cannot deduce a pack of these, so they are read as members.
  static constexpr auto name = Name;
  static constexpr auto member = Member;
  static constexpr bool has_default = HasDefault;
};

/// A data member with an initialiser, which serves wherever the field is left out.
template <detail::field_name Name, auto Member>
using defaulted_field = field<Name, Member, true>;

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

template <auto Member>
struct member_getter {
  template <class T>
  KERNTAB_DETAIL_ANYWHERE constexpr auto&& operator()(T&& object) const noexcept {
    return static_cast<T&&>(object).*Member;
  }
};

/// One attribute of an op, however the op declares it.
template <class Type, field_name Name, class Getter, bool HasDefault>
struct attribute {
  using type = Type;
  using getter = Getter;
  static constexpr auto name = Name;
  static constexpr bool has_default = HasDefault;
};

template <class T, class Accessors>
struct described_fields;

template <class T, class... Field>
struct described_fields<T, fields<Field...>> {
  using types = mp::mp_list<decltype(detail::member_type(Field::member))...>;
  using list = mp::mp_list<attribute<decltype(detail::member_type(Field::member)), Field::name,
                                     member_getter<Field::member>, Field::has_default>...>;
};

template <template <char...> class String, char... Letters>
constexpr field_name<sizeof...(Letters) + 1> name_from(String<Letters...>* /*name*/) {
  return {{Letters..., '\0'}};
}

template <class T, template <class...> class Tuple, template <class, class> class Pair,
          class... Names, class... Getters>
struct described_fields<T, Tuple<Pair<Names, Getters>...>> {
  template <class Getter>
  using type_by = std::remove_cvref_t<std::invoke_result_t<Getter, T&>>;

  using types = mp::mp_list<type_by<Getters>...>;
  using list = mp::mp_list<
      attribute<type_by<Getters>, name_from(static_cast<Names*>(nullptr)), Getters, false>...>;
};

/// Any Hana Struct can be an op, and so can an empty struct.
template <class Op>
struct attributes_of : described_fields<Op, decltype(boost::hana::accessors_impl<Op>::apply())> {};
template <lists_fields Op>
struct attributes_of<Op> : described_fields<Op, typename Op::kerntab_fields> {};
template <class Op>
  requires(std::is_empty_v<Op> && !lists_fields<Op>)
struct attributes_of<Op> : described_fields<Op, fields<>> {};

/// The types of an op's attributes.
template <class Op>
using attributes_t = typename attributes_of<Op>::types;

/// An op's `attribute`s.
template <class Op>
using attribute_list_t = typename attributes_of<Op>::list;

template <class Op, class Attribute>
constexpr typename Attribute::type default_of() {
  static_assert(
      std::is_default_constructible_v<Op>,
      "kerntab: defaults are read from Op{}, so each attribute of this op needs a default "
      "or a default constructor");
  return typename Attribute::getter{}(Op{});
}

/// The value of an attribute that has no default, in a `.with({...})` that leaves it out.
template <class Op, field_name Name, class Type>
struct left_out {
  static_assert(sizeof(missing_attribute<Op, Name>) != 0);
  static Type value();
};
template <class Op, field_name Name, class T>
struct left_out<Op, Name, std::optional<T>> {
  static constexpr std::optional<T> value() { return std::nullopt; }
};

}  // namespace detail
}  // namespace kerntab
