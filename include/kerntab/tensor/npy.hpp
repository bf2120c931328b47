#pragma once

#include <algorithm>
#include <boost/mp11/algorithm.hpp>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <kerntab/files/detail/file.hpp>
#include <kerntab/files/detail/write_files.hpp>
#include <kerntab/tensor/detail/npy_header.hpp>
#include <kerntab/tensor/ndarray.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace kerntab {

/// An element type that a .npy file can hold.
template <class T>
concept npy_element = element<T> && !std::same_as<T, uint128>;

namespace detail {

/// In the order of `npy_type`.
using npy_stored_types =
    mp::mp_list<bool, std::int8_t, std::int16_t, std::int32_t, std::int64_t, std::uint8_t,
                std::uint16_t, std::uint32_t, std::uint64_t, float, double>;

template <class Stored>
using widened_t = choose<bit<Stored> || std::floating_point<Stored>, Stored,
                         choose<std::signed_integral<Stored>, std::int64_t, std::uint64_t>>;

template <class T>
inline constexpr auto npy_type_of = static_cast<npy_type>(mp::mp_find<npy_stored_types, T>::value);

/// Calls `f(std::type_identity<Stored>{})`.
template <class F>
auto with_stored_type(npy_type type, F f) {
  return mp::mp_with_index<mp::mp_size<npy_stored_types>>(
      static_cast<std::size_t>(type),
      [&](auto i) { return f(std::type_identity<mp::mp_at<npy_stored_types, decltype(i)>>{}); });
}

/// What the file's tensor takes in memory.
inline std::size_t decoded_bytes(const npy_header& header) {
  return with_stored_type(header.type, [&]<class Stored>(std::type_identity<Stored>) {
    using held = widened_t<Stored>;
    return cells_for<held>(element_count(header.shape)) * sizeof(cell_t<held>);
  });
}

template <class Stored>
ndarray<widened_t<Stored>> decode_npy(const npy_header& header, std::string_view payload) {
  const auto in_file_order = ndarray<widened_t<Stored>>::generate(header.shape, [&](std::size_t i) {
    char bytes[sizeof(Stored)];
    std::memcpy(bytes, &payload[i * sizeof bytes], sizeof bytes);
    if (header.swap_bytes) std::reverse(bytes, bytes + sizeof bytes);
    return static_cast<widened_t<Stored>>(
        std::bit_cast<choose<bit<Stored>, std::uint8_t, Stored>>(bytes));
  });
  return raw::with_layout(in_file_order,
                          dense_layout(header.shape, header.fortran_order ? axis_order::column_major
                                                                          : axis_order::row_major));
}

template <class T>
concept whole_number = std::integral<T> && !bit<T>;

template <class Stored, class T>
void encode_npy(const ndarray<T>& array, npy_type type, std::string& out) {
  if constexpr (std::same_as<Stored, T> || (whole_number<Stored> && whole_number<T>)) {
    const dense_elements<T> cells(array);
    const std::size_t start = out.size();
    const std::size_t count = array.size();
    out.resize(start + count * sizeof(Stored));
    for (std::size_t i = 0; i != count; ++i) {
      if constexpr (whole_number<T>) {
        if (!std::in_range<Stored>(cells[i]))
          fail({"the element at ", position_of(i, array.shape()), " does not fit ",
                to_string(type)});
      }
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8 is a number here.
      const auto stored = static_cast<Stored>(cells[i]);
      std::memcpy(out.data() + start + i * sizeof stored, &stored, sizeof stored);
    }
  } else {
    fail({to_string(npy_type_of<T>), " elements cannot be written as ", to_string(type),
          "; cast them first"});
  }
}

}  // namespace detail

/// Reads formats 1.0 to 3.0, in C or Fortran order and either byte order. Sizes are checked against
/// `bytes` before anything is allocated.
inline npy_array parse_npy(std::string_view bytes) {
  const detail::npy_header header = detail::parse_npy_header(bytes);
  const std::string_view payload = bytes.substr(detail::locate_npy_dict(bytes).end);
  if (payload.size() != header.payload_bytes()) {
    detail::fail({to_string(header.type), " of shape ", to_string(header.shape), " takes ",
                  header.payload_bytes(), " bytes, but the file has ",
                  payload.size() < header.payload_bytes() ? detail::join({"only ", payload.size()})
                                                          : "more"});
  }
  return detail::with_stored_type(header.type, [&]<class Stored>(std::type_identity<Stored>) {
    return npy_array{header.type, detail::decode_npy<Stored>(header, payload)};
  });
}

/// A file whose tensor would take more than `max_tensor_bytes` is refused from its header.
inline npy_array read_npy(const std::filesystem::path& path, std::size_t max_tensor_bytes) {
  const detail::file in(path);
  std::string bytes;
  in.read_until(bytes, detail::npy_longest_preamble);
  try {
    const std::size_t header_end = detail::locate_npy_dict(bytes).end;
    in.read_until(bytes, header_end);
    const detail::npy_header header = detail::parse_npy_header(bytes);
    const std::size_t needed = detail::decoded_bytes(header);
    if (needed > max_tensor_bytes) detail::tensor_past_limit(needed, max_tensor_bytes);
    // One byte more shows whether the file goes on.
    in.read_until(bytes, header_end + header.payload_bytes() + 1);
    return parse_npy(bytes);
  } catch (const error& failure) {
    detail::fail({path.string(), ": ", failure.what()});
  }
}

inline npy_array read_npy(const std::filesystem::path& path) {
  return read_npy(path, detail::tensor_byte_limit);
}

/// A .npy file that holds the elements in view. Integers can be stored as any integer `type` that
/// they fit.
template <npy_element T>
std::string to_npy(const ndarray<T>& array, npy_type type = detail::npy_type_of<T>) {
  std::string bytes = detail::write_npy_header(type, array.shape());
  detail::with_stored_type(type, [&]<class Stored>(std::type_identity<Stored>) {
    detail::encode_npy<Stored>(array, type, bytes);
  });
  return bytes;
}

/// Replaces the file only when the new one is complete.
template <npy_element T>
void write_npy(const std::filesystem::path& path, const ndarray<T>& array,
               npy_type type = detail::npy_type_of<T>) {
  const detail::output_file file{path, to_npy(array, type)};
  detail::write_files({&file, 1});
}

}  // namespace kerntab
