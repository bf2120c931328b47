#pragma once

/// What a session's `around_call` gets. It is made for every row, so it is aggregates of references
/// with no function between the hook and the kernel.

#include <kerntab/table/fields.hpp>
#include <kerntab/table/row_info.hpp>
#include <tuple>
#include <utility>

namespace kerntab::detail {

template <std::size_t Position, class Argument>
struct slot {
  using type = Argument&&;
  type kerntab_held;
};

template <std::size_t Position, class Argument>
constexpr const auto& held_at(const slot<Position, Argument>& one) {
  return one.kerntab_held;
}

/// The placement, the attributes and the inputs, as the kernel takes them.
template <class Session, class... Slots>
struct held_arguments : Slots... {
  static constexpr std::size_t kerntab_count = sizeof...(Slots);
  Session& kerntab_session;
};

template <class Positions, class Session, class... Arguments>
struct numbered_slots;

template <std::size_t... I, class Session, class... Arguments>
struct numbered_slots<std::index_sequence<I...>, Session, Arguments...> {
  using type = held_arguments<Session, slot<I, Arguments>...>;
};

template <class Session, class... Arguments>
using held_t =
    typename numbered_slots<std::index_sequence_for<Arguments...>, Session, Arguments...>::type;

/// `Body` derives from `held_arguments`, and its `operator()` runs the kernel. That moves the
/// inputs which were temporaries.
template <class Call, class Body>
struct pending_call;

template <class Op, class Row, class Output, class Body>
struct pending_call<Op (*)(Row*, Output (*)()), Body> : Body {
  using op = Op;
  using row = Row;
  using output = Output;

  static constexpr const row_info& info() { return names_of_row<table<op>, row>.info; }

  [[nodiscard]] constexpr const auto& placement() const { return detail::held_at<0>(*this); }

  /// The op's struct.
  [[nodiscard]] constexpr op attributes() const {
    return [&]<std::size_t... A>(std::index_sequence<A...>) {
      return op{detail::held_at<1 + A>(*this)...};
    }(std::make_index_sequence<mp::mp_size<attributes_t<op>>::value>{});
  }

  /// A tuple of const references.
  [[nodiscard]] constexpr auto inputs() const {
    constexpr std::size_t first = 1 + mp::mp_size<attributes_t<op>>::value;
    return [&]<std::size_t... X>(std::index_sequence<X...>) {
      return std::tie(detail::held_at<first + X>(*this)...);
    }(std::make_index_sequence<Body::kerntab_count - first>{});
  }
};

}  // namespace kerntab::detail
