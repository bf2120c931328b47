#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <kerntab/support/detail/hash.hpp>
#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/type_name.hpp>
#include <string_view>
#include <type_traits>

namespace kerntab::detail {

/// Note: type identity.
///
/// An address cannot identify a type, because a library with hidden symbols has its own copy of
/// everything; and `typeid` is not a constant. So a type is known by a hash of its full name, size
/// and alignment. But any file may reuse a name in an unnamed namespace or in a function. Such a
/// type has a variable of its own in each file, and is also known by the address of that.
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

constexpr bool is_one_word(std::string_view name) {
  for (const char c : name) {
    if (!is_word_char(c)) return false;
  }
  return true;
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
inline constexpr std::uint64_t spelling_hash = hash_text(compiler_spelling<T>());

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

/// A type as lookups know it.
struct type_mark {
  std::uint64_t hash = 0;
  const void* local = nullptr;  ///< For a type whose name another may have, an address of its own.

  /// What stands for the type at run time.
  [[nodiscard, gnu::always_inline]] std::uint64_t key() const {
    if (local == nullptr) [[likely]]
      return hash;
    return scramble(hash + reinterpret_cast<std::uintptr_t>(local));
  }
};

template <class T>
inline constexpr bool is_local = is_local_name(compiler_spelling<T>());

#ifdef __clang__
// It leaves the function out of a local type's name, but not out of the names of its members.
template <auto T>
constexpr bool is_local_member() {
  return is_local_name(__PRETTY_FUNCTION__ + position_in(__PRETTY_FUNCTION__, "T = "));
}

template <class T>
constexpr bool has_local_member() {
  if constexpr (std::is_enum_v<T>) {
    return is_local_member<T{}>();
  } else if constexpr (requires { static_cast<T& (T::*)(T&&) noexcept>(&T::operator=); }) {
    return is_local_member<static_cast<T& (T::*)(T&&) noexcept>(&T::operator=)>();
  } else {
    return false;
  }
}

template <class T>
  requires(std::is_class_v<T> || std::is_enum_v<T>) && (is_one_word(compiler_spelling<T>()))
inline constexpr bool is_local<T> = has_local_member<T>();
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_local<Template<Arguments...>> =
    is_local_name(compiler_spelling<Template<Arguments...>>()) || (is_local<Arguments> || ...);
#endif

template <std::uint64_t Hash>
struct hashed_name {};

/// Two types that are taken for one define this friend twice, which does not compile.
template <class T, std::uint64_t Hash>
struct claims_name {
  friend void kerntab_cannot_tell_two_types_apart_so_rename_one(hashed_name<Hash>) {}
};

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr char own_address = 0;

template <class T>
constexpr type_mark mark_type() {
  if constexpr (!requires { sizeof(T); }) {
    return {name_hash<T>};
  } else if constexpr (is_local<T>) {
    return {name_hash<T>, &own_address<T>};
  } else {
    using sized = std::conditional_t<std::is_void_v<T>, char, T>;
    constexpr std::uint64_t hash = scramble(name_hash<T> + 4096 * sizeof(sized) + alignof(sized));
    static_assert(sizeof(claims_name<T, hash>) != 0);
    return {hash};
  }
}

template <class T>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr type_mark mark_of = mark_type<T>();

}  // namespace kerntab::detail
