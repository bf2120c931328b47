#pragma once

/// Attributes as text. Structs go through reflection, so an op needs no code of its own.

#include <array>
#include <boost/hana/basic_tuple.hpp>
#include <concepts>
#include <cstddef>
#include <kerntab/files/detail/cursor.hpp>
#include <kerntab/table/reflection.hpp>
#include <kerntab/values/dtype.hpp>
#include <kerntab/values/host.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace kerntab {

/// Never defined. An attribute of a program's op is a number, a bool, an enum, a string, a vector,
/// array or optional of these, an `ndarray`, a Hana Struct, or a class with a constructor from a
/// string and a `to_string`.
template <class T>
struct attribute_has_no_text_form;

namespace detail {

template <class T>
struct text : attribute_has_no_text_form<T> {};

template <class T>
  requires std::is_arithmetic_v<T>
struct text<T> {
  static T read(cursor& in) { return in.number<T>(); }
  static void write(std::string& out, T value) {
    char chars[64];
    out.append(chars, std::to_chars(chars, chars + sizeof chars, value).ptr);
  }
};

template <>
struct text<bool> {
  static bool read(cursor& in) {
    const std::string_view given = in.name("true or false");
    if (given != "true" && given != "false")
      cursor::fail_at(&given.front(), {"expected true or false"});
    return given == "true";
  }
  static void write(std::string& out, bool value) { out += value ? "true" : "false"; }
};

template <class T>
  requires std::is_enum_v<T>
struct text<T> {
  using number = std::underlying_type_t<T>;
  static T read(cursor& in) { return static_cast<T>(text<number>::read(in)); }
  static void write(std::string& out, T value) {
    text<number>::write(out, static_cast<number>(value));
  }
};

template <>
struct text<std::string> {
  static std::string read(cursor& in) { return in.string(); }
  static void write(std::string& out, const std::string& value) { write_string(out, value); }
};

/// A class that is made from a string, and that `to_string` turns back into one.
template <class T>
  requires(std::is_class_v<T> && !reflected<T> && std::constructible_from<T, std::string>) &&
          requires(const T& x) { std::string(to_string(x)); }
struct text<T> {
  static T read(cursor& in) { return T(in.string()); }
  static void write(std::string& out, const T& value) { write_string(out, to_string(value)); }
};

/// As a field without a default, an empty one is left out.
template <class T>
struct text<std::optional<T>> {
  static std::optional<T> read(cursor& in) {
    if (!in.rest().starts_with("None")) return text<T>::read(in);
    in.name("None");
    return std::nullopt;
  }
  static void write(std::string& out, const std::optional<T>& value) {
    value ? text<T>::write(out, *value) : void(out += "None");
  }
};

template <class T, class Items>
struct list_text {
  static Items read(cursor& in) {
    Items items;
    in.list('[', ']', [&] { items.push_back(text<T>::read(in)); });
    return items;
  }
  static void write(std::string& out, const auto& items) {
    write_list(out, '[', ']', items, [&](const T& item) { text<T>::write(out, item); });
  }
};
template <class T>
struct text<std::vector<T>> : list_text<T, std::vector<T>> {};
template <>
struct text<extents> : list_text<std::size_t, extents> {};

template <class T, std::size_t Size>
struct array_text : list_text<T, std::vector<T>> {
  static std::array<T, Size> read(cursor& in) {
    const char* const start = in.here();
    std::array<T, Size> items{};
    std::size_t count = 0;
    in.list('[', ']', [&] {
      if (count == Size) cursor::fail_at(start, {"expected only ", Size, " items"});
      items[count++] = text<T>::read(in);
    });
    if (count != Size) cursor::fail_at(start, {"expected ", Size, " items, but found ", count});
    return items;
  }
};
template <class T, std::size_t Size>
struct text<std::array<T, Size>> : array_text<T, Size> {};

/// Up to 16 bytes, in hex or as a list. Zeros fill the rest.
template <>
struct text<block> {
  static block read(cursor& in) {
    const char* const start = in.here();
    block bytes{};
    std::size_t count = 0;
    const auto next = [&]() -> std::uint8_t& {
      if (count == bytes.size()) cursor::fail_at(start, {"expected at most 16 bytes"});
      return bytes[count++];
    };
    if (in.peek() == '[') {
      in.list('[', ']', [&] { next() = in.number<std::uint8_t>(); });
      return bytes;
    }
    for (std::string_view digits = in.name("hex digits"); !digits.empty();
         digits.remove_prefix(2)) {
      const char* const pair = &digits.front();
      if (digits.size() < 2 || std::from_chars(pair, pair + 2, next(), 16).ptr != pair + 2)
        cursor::fail_at(start, {"expected hex digits, two for each byte"});
    }
    return bytes;
  }

