#pragma once

/// Tables that stand for their lines at each combination of some lists of types.

#include <boost/hana/fwd/basic_tuple.hpp>
#include <boost/hana/fwd/tuple.hpp>
#include <boost/hana/fwd/type.hpp>
#include <kerntab/table/detail/family_line.hpp>
#include <kerntab/table/detail/index.hpp>
#include <kerntab/table/detail/lists.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

// KERNTAB_FAMILY takes a type, or a constant such as a `hana::tuple_t`.
template <class List>
List list_type();
template <const auto& List>
auto list_type() -> std::remove_cvref_t<decltype(List)>;

template <class List>
struct as_mp_list {};
template <template <class...> class List, class... T>
struct as_mp_list<List<T...>> {
  using type = mp::mp_list<T...>;
};
template <class List>
struct as_mp_list<const List> : as_mp_list<List> {};

/// A `hana::type<T>` stands for `T`.
template <class T>
struct from_hana {
  using type = T;
};
template <class T>
  requires std::is_base_of_v<boost::hana::basic_type<typename T::type>, T>
struct from_hana<T> {
  using type = typename T::type;
};
template <class... T>
struct as_mp_list<boost::hana::tuple<T...>> {
  using type = mp::mp_list<typename from_hana<T>::type...>;
};
template <class... T>
struct as_mp_list<boost::hana::basic_tuple<T...>> : as_mp_list<boost::hana::tuple<T...>> {};

template <class List>
concept type_list = requires { typename as_mp_list<List>::type; };

/// Each type once, since `long` and `std::int64_t`, say, are one type on some systems only.
template <class List>
using types_in = distinct_t<typename as_mp_list<List>::type>;

}  // namespace detail

/// A list of types for a family's variable. Any MP11 list or Hana tuple of types will also do.
template <class... T>
struct types {};

/// One variable of a family, with the types that it takes. The name is for errors.
template <detail::field_name Name, class List>
struct family_variable {
  static constexpr auto name = Name;
  using list = List;
};

namespace detail {

struct kernel_pair {};
template <class A, class B>
struct pair_of_kernels : kernel_pair {};

/// Each row of KERNTAB_FAMILY declares a friend whose type names its kernel. Two rows declare one
/// function exactly when the compiler finds those expressions the same, and otherwise a call of it
/// is ambiguous.
template <class A, class B>
concept same_kernel = __is_same(A, B) || requires {
  sizeof(typename A::kerntab_identity) + sizeof(typename B::kerntab_identity);
  kerntab_one_kernel(pair_of_kernels<typename A::kerntab_identity, typename B::kerntab_identity>{});
};

template <class First, class Row>
concept repeats_row =
    First::kind == Row::kind && same_kernel<typename First::kernel, typename Row::kernel>;

/// Lines may overlap, or ignore a variable: a row with the same kind and kernel counts once.
template <class Rows, class Positions = std::make_index_sequence<mp::mp_size<Rows>::value>>
struct once_each {
  using type = Rows;
};
template <class... Rows, std::size_t... I>
  requires(sizeof...(Rows) > 1 && has_repeats<mp::mp_list<identity_of<Rows>...>>)
struct once_each<mp::mp_list<Rows...>, std::index_sequence<I...>> {
  using rows = mp::mp_list<Rows...>;
  using identities = mp::mp_list<identity_of<Rows>...>;
  template <class Row, std::size_t Position,
            std::size_t First = first_position<identity_of<Row>, identities>>
  using kept = keep_if<First == Position || !repeats_row<mp::mp_at_c<rows, First>, Row>, Row>;
  using type = joined<kept<Rows, I>...>;
};

template <class Variables>
struct variable_needs_a_list_of_types;  // Never defined; see diagnostics.hpp.

template <class Variables>
inline constexpr bool have_lists = false;
template <class... Variable>
  requires(type_list<typename Variable::list> && ...)
inline constexpr bool have_lists<types<Variable...>> = true;

template <class Variables, class... Lines>
struct family_rows;
template <class... Variable, class... Lines>
struct family_rows<types<Variable...>, Lines...> {
  template <class Line>
  using line = family_line<Line, domain<Variable, types_in<typename Variable::list>>...>;

  /// A single line cannot repeat a row if its inputs determine every variable.
  struct all {
    using rows = typename rows_at<mp::mp_product<mp::mp_list, types_in<typename Variable::list>...>,
                                  Lines...>::type;
    using type =
        typename choose<sizeof...(Lines) == 1 && (line<Lines>::tells_all_variables() && ...),
                        listing_of<rows>, once_each<rows>>::type;
  };
  template <class Call>
  using taking = once_each<joined<decltype(line<Lines>::template rows_for<Call>())...>>;
  template <class Call, class Miss>
  using reasons = listing_of<joined<decltype(line<Lines>::template reasons_for<Call, Miss>())...>>;
};

}  // namespace detail

/// A table that stands for its lines at each combination of its `Variables`, which are
/// `types<family_variable<...>...>`. Derive a named struct from it. A line is a struct with these
/// members, for the variables `A` and `B`:
///
///     template <class A, class B> requires (...)    // The clause is optional.
///     struct kerntab_row : kerntab::row<Cpu, Out<A, B>(In<A>, In<B>), kind, Kernel<A, B>> {};
///
///     template <template <class...> class Found, class A, class B>
///     static Found<A, B> kerntab_deduce(Cpu (*)(In<A>, In<B>));
///
/// The second is never defined, and repeats the placement and the inputs. Through it a call finds
/// its one row; without it, or where it cannot deduce a variable, the call expands the line.
template <class Op, class Variables, class... Lines>
struct family {
  static_assert(sizeof(detail::choose<detail::have_lists<Variables>, char,
                                      detail::variable_needs_a_list_of_types<Variables>>) != 0);
  using op = Op;

  // Not for callers. See "lazy tables".
  struct kerntab_all : detail::family_rows<Variables, Lines...>::all {};
  template <class Call>
  struct kerntab_for : detail::family_rows<Variables, Lines...>::template taking<Call> {};
  template <class Call, class Miss>
  struct kerntab_why : detail::family_rows<Variables, Lines...>::template reasons<Call, Miss> {};
};

}  // namespace kerntab
