#pragma once

/// Makes the result of a wrapper's row from that of its child's row.

#include <cstddef>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/op.hpp>
#include <kerntab/wrapper/detail/wrapping.hpp>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kerntab::detail {

/// The input whose child is `child`.
template <class Wrapper, class Child, class... Inputs>
Wrapper& wrapper_around(const Child& child, Inputs&... inputs) {
  Wrapper* found = nullptr;
  const auto consider = [&]<class Input>(Input& x) {
    if constexpr (std::is_same_v<Input, Wrapper>) {
      if (__builtin_addressof(child_of(x)) == __builtin_addressof(child))
        found = __builtin_addressof(x);
    }
  };
  (consider(inputs), ...);
  if (found == nullptr)
    fail({"a wrapper's row can return a reference only to an input that it changes"});
  return *found;
}

template <std::size_t Position, class Tuple>
decltype(auto) part_at(Tuple&& whole) {
  if constexpr (requires { whole.template get<Position>(); }) {  // A symbolic one.
    return whole.template get<Position>();
  } else {
    return std::get<Position>(std::forward<Tuple>(whole));
  }
}

/// `Lifted` is the output of the wrapper's row and `Plain` that of the child's. New wrappers get
/// the fields of `like`.
template <class Session, class Lifted, class Plain, class Child, class... Inputs>
decltype(auto) rewrap(const auto& like, Child&& child, Inputs&... inputs) {
  if constexpr (std::is_same_v<Lifted, Plain>) {
    return static_cast<result_t<Session, Plain>>(std::forward<Child>(child));
  } else if constexpr (std::is_reference_v<Lifted>) {
    return static_cast<Lifted>(wrapper_around<std::remove_cvref_t<Lifted>>(child, inputs...));
  } else if constexpr (requires { typename Lifted::kerntab_child; }) {
    return like.with_child(std::forward<Child>(child));
  } else {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return std::tuple<value_t<Session, mp::mp_at_c<Lifted, I>>...>(
          rewrap<Session, mp::mp_at_c<Lifted, I>, std::remove_cvref_t<mp::mp_at_c<Plain, I>>>(
              // NOLINTNEXTLINE(bugprone-use-after-move): each part is taken once.
              like, part_at<I>(std::forward<Child>(child)))...);
    }(std::make_index_sequence<mp::mp_size<Plain>::value>{});
  }
}

}  // namespace kerntab::detail