  static void write(std::string& out, const block& bytes) {
    for (const std::uint8_t byte : bytes) write_hex(out, byte);
  }
};

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

/// A field to read into a `std::optional`. Such tables keep the code for each op small.
struct field_slot {
  std::string_view name;
  void* value;
  void (*read)(cursor& in, std::string_view key, void* value);  ///< Null if it is not written.
};

template <class T>
void read_field(cursor& in, std::string_view key, void* slot) {
  auto& value = *static_cast<std::optional<T>*>(slot);
  if (value) cursor::fail_at(&key.front(), {"the attribute ", quote(key), " is given twice"});
  value.emplace(text<T>::read(in));
}

template <class T>
inline constexpr auto field_reader = read_field<T>;
template <>
inline constexpr auto field_reader<dtype> = nullptr;

[[gnu::noinline]] inline void read_fields(cursor& in, std::string_view owner,
                                          std::initializer_list<field_slot> fields) {
  if (in.peek() != '{') return;
  in.list('{', '}', [&] {
    const std::string_view key = in.name("the name of an attribute");
    in.expect('=');
    for (const field_slot& one : fields) {
      if (one.read != nullptr && one.name == key) return one.read(in, key, one.value);
    }
    std::string known;
    for (const field_slot& one : fields) {
      if (one.read != nullptr) add_known_name(known, one.name);
    }
    cursor::fail_at(&key.front(), {owner, " has no attribute ", quote(key), known});
  });
}

/// `start` is where the first field goes.
template <class T>
[[gnu::noinline]] void write_field(std::string& out, std::size_t start, std::string_view name,
                                   const T& value, bool has_default) {
  if constexpr (is_optional<T>) {
    if (!value && !has_default) return;
  }
  if constexpr (!std::is_same_v<T, dtype>) {
    out.append(out.size() == start ? "" : ", ").append(name).append(" = ");
    text<T>::write(out, value);
  }
}

/// `{name = value, ...}`, in any order. One that has a default may be left out. A `dtype` field is
/// not written there: it is the one that the signature gives the op's output.
template <class T, class Fields = attribute_list_t<T>,
          class Positions = std::make_index_sequence<mp::mp_size<Fields>::value>>
struct fields_text;

template <class T, class... A, std::size_t... I>
struct fields_text<T, mp::mp_list<A...>, std::index_sequence<I...>> {
  static T read(cursor& in, [[maybe_unused]] const std::optional<dtype>& declared = {}) {
    using boost::hana::at_c;
    [[maybe_unused]] const char* const start = in.here();
    [[maybe_unused]] boost::hana::basic_tuple<std::optional<typename A::type>...> given;
    read_fields(in, type_name<T>,
                {field_slot{A::name.chars, &at_c<I>(given), field_reader<typename A::type>}...});
    return T{take<A>(at_c<I>(given), start, declared)...};
  }

  static void write(std::string& out, [[maybe_unused]] const T& object) {
    [[maybe_unused]] const std::size_t start = (out += '{').size();
    (..., write_field(out, start, A::name.chars, typename A::getter{}(object), A::has_default));
    out += '}';
  }

 private:
  template <class Field, class Type>
  static Type take(std::optional<Type>& value, const char* start,
                   const std::optional<dtype>& declared) {
    if constexpr (std::is_same_v<Type, dtype>) value = declared;
    if (value) return std::move(*value);
    if constexpr (Field::has_default) {
      return default_of<T, Field>();
    } else if constexpr (is_optional<Type>) {
      return {};
    } else if constexpr (std::is_same_v<Type, dtype>) {
      cursor::fail_at(start,
                      {type_name<T>, " needs its output's element type, as in Tensor<Float64>"});
    } else {
      cursor::fail_at(start, {type_name<T>, " needs the attribute ", quote(Field::name.chars)});
    }
  }
};

template <reflected T>
struct text<T> : fields_text<T> {};

}  // namespace detail
}  // namespace kerntab
