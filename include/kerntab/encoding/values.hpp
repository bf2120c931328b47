#pragma once

#include <kerntab/dynamic/box.hpp>
#include <kerntab/encoding/decode_options.hpp>
#include <kerntab/encoding/detail/value_reader.hpp>
#include <kerntab/encoding/detail/value_writer.hpp>
#include <kerntab/encoding/stored_form.hpp>
#include <kerntab/table/for_each_row.hpp>
#include <kerntab/values/value_types.hpp>
#include <optional>
#include <span>
#include <string>

namespace kerntab {

/// Numbers, strings, the library's values and placements, and whatever is built from those:
/// optionals, vectors, arrays, sets, `reflected` structs, wrappers, and types that have a
/// `stored_form`.
template <class T>
concept encodable = detail::can_encode<T>();

/// A shared value is written with all its shares, so its bytes reveal it. Name the `receiver`, and
/// a `Private` at any depth that does not allow that role is an error.
template <encodable T>
std::string encode_value(const T& x, std::optional<role> receiver = {}) {
  detail::encoded_pieces out;
  detail::value_writer(out, receiver).write_whole(x);
  return out.joined();
}

/// Bytes of another type, or that break a limit or the format, are an error.
template <encodable T>
T decode_value(std::string_view bytes, const decode_options& options = {}) {
  return detail::value_reader(options).read_whole<T>(detail::envelope(bytes, options));
}

namespace detail {

struct value_codec {
  type_id type;
  std::string (*name)();
  // Null when the type cannot be encoded.
  void (*write)(value_writer& out, const box_ref& x) = nullptr;
  box (*read)(value_reader& in, const envelope& encoded) = nullptr;
};

template <class T>
constexpr value_codec codec_of() {
  if constexpr (encodable<T>) {
    return {
        type_of<T>, encoded_name<T>,
        [](value_writer& out, const box_ref& x) { out.write_whole(x.get<T>()); },
        [](value_reader& in, const envelope& encoded) -> box { return in.read_whole<T>(encoded); }};
  } else {
    return {type_of<T>, encoded_name<T>};
  }
}

template <class... Types>
constexpr std::array<value_codec, sizeof...(Types)> list_codecs(mp::mp_list<Types...> /*types*/) {
  return {codec_of<Types>()...};
}

template <class Kernels>
inline constexpr auto codecs_of = list_codecs(value_types_of<Kernels>{});

inline const value_codec& codec_for(std::span<const value_codec> codecs, type_id type) {
  for (const value_codec& one : codecs) {
    if (one.type != type) continue;
    if (one.write == nullptr)
      fail({"a ", type.name(), " cannot be encoded; list its fields, or give it a stored_form"});
    return one;
  }
  fail({"no row of the registry takes or gives a ", type.name()});
}

}  // namespace detail

/// `encode_value` for a value of any type that a row of `Kernels` takes or gives.
template <kernel_set Kernels>
std::string encode_boxed(box_ref x, std::optional<role> receiver = {}) {
  detail::encoded_pieces out;
  detail::value_writer writer(out, receiver);
  detail::codec_for(detail::codecs_of<Kernels>, x.type()).write(writer, x);
  return out.joined();
}

/// `decode_value` for whichever of those types the bytes name.
template <kernel_set Kernels>
box decode_boxed(std::string_view bytes, const decode_options& options = {}) {
  const detail::envelope encoded(bytes, options);
  const detail::value_codec* found = nullptr;
  for (const detail::value_codec& one : detail::codecs_of<Kernels>) {
    if (one.read == nullptr || one.name() != encoded.type()) continue;
    if (found != nullptr) detail::fail({"two types of the registry are called ", one.name()});
    found = &one;
  }
  if (found == nullptr)
    detail::fail({"the encoded value is of the unknown type ", detail::quote(encoded.type())});
  detail::value_reader reader(options);
  return found->read(reader, encoded);
}

}  // namespace kerntab
