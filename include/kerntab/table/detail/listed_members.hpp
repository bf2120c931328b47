#pragma once

#include <kerntab/table/reflection.hpp>
#include <utility>

namespace kerntab::detail {

struct any_member {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... I>
constexpr bool takes_another(std::index_sequence<I...> /*listed*/) {
  return requires(T x) { T{std::move(member_at<I>(x))..., any_member{}}; };
}

/// Whether an aggregate has no members but those that it lists as its fields.
template <class T>
inline constexpr bool lists_every_member =
    !takes_another<T>(std::make_index_sequence<mp::mp_size<attributes_t<T>>::value>{});

}  // namespace kerntab::detail
