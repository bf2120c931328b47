#pragma once

#include <array>
#include <cstddef>
#include <kerntab/support/detail/text.hpp>
#include <kerntab/table/diagnostics.hpp>
#include <kerntab/table/inputs.hpp>
#include <string_view>
#include <type_traits>

namespace kerntab {

/// Gives `T` the name of the empty struct `Name` in errors, rows and files. Declare, beside `T`:
///
///     kerntab::name_tag<Name> kerntab_name(std::type_identity<T>);
template <class Name>
struct name_tag {
  using type = Name;
};

/// For a name that no struct can have: `name_tag<name_text<"aten::add.out">>`.
template <detail::field_name Text>
struct name_text;

namespace detail {

template <class T>
concept has_name_tag = requires { kerntab_name(std::type_identity<T>{}); };

/// What a diagnostic prints for `T`. Compilers expand aliases, so a named alias becomes its tag.
template <class T>
struct spelled {
  using type = T;
};
template <class T>
using spelled_t = typename spelled<T>::type;

template <has_name_tag T>
struct spelled<T> : decltype(kerntab_name(std::type_identity<T>{})){};
template <class T>
struct spelled<vec<T>> {
  using type = vec<spelled_t<T>>;
};
template <class T>
struct spelled<mut<T>> {
  using type = mut<spelled_t<T>>;
};
template <class T>
struct spelled<opt<T>> {
  using type = opt<spelled_t<T>>;
};
template <class T>
struct spelled<T&> {
  using type = std::conditional_t<std::is_const_v<T>, const spelled_t<std::remove_const_t<T>>&,
                                  spelled_t<std::remove_const_t<T>>&>;
};
template <class Output, class... Inputs>
struct spelled<Output(Inputs...)> {
  using type = spelled_t<Output>(spelled_t<Inputs>...);
};

template <class T>
constexpr auto compiler_spelling() {
  const std::string_view text = __PRETTY_FUNCTION__;
  const std::size_t start = position_in(text, "T = ") + 4;
  return text.substr(start, text.size() - start - 1);
}

/// Text built while compiling, of at most `Capacity` characters.
template <std::size_t Capacity>
struct static_text {
  std::array<char, Capacity + 1> chars{};
  std::size_t size = 0;

  [[nodiscard]] constexpr std::string_view view() const { return {chars.data(), size}; }
};

/// g++ and clang each have their own spelling for an unnamed namespace.
constexpr std::size_t unnamed_namespace_length(std::string_view text) {
  for (const std::string_view prefix : {"{anonymous}::", "(anonymous namespace)::"}) {
    if (text.starts_with(prefix)) return prefix.size();
  }
  return 0;
}

/// Copies `text` to `out` without each `qualifier::` for which `drop(qualifier)` holds, and returns
/// how much it wrote. `out` may be where `text` is.
template <class Predicate>
constexpr std::size_t drop_qualifiers(std::string_view text, char* out, Predicate drop) {
  std::size_t size = 0;
  std::size_t word_start = 0;  // Where the last word starts in `out`.
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    if (*at == '{' || *at == '(') {
      if (const std::size_t length = unnamed_namespace_length({at, end})) {
        at += length;
        continue;
      }
    }
    const bool after_template = size != 0 && out[size - 1] == '>';
    if (*at == ':' && at + 1 != end && at[1] == ':' && !after_template &&
        (word_start == size || drop(std::string_view(out + word_start, size - word_start)))) {
      size = word_start;
      at += 2;
      continue;
    }
    out[size++] = *at;
    if (!is_word_char(*at++)) word_start = size;
  }
  return size;
}

constexpr bool is_kerntab(std::string_view qualifier) { return qualifier == "kerntab"; }
constexpr bool is_not_std(std::string_view qualifier) { return qualifier != "std"; }

template <std::size_t Capacity>
constexpr static_text<Capacity> without_namespaces(std::string_view name) {
  static_text<Capacity> text;
  text.size = drop_qualifiers(name, text.chars.data(), is_not_std);
  return text;
}

template <class T>
inline constexpr auto type_name_text =
    without_namespaces<compiler_spelling<T>().size()>(compiler_spelling<T>());
template <field_name Text>
inline constexpr auto type_name_text<name_text<Text>> = [] {
  static_text<sizeof Text.chars> text;
  for (; text.size + 1 != sizeof Text.chars; ++text.size)
    text.chars[text.size] = Text.chars[text.size];
  return text;
}();

}  // namespace detail

/// The name of `T`, without namespaces other than `std`.
template <class T>
inline constexpr std::string_view type_name = detail::type_name_text<detail::spelled_t<T>>.view();

}  // namespace kerntab
