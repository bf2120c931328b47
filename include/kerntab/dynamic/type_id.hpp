#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <kerntab/support/detail/hash.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/placement.hpp>
#include <kerntab/table/structure.hpp>
#include <kerntab/table/type_name.hpp>
#include <new>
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

/// Note: type identity.
///
/// An address cannot identify a type, because a library with hidden symbols has its own copy of
/// everything; and `typeid` is not a constant. So a type is known by a hash of its full name, size
/// and alignment. But any file may reuse a name in an unnamed namespace or in a function. Such a
/// type has a record of its own in each file, and is also known by the address of that.
constexpr bool is_local_name(std::string_view name) {
  constexpr std::string_view signs[] = {
      "{anonymous}", "(anonymous", ")::", " const::", "<lambda", "(lambda", "<unnamed", "(unnamed"};
  const char* const chars = name.data();
  for (std::size_t at = 0, size = name.size(); at != size; ++at) {
    const char c = chars[at];
    if (c != '{' && c != '(' && c != ')' && c != '<' && c != ' ') continue;
    for (const std::string_view sign : signs) {
      if (sign[0] == c && name.substr(at).starts_with(sign)) return true;
    }
  }
  return false;
}

constexpr std::string_view without_last_arguments(std::string_view name) {
  std::size_t length = name.size() - 1;
  for (int depth = 1; depth != 0;) {
    const char c = name[--length];
    depth += static_cast<int>(c == '>') - static_cast<int>(c == '<');
  }
  return name.substr(0, length);
}

template <class T>
inline constexpr std::uint64_t name_hash = hash_text(compiler_spelling<T>());

/// Whether g++ prints a default argument depends on how the file first wrote the type.
template <template <class...> class Template, class... Arguments>
inline constexpr std::uint64_t name_hash<Template<Arguments...>> = [] {
  std::uint64_t hash =
      hash_text(without_last_arguments(compiler_spelling<Template<Arguments...>>()));
  for (const std::uint64_t argument : {std::uint64_t{0}, name_hash<Arguments>...})
    hash = scramble(hash + argument);
  return hash;
}();

/// g++ prints `0` and `0U` alike, so the types of the values count too.
template <class T, class... Parts>
constexpr std::uint64_t hash_with_parts() {
  std::uint64_t hash = hash_text(compiler_spelling<T>());
  (..., (hash = scramble(hash + name_hash<Parts>)));
  return hash;
}
template <template <auto...> class Template, auto First, auto... Rest>
inline constexpr std::uint64_t name_hash<Template<First, Rest...>> =
    hash_with_parts<Template<First, Rest...>, decltype(First), decltype(Rest)...>();
template <template <class, auto...> class Template, class T, auto First, auto... Rest>
inline constexpr std::uint64_t name_hash<Template<T, First, Rest...>> =
    hash_with_parts<Template<T, First, Rest...>, T, decltype(First), decltype(Rest)...>();
template <template <auto, class...> class Template, auto Value, class First, class... Rest>
inline constexpr std::uint64_t name_hash<Template<Value, First, Rest...>> =
    hash_with_parts<Template<Value, First, Rest...>, decltype(Value), First, Rest...>();
template <class T>
inline constexpr std::uint64_t name_hash<T*> = scramble(name_hash<T> + 1);
template <class T>
inline constexpr std::uint64_t name_hash<const T> = scramble(name_hash<T> + 2);

struct type_mark {
  std::uint64_t hash = 0;
  bool is_local = false;

  /// What stands for the type at run time.
  [[nodiscard, gnu::always_inline]] std::uint64_t key() const {
    if (!is_local) [[likely]]
      return hash;
    return scramble(hash + reinterpret_cast<std::uintptr_t>(this));
  }
};

template <class T>
constexpr type_mark mark_type() {
  if constexpr (std::is_void_v<T>) {
    return {name_hash<T>};
  } else {
    return {scramble(name_hash<T> + 4096 * sizeof(T) + alignof(T)),
            is_local_name(compiler_spelling<T>())};
  }
}

inline constexpr std::size_t inline_box_bytes = 32;

template <class T>
concept plain_number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;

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
  bool (*available)() = nullptr;  ///< For a placement that some machines lack.
  const type_record* placement_type = nullptr;
  const type_record* referent = nullptr;  ///< `T`, in the record of `T&`, which has nothing else.
};

template <class T>
struct type_functions {
  KERNTAB_DETAIL_PER_ISA static void copy(void* to, const void* from) {
    new (to) T(*static_cast<const T*>(from));
  }
  KERNTAB_DETAIL_PER_ISA static void move(void* to, void* from) {
    new (to) T(std::move(*static_cast<T*>(from)));
  }
  KERNTAB_DETAIL_PER_ISA static void destroy(void* object) { static_cast<T*>(object)->~T(); }
  KERNTAB_DETAIL_PER_ISA static void placement(void* to, const void* object) {
    new (to) placement_of_t<T>(static_cast<const T*>(object)->placement());
  }
  KERNTAB_DETAIL_PER_ISA static long double number(const void* object) {
    return static_cast<long double>(*static_cast<const T*>(object));
  }
  KERNTAB_DETAIL_PER_ISA static bool available() { return is_available<T>(); }
};

template <class T>
constexpr type_record describe_type();

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_record record_of = describe_type<T>();

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_record record_of<T&> = {
    .name = {}, .fits_inline = false, .referent = &record_of<T>};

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
           (!a.record_->mark.is_local || a.record_ == b.record_);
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
