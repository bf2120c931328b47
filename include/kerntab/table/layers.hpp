#pragma once

/// Registries in which some rows give way to others.

#include <kerntab/table/detail/narrowing.hpp>
#include <kerntab/table/placement.hpp>
#include <kerntab/table/registry.hpp>
#include <kerntab/table/row_info.hpp>
#include <type_traits>

namespace kerntab {
namespace detail {

/// The kernel of `Row`, for a placement that converts to that row's. One that derives from it is
/// passed on as it is if the kernel can take it, so that the ops which the kernel calls stay there.
template <class Row>
struct falls_back {
  using kerntab_source = Row;
  using kernel = typename Row::kernel;
  using base = typename Row::placement;

  template <class S, class P, class... X>
  static constexpr bool passes_on = requires {
    requires std::is_base_of_v<base, P>;
    requires __is_same(returned_t<kernel, S&, const P&, X...>,
                       returned_t<kernel, S&, const base&, X...>);
  };

  template <class S, class P, class... X,
            class Passed = const choose<passes_on<S, P, X...>, P, base>&>
  [[gnu::always_inline]] constexpr returned_t<kernel, S&, Passed, X...> operator()(
      S& session, const P& placement, X&&... x) const
      noexcept(!tuned_placement<base> && noexcept(kernel{}(session, static_cast<Passed>(placement),
                                                           static_cast<X&&>(x)...))) {
    if constexpr (tuned_placement<P>) {
      return inlined<kernel>{}(session, static_cast<Passed>(placement), static_cast<X&&>(x)...);
    } else if constexpr (tuned_placement<base>) {
      return tuned_kernel<kernel, base>{}(session, static_cast<Passed>(placement),
                                          static_cast<X&&>(x)...);
    } else {
      return kernel{}(session, static_cast<Passed>(placement), static_cast<X&&>(x)...);
    }
  }
};

/// Makes rows on `To` of the rows on `From`, and so turns a call on `To` into one on `From`.
template <class To, class From>
struct other_placement {
  template <class Whole>
  using whole = marker<Whole, other_placement>;
  template <class Row>
  using rows = keep_if<__is_same(typename Row::placement, From),
                       row<To, typename Row::signature, Row::kind, falls_back<Row>>>;

  template <class Placement, class... X>
  static auto source_of(Placement (*)(X...))
      -> choose<__is_same(Placement, To), From, void> (*)(X...);
  template <class Call>
  using source = std::remove_pointer_t<decltype(source_of(static_cast<Call*>(nullptr)))>;
};

template <class Table, class Rivals>
using covered = choose<mp::mp_empty<Rivals>::value, Table, layer<Table, same_placement, Rivals>>;

template <class Top, class Base>
struct under;
template <class Top, class... Base>
struct under<Top, mp::mp_list<Base...>> {
  using tables = mp::mp_list<covered<Base, tables_for<typename Base::op, Top>>...>;
};

template <class Tables, class Placement, class Fallback>
struct fallbacks;
template <class... Tables, class Placement, class Fallback>
struct fallbacks<mp::mp_list<Tables...>, Placement, Fallback> {
  using all = mp::mp_list<Tables...>;
  using tables = mp::mp_list<
      layer<Tables, other_placement<Placement, Fallback>, tables_for<typename Tables::op, all>>...>;
};

}  // namespace detail

/// The rows of both. Where they have the same row it is `Top`'s, also for calls that the kernels
/// of `Base` make.
template <kernel_set Top, kernel_set Base>
struct overlay : registry<Top, detail::under<detail::tables_of_t<Top>, detail::tables_of_t<Base>>> {
};

/// The rows of `Kernels`, and each row on `Fallback` that `Placement` lacks as a row on
/// `Placement`. The kernel gets `Placement` if it accepts it and `Placement` derives from
/// `Fallback`. Otherwise it gets a `Fallback`. Nest it to make a chain, with the last resort
/// inside.
template <kernel_set Kernels, class Placement, class Fallback>
struct with_fallback
    : registry<Kernels, detail::fallbacks<detail::tables_of_t<Kernels>, Placement, Fallback>> {
  static_assert(std::is_convertible_v<const Placement&, const Fallback&>,
                "kerntab: a placement must convert to its fallback; derive it from that, or give "
                "it a conversion operator");
};

}  // namespace kerntab
