#pragma once

#include <cstddef>
#include <kerntab/table/detail/message.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace kerntab {

/// The result of a recorded op: its position in the session's record.
struct handle {
  std::size_t id = 0;

  friend constexpr bool operator==(handle, handle) = default;
};

template <class T>
class symbolic;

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
/// The structure `T` with symbolic parts.
template <class T>
using opened_t = typename opened<T>::type;

}  // namespace detail

/// A value of the row type `T` in a symbolic session: a handle to a recorded op, or, when `T` is a
/// `structure`, that structure with symbolic parts.
template <class T>
class symbolic {
 public:
  using structure_type = detail::opened_t<T>;

  template <class Placement>
  symbolic(handle recorded, const Placement& placement) : handle_(recorded) {
    if constexpr (std::is_same_v<Placement, placement_type>) placement_.emplace(placement);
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

}  // namespace kerntab
