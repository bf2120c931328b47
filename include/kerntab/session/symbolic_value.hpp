#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/may_borrow.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

namespace kerntab {

/// The result of a recorded op: its position in the session's record.
struct handle {
  std::size_t id = 0;
  /// Zero for the whole result. For a part of a tuple, its position plus one; within nested
  /// tuples, those are the digits of this number in base 256, outermost first.
  std::uint64_t part = 0;
  // Which session gave it, and when; zero in one that was made by hand. Not for callers.
  std::uint64_t kerntab_session = 0;
  std::uint64_t kerntab_serial = 0;

  /// Stands for an optional input that is absent.
  static constexpr handle absent() { return {SIZE_MAX}; }

  friend constexpr bool operator==(const handle& a, const handle& b) {
    return a.id == b.id && a.part == b.part;
  }
};

template <class T>
class symbolic;

template <class T>
inline constexpr bool may_borrow<symbolic<T>> = false;

namespace detail {

template <class T>
struct row_type<symbolic<T>> {
  using type = T;
};

struct nothing {};

template <class T>
struct opened {
  using type = nothing;
};
template <structure T>
struct opened<T> {
  using type = typename T::template rebind<symbolic>;
};
template <class... T>
struct opened<std::tuple<T...>> {
  using type = std::tuple<symbolic<std::remove_cvref_t<T>>...>;
};
/// The structure `T` with symbolic parts.
template <class T>
using opened_t = typename opened<T>::type;

inline constexpr std::uint64_t part_base = 256;

}  // namespace detail

/// A value of the row type `T` in a symbolic session: a handle to a recorded op, or, when `T` is a
/// `structure`, that structure with symbolic parts.
template <class T>
class symbolic {
 public:
  using structure_type = detail::opened_t<T>;

  template <class Placement>
  symbolic(handle recorded, const Placement& placement) : handle_(recorded) {
    if constexpr (std::is_base_of_v<placement_type, Placement> ||
                  std::is_same_v<Placement, placement_type>)
      placement_.emplace(placement);
  }

  symbolic(structure_type parts)
    requires structure<T>
      : parts_(std::move(parts)) {}

  [[nodiscard]] bool is_handle() const { return !parts_.has_value(); }

  [[nodiscard]] handle as_handle() const {
    if (!is_handle()) detail::fail({"this ", type_name<T>, " is a structure, not a handle"});
    return handle_;
  }

  [[nodiscard]] const structure_type& as_structure() const {
    if (!parts_) detail::fail({"this ", type_name<T>, " is a handle, not a structure"});
    return *parts_;
  }

  /// For a handle, the placement of the op that gave it.
  [[nodiscard]] auto placement() const
    requires placed<T>
  {
    if constexpr (placed<structure_type>) {
      if (parts_) return parts_->placement();
    }
    if (!placement_) detail::fail({"the placement of this symbolic ", type_name<T>, " is unknown"});
    return *placement_;
  }

 private:
  using placement_type = detail::placement_of_t<T>;

  handle handle_;
  std::optional<placement_type> placement_;
  std::optional<structure_type> parts_;
};

/// Several results. Whether it is a handle or was made of its parts, `get<Position>()` and
/// structured bindings take it apart.
template <class... T>
class symbolic<std::tuple<T...>> {
 public:
  using structure_type = detail::opened_t<std::tuple<T...>>;

  template <class Placement>
  symbolic(handle recorded, const Placement& placement)
      : handle_(recorded), parts_(parts_of(recorded, placement, std::index_sequence_for<T...>{})) {}

  symbolic(structure_type parts) : parts_(std::move(parts)) {}

  [[nodiscard]] bool is_handle() const { return handle_.has_value(); }

  [[nodiscard]] handle as_handle() const {
    if (!handle_) detail::fail({"this tuple was made of its parts, and is not a handle"});
    return *handle_;
  }

  [[nodiscard]] const structure_type& as_structure() const { return parts_; }

  template <std::size_t Position>
  [[nodiscard]] std::tuple_element_t<Position, structure_type> get() const {
    return std::get<Position>(parts_);
  }

 private:
  template <class Placement, std::size_t... I>
  static structure_type parts_of([[maybe_unused]] handle whole,
                                 [[maybe_unused]] const Placement& placement,
                                 std::index_sequence<I...> /*positions*/) {
    static_assert(sizeof...(I) < detail::part_base, "kerntab: a tuple has at most 255 parts");
    if (whole.part > UINT64_MAX / detail::part_base) detail::fail({"tuples nest at most 8 deep"});
    return structure_type(
        std::tuple_element_t<I, structure_type>({whole.id, whole.part * detail::part_base + I + 1,
                                                 whole.kerntab_session, whole.kerntab_serial},
                                                placement)...);
  }

  std::optional<handle> handle_;
  structure_type parts_;
};

}  // namespace kerntab

// NOLINTBEGIN(bugprone-std-namespace-modification): structured bindings need these.
template <class... T>
struct std::tuple_size<kerntab::symbolic<std::tuple<T...>>> : std::tuple_size<std::tuple<T...>> {};
template <std::size_t Position, class... T>
struct std::tuple_element<Position, kerntab::symbolic<std::tuple<T...>>>
    : std::tuple_element<Position, kerntab::detail::opened_t<std::tuple<T...>>> {};
// NOLINTEND(bugprone-std-namespace-modification)
