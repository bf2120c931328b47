#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/dynamic/detail/type_mark.hpp>
#include <kerntab/table/detail/rank.hpp>
#include <kerntab/table/placement.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
#include <new>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

namespace kerntab {

class box;

/// Whether a `box` can copy a `T`. Specialise it to false for a type that only claims to be
/// copyable, such as a struct that holds a `std::vector<std::unique_ptr<U>>`.
template <class T>
inline constexpr bool box_can_copy = std::is_copy_constructible_v<T>;

namespace detail {

inline constexpr std::size_t inline_box_bytes = 32;

template <class T>
concept plain_number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

/// What an optional, a pointer or a list holds.
struct held_items {
  const void* first;
  std::size_t count;
};

/// How a type can stand for others, as the argument of an `opt` or a `vec` input.
template <class T>
struct holder_of {};
template <class T>
  requires(sizeof(T) != 0)
struct holder_of<T*> {
  using item = std::remove_cv_t<T>;
  static held_items items(T* x) { return {const_cast<const item*>(x), x != nullptr ? 1U : 0U}; }
};
template <class T>
struct holder_of<std::optional<T>> {
  using item = std::remove_cv_t<T>;
  static held_items items(const std::optional<T>& x) {
    return holder_of<const T*>::items(x ? __builtin_addressof(*x) : nullptr);
  }
};
template <class T>
  requires requires(const T& x) { x.data(); } && contiguous<T>
struct holder_of<T> {
  using item = item_t<T>;
  static held_items items(const T& x) { return {std::span(x).data(), std::span(x).size()}; }
};

/// What a `box` needs to know of a type. A null function means that there is nothing to do or, for
/// `copy`, `placement` and `number`, that it cannot be done.
struct type_record {
  type_mark mark{};
  std::string_view name;
  std::size_t size = 0;
  std::size_t alignment = 1;
  bool fits_inline = true;
  bool needs_cleanup = false;
  void (*copy)(void* to, const void* from) = nullptr;
  void (*move)(void* to, void* from) = nullptr;  ///< Null when copying the bytes will do.
  void (*destroy)(void* object) = nullptr;
  void (*placement)(void* to, const void* object) = nullptr;
  long double (*number)(const void* object) = nullptr;
  bool (*available)() = nullptr;                      ///< For a placement that some machines lack.
  held_items (*items)(const void* object) = nullptr;  ///< For a type that has a `holder_of`.
  const type_mark* item = nullptr;
  relation to_item = relation::unrelated;
  const type_record* placement_type = nullptr;
  const type_record* referent = nullptr;  ///< `T`, in the record of a reference to it.
  bool is_const_reference = false;
};

template <class T>
struct type_functions {
  KERNTAB_DETAIL_PER_ISA static void copy(void* to, const void* from) {
    ::new (to) T(*static_cast<const T*>(from));
  }
  KERNTAB_DETAIL_PER_ISA static void move(void* to, void* from) {
    ::new (to) T(std::move(*static_cast<T*>(from)));
  }
  KERNTAB_DETAIL_PER_ISA static void destroy(void* object) { static_cast<T*>(object)->~T(); }
  KERNTAB_DETAIL_PER_ISA static void placement(void* to, const void* object) {
    ::new (to) placement_of_t<T>(static_cast<const T*>(object)->placement());
  }
  KERNTAB_DETAIL_PER_ISA static long double number(const void* object) {
    return static_cast<long double>(*static_cast<const T*>(object));
  }
  KERNTAB_DETAIL_PER_ISA static held_items items(const void* object) {
    return holder_of<T>::items(*static_cast<const T*>(object));
  }
  KERNTAB_DETAIL_PER_ISA static bool available() { return is_available<T>(); }
};

template <class T>
constexpr type_record describe_type();

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_record record_of = describe_type<T>();

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_record record_of<T&> = {
    .name = {},
    .fits_inline = false,
    .referent = &record_of<std::remove_const_t<T>>,
    .is_const_reference = std::is_const_v<T>};

template <class T>
constexpr type_record describe_type() {
  type_record record{mark_type<T>(), type_name<row_type_t<T>>};
  if constexpr (!std::is_void_v<T>) {
    constexpr bool fits = sizeof(T) <= inline_box_bytes &&
                          alignof(T) <= alignof(std::max_align_t) &&
                          std::is_nothrow_move_constructible_v<T>;
    record.size = sizeof(T);
    record.alignment = alignof(T);
    record.fits_inline = fits;
    record.needs_cleanup = !fits || !std::is_trivially_destructible_v<T>;
    if constexpr (box_can_copy<T>) record.copy = type_functions<T>::copy;
    if constexpr (fits && !std::is_trivially_copyable_v<T>) record.move = type_functions<T>::move;
    if constexpr (!std::is_trivially_destructible_v<T>) record.destroy = type_functions<T>::destroy;
    if constexpr (plain_number<T>) record.number = type_functions<T>::number;
    if constexpr (conditional_placement<T>) record.available = type_functions<T>::available;
    if constexpr (requires { typename holder_of<T>::item; }) {
      record.items = type_functions<T>::items;
      record.item = &mark_of<typename holder_of<T>::item>;
      record.to_item = contiguous<T> ? relation::list : relation::optional;
    }
    if constexpr (placed<T> && !std::is_same_v<placement_of_t<T>, T>) {
      record.placement = type_functions<T>::placement;
      record.placement_type = &record_of<placement_of_t<T>>;
    }
  }
  return record;
}

}  // namespace detail

/// A type, as a run-time value. A program and its plugins agree on it. See "type identity".
class type_id {
 public:
  /// The type `void`, which an empty box holds.
  constexpr type_id() = default;
  constexpr explicit type_id(const detail::type_record& record) : record_(&record) {}

  [[nodiscard]] constexpr std::string_view name() const { return record_->name; }
  [[nodiscard]] constexpr std::uint64_t hash() const { return record_->mark.hash; }

  friend constexpr bool operator==(type_id a, type_id b) {
    return a.record_->mark.hash == b.record_->mark.hash &&
           (a.record_ == b.record_ || a.record_->mark.local == b.record_->mark.local);
  }

  // Not for callers.
  [[nodiscard, gnu::always_inline]] std::uint64_t key() const { return record_->mark.key(); }
  [[nodiscard]] constexpr const detail::type_record& record() const { return *record_; }

 private:
  const detail::type_record* record_ = &detail::record_of<void>;
};

/// The id of `T`, which a program and its plugins agree on.
template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_id type_of{
    detail::record_of<std::remove_cvref_t<T>>};

}  // namespace kerntab
