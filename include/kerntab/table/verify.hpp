#pragma once

#include <kerntab/table/detail/caller.hpp>
#include <kerntab/table/row_info.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

template <class Session, class Tables, class Rows>
struct first_row_error;
template <class Session, class Tables, class... Listed>
struct first_row_error<Session, Tables, mp::mp_list<Listed...>> {
  using clash = typename first_clash<Tables>::type;
  using type =
      first_error<choose<__is_same(clash, char), void, clash>,
                  typename runner_t<Session, typename Listed::op,
                                    typename Listed::row>::template verify_error<Session>...>;
};

}  // namespace detail

/// Checks that every row's kernel fits its signature in `Session`, called or not, and narrows none
/// of its inputs. A misfit or a duplicate is a compile error that names the row. It expands
/// every family. Use it as `static_assert(verify<Session>())`, or give it some of the rows.
template <class Session, kernel_set Kernels = typename Session::kernels>
constexpr bool verify() {
  using verify_error =
      typename detail::first_row_error<Session, detail::distinct_t<detail::tables_of_t<Kernels>>,
                                       detail::all_rows<Kernels>>::type;
  static_assert(sizeof(verify_error) != 0);
  return true;
}

}  // namespace kerntab
