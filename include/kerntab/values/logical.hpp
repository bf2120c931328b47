#pragma once

#include <algorithm>
#include <boost/mp11/algorithm.hpp>
#include <cstddef>
#include <kerntab/dynamic/type_id.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/values/wrapped.hpp>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kerntab {

template <class... Alternatives>
class OneOf;

namespace detail {

/// Whether a `T` is a `Sum`, or can be inside one at any depth.
template <class Sum, class T>
inline constexpr bool can_hold = std::is_same_v<Sum, T>;
template <class... Alternatives, class T>
inline constexpr bool can_hold<OneOf<Alternatives...>, T> =
    std::is_same_v<OneOf<Alternatives...>, T> || (can_hold<Alternatives, T> || ...);

}  // namespace detail

/// A logical type: one of several, chosen at run time. It is no `std::variant`, which made a third
/// of the functions that a shard compiled. It copies through the functions that boxes have anyway.
template <class... Alternatives>
class OneOf {
  template <class T>
  static constexpr std::size_t route_to = boost::mp11::mp_find<
      boost::mp11::mp_list<boost::mp11::mp_bool<detail::can_hold<Alternatives, T>>...>,
      boost::mp11::mp_true>::value;

  template <std::size_t Position>
  using at = boost::mp11::mp_at_c<boost::mp11::mp_list<Alternatives...>, Position>;

  static constexpr bool moves_safely = (std::is_nothrow_move_constructible_v<Alternatives> && ...);
  static constexpr std::size_t emptied = sizeof...(Alternatives);

 public:
  template <template <class> class Part>
  using rebind = OneOf<Part<Alternatives>...>;

  /// From an alternative, or from anything that an alternative can hold.
  template <class T>
    requires(detail::can_hold<Alternatives, std::remove_cvref_t<T>> || ...)
  OneOf(T&& value) : index_(route_to<std::remove_cvref_t<T>>) {
    ::new (bytes_) at<route_to<std::remove_cvref_t<T>>>(static_cast<T&&>(value));
  }

  OneOf(const OneOf& other)
    requires(box_can_copy<Alternatives> && ...)
      : index_(other.index_) {
    void (*const copy[])(void*, const void*) = {detail::type_functions<Alternatives>::copy...};
    copy[checked_index()](bytes_, other.bytes_);
  }

  OneOf(OneOf&& other) noexcept(moves_safely) : index_(other.index_) {
    void (*const move[])(void*, void*) = {detail::type_functions<Alternatives>::move...};
    move[checked_index()](bytes_, other.bytes_);
  }

  /// If a move throws here, this is left empty, and reading it is an error.
  OneOf& operator=(OneOf other) noexcept(moves_safely) {
    clear();
    void (*const move[])(void*, void*) = {detail::type_functions<Alternatives>::move...};
    move[other.checked_index()](bytes_, other.bytes_);
    index_ = other.index_;
    return *this;
  }

  [[gnu::noinline]] ~OneOf() { clear(); }

  /// The `T` inside, at any depth, or null.
  template <class T>
    requires(detail::can_hold<Alternatives, T> || ...)
  [[nodiscard]] const T* get_if() const {
    if (index_ != route_to<T>) return nullptr;
    const auto* const inside = std::launder(reinterpret_cast<const at<route_to<T>>*>(bytes_));
    if constexpr (std::is_same_v<at<route_to<T>>, T>) {
      return inside;
    } else {
      return inside->template get_if<T>();
    }
  }

  /// The `T` inside, at any depth, or an error.
  template <class T>
    requires(detail::can_hold<Alternatives, T> || ...)
  [[nodiscard]] const T& get() const {
    const T* const inside = get_if<T>();
    if (inside == nullptr) {
      detail::fail({"this ", type_name<detail::row_type_t<OneOf>>, " holds a ", held_name(),
                    ", not a ", type_name<detail::row_type_t<T>>});
    }
    return *inside;
  }

  /// Calls `visitor` with the alternative that is held.
  template <class Visitor, std::size_t From = 0>
  decltype(auto) visit(Visitor&& visitor) const {
    if constexpr (From + 1 != sizeof...(Alternatives)) {
      if (index_ != From) return visit<Visitor&, From + 1>(visitor);
    }
    static_cast<void>(checked_index());
    return visitor(*std::launder(reinterpret_cast<const at<From>*>(bytes_)));
  }

  /// The name of the type inside, at the deepest level.
  [[nodiscard]] std::string_view held_name() const {
    return visit([]<class T>(const T& inside) {
      if constexpr (requires { inside.held_name(); }) {
        return inside.held_name();
      } else {
        return type_name<detail::row_type_t<T>>;
      }
    });
  }

 private:
  [[gnu::always_inline]] std::size_t checked_index() const {
    if constexpr (!moves_safely) {
      if (index_ == emptied)
        detail::fail({"this OneOf lost its value in an assignment that failed"});
    }
    return index_;
  }

  [[gnu::always_inline]] void clear() {
    void (*const destroy[])(void*) = {detail::type_functions<Alternatives>::destroy...};
    if (moves_safely || index_ != emptied) destroy[index_](bytes_);
    index_ = emptied;
  }

  alignas(Alternatives...) unsigned char bytes_[std::max({sizeof(Alternatives)...})];
  std::size_t index_;
};

template <class... Alternatives>
inline constexpr bool may_borrow<OneOf<Alternatives...>> = (may_borrow<Alternatives> || ...);

/// The logical types, each of which holds one kind of value on any placement.
KERNTAB_TYPE(Fixed64Tensor,
             OneOf<HostFixed64Tensor, Mirrored3Fixed64Tensor, ReplicatedFixed64Tensor>);
KERNTAB_TYPE(Fixed128Tensor,
             OneOf<HostFixed128Tensor, Mirrored3Fixed128Tensor, ReplicatedFixed128Tensor>);
KERNTAB_TYPE(Float32Tensor, OneOf<HostFloat32Tensor, Mirrored3Float32>);
KERNTAB_TYPE(Float64Tensor, OneOf<HostFloat64Tensor, Mirrored3Float64>);
KERNTAB_TYPE(BooleanTensor, OneOf<HostBitTensor, ReplicatedBitTensor>);
KERNTAB_TYPE(Uint64Tensor, OneOf<HostUint64Tensor, ReplicatedUint64Tensor>);
KERNTAB_TYPE(Shape, OneOf<HostShape, ReplicatedShape>);
KERNTAB_TYPE(Tensor, OneOf<Fixed64Tensor, Fixed128Tensor, Float32Tensor, Float64Tensor,
                           BooleanTensor, Uint64Tensor>);

}  // namespace kerntab
