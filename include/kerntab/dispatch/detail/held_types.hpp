#pragma once

/// Reads a specialisation of `alternatives`.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/alternatives.hpp>
#include <kerntab/dispatch/values.hpp>
#include <type_traits>

namespace kerntab::detail {

template <class Operand>
concept lists_alternatives = type_list<typename alternatives<Operand>::list>;

template <class Operand>
concept indexes_alternatives = requires(const Operand& x) {
  requires std::is_integral_v<std::remove_cvref_t<decltype(alternatives<Operand>::index(x))>> ||
               std::is_enum_v<std::remove_cvref_t<decltype(alternatives<Operand>::index(x))>>;
};

template <class Operand>
concept has_keys =
    requires(const Operand& x) { alternatives<Operand>::key(x) == alternatives<Operand>::keys[0]; };

template <class Operand, class T, class X>
concept gets_alternative = requires(X&& x) {
  requires std::is_same_v<
      std::remove_cvref_t<decltype(alternatives<Operand>::template get<T>(static_cast<X&&>(x)))>,
      T>;
};

template <class Operand, class... T>
constexpr bool gets_each(mp::mp_list<T...> /*list*/) {
  return !any_of<!(gets_alternative<Operand, T, const Operand&> ||
                   gets_alternative<Operand, T, Operand&>)...>;
}

/// Says what a specialisation lacks, and is then false, so that no other error follows.
template <class Operand>
constexpr bool is_well_specialised() {
  if constexpr (!lists_alternatives<Operand>) {
    static_assert(sizeof(Operand) == 0,
                  "kerntab: alternatives<X> needs `using list = kerntab::types<...>;`");
    return false;
  } else {
    constexpr bool gets =
        gets_each<Operand>(typename as_mp_list<typename alternatives<Operand>::list>::type{});
    constexpr bool indexes = indexes_alternatives<Operand> || has_keys<Operand>;
    static_assert(
        indexes,
        "kerntab: alternatives<X> needs `static std::size_t index(const X&)`, or `keys` and `key`");
    static_assert(gets,
                  "kerntab: alternatives<X> needs `template <class T> static T get(const X&)`, "
                  "which gives each T of its list, or a reference to one");
    return indexes && gets;
  }
}

/// The keys of an operand's alternatives. With `index`, they are 0, 1, 2 and so on.
template <class Operand>
struct keys_of {
  using key =
      std::remove_cvref_t<decltype(alternatives<Operand>::index(std::declval<const Operand&>()))>;

  [[gnu::always_inline]] static constexpr key of(const Operand& x) {
    return alternatives<Operand>::index(x);
  }
  static constexpr key at(std::size_t position) { return static_cast<key>(position); }
  [[gnu::always_inline]] static constexpr std::size_t position_of(key given) {
    return static_cast<std::size_t>(given);
  }
};

template <has_keys Operand>
struct keys_of<Operand> {
  static constexpr const auto& keys = alternatives<Operand>::keys;
  static constexpr std::size_t count = std::size(keys);
  using key = std::remove_cvref_t<decltype(keys[0])>;

  [[gnu::always_inline]] static constexpr key of(const Operand& x) {
    return alternatives<Operand>::key(x);
  }
  static constexpr key at(std::size_t position) { return keys[position]; }

  /// Past the list for a key that is not listed.
  [[gnu::always_inline]] static constexpr std::size_t position_of(key given) {
    if constexpr (span() == 0) {
      return search(given);
    } else {
      const auto number = static_cast<std::uint64_t>(as_integer(given));
      return number < span() ? positions<Operand>.at[number] : count;
    }
  }

 private:
  static constexpr std::size_t search(key given) {
    std::size_t position = 0;
    while (position != count && !(keys[position] == given)) ++position;
    return position;
  }

  /// The size of a table with a place for each key, or 0 if they are not all small numbers.
  static consteval std::size_t span() {
    std::uint64_t largest = 0;
    if constexpr (discrete<key>) {
      for (const key one : keys) largest |= static_cast<std::uint64_t>(as_integer(one));
    }
    return discrete<key> && largest < 1024 && count < 256 ? static_cast<std::size_t>(largest) + 1
                                                          : 0;
  }

  template <class Lazily>  // So that it is made only where it is needed.
  static constexpr auto positions = [] {
    struct {
      std::uint8_t at[span()];
    } made{};
    for (std::uint8_t& one : made.at) one = count;
    for (std::size_t i = 0; i != count; ++i)
      made.at[as_integer(keys[i])] = static_cast<std::uint8_t>(i);
    return made;
  }();

  static_assert(
      count == mp::mp_size<typename as_mp_list<typename alternatives<Operand>::list>::type>::value,
      "kerntab: alternatives<X> needs one key for each type of its list");
  static_assert(
      [] {
        for (std::size_t i = 0; i != count; ++i) {
          for (std::size_t j = 0; j != i; ++j) {
            if (keys[i] == keys[j]) return false;
          }
        }
        return true;
      }(),
      "kerntab: alternatives<X> needs keys that all differ");
};

/// The distinct types of a list, and where each of its positions is among those.
template <class Listed, class Distinct = distinct_t<Listed>>
struct stored_types;
template <class... T, class Distinct>
struct stored_types<mp::mp_list<T...>, Distinct> {
  using list = Distinct;

  [[gnu::always_inline]] static constexpr std::size_t index_at(std::size_t position) {
    if constexpr (sizeof...(T) == mp::mp_size<Distinct>::value) {
      return position;
    } else {
      return position < sizeof...(T) ? indexes<Distinct>[position] : SIZE_MAX;
    }
  }

  template <class Lazily>
  static constexpr std::uint16_t indexes[sizeof...(T)] = {first_position<T, Distinct>...};
};

}  // namespace kerntab::detail
