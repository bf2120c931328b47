#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <kerntab/encoding/detail/envelope.hpp>
#include <kerntab/support/detail/floats.hpp>
#include <kerntab/wrapper/detail/wrapping.hpp>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace kerntab::detail {

class value_reader {
 public:
  /// With the `backing` that holds the bytes, a large tensor stays there and is not copied.
  explicit value_reader(const decode_options& options, const storage* backing = nullptr)
      : options_(&options), backing_(backing) {}

  template <class T>
  T read_whole(const envelope& encoded) {
    if (encoded.type() != encoded_name<T>())
      fail({"the encoded value is a ", quote(encoded.type()), ", not a ", encoded_name<T>()});
    try {
      return read<T>(encoded.body());
    } catch (const error& failure) {
      std::string place(encoded.type());
      for (const std::string_view name : path_) place.append(".").append(name);
      fail({"cannot decode ", place, ": ", failure.what()});
    }
  }

 private:
  using object = msgpack::object;

  static void require(const object& item, msgpack::type::object_type type, const char* wanted) {
    if (item.type != type) fail({"expected ", wanted});
  }

  static std::span<const object> items_of(const object& item,
                                          std::optional<std::size_t> count = {}) {
    require(item, msgpack::type::ARRAY, "an array");
    if (count && item.via.array.size != *count)
      fail({"expected ", *count, " items, but found ", item.via.array.size});
    return {item.via.array.ptr, item.via.array.size};
  }

  static std::string_view bytes_of(const object& item, std::optional<std::size_t> count = {}) {
    require(item, msgpack::type::BIN, "bytes");
    if (count && item.via.bin.size != *count)
      fail({"expected ", *count, " bytes, but found ", item.via.bin.size});
    return {item.via.bin.ptr, item.via.bin.size};
  }

  static std::string_view string_of(const object& item) {
    require(item, msgpack::type::STR, "a string");
    return string_in(item);
  }

  template <class T>
  static T read_integer(const object& item) {
    using limits = std::numeric_limits<T>;
    if (item.type == msgpack::type::NEGATIVE_INTEGER &&
        item.via.i64 >= static_cast<std::int64_t>(limits::min()))
      return static_cast<T>(item.via.i64);
    if (item.type == msgpack::type::POSITIVE_INTEGER &&
        item.via.u64 <= static_cast<std::uint64_t>(limits::max()))
      return static_cast<T>(item.via.u64);
    fail({"expected an integer that fits ", encoded_name<T>()});
  }

  template <class T>
  static T read_float(const object& item) {
    if (item.type != msgpack::type::FLOAT32) require(item, msgpack::type::FLOAT64, "a float");
    if (is_finite(item.via.f64) && std::abs(item.via.f64) > std::numeric_limits<T>::max())
      fail({"expected a float that fits ", encoded_name<T>()});
    return static_cast<T>(item.via.f64);
  }

  template <class T>
  T read_scalar(const object& item) const {
    if constexpr (std::is_same_v<T, bool>) {
      require(item, msgpack::type::BOOLEAN, "true or false");
      return item.via.boolean;
    } else if constexpr (wide_integer<T>) {
      T number;
      bytes_of(item, sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
      return number;
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(read_scalar<std::underlying_type_t<T>>(item));
    } else if constexpr (std::is_floating_point_v<T>) {
      return read_float<T>(item);
    } else if constexpr (std::is_integral_v<T>) {
      return read_integer<T>(item);
    } else if constexpr (std::is_same_v<T, HostPlacement>) {
      const auto other = options_->owners.find(string_of(item));
      return HostPlacement(other != options_->owners.end() ? other->second : string_of(item));
    } else {
      return std::string(string_of(item));
    }
  }

  /// The bytes are there before anything is allocated, so a shape cannot claim more.
  template <class T>
  ndarray<T> read_tensor(const object& item) {
    const auto parts = items_of(item, 2);
    const auto shape = read<extents>(parts[0]);
    const std::size_t count = element_count(shape);
    const std::string_view bytes = bytes_of(parts[1], bit<T> ? (count + 7) / 8 : count * sizeof(T));
    if (bit<T> && count % 8 != 0 && static_cast<unsigned char>(bytes.back()) >> (count % 8) != 0)
      fail({"the bits past the last element are not zero"});
    constexpr std::size_t worth_keeping = std::size_t{1} << 16U;
    if (backing_ != nullptr && !bit<T> && bytes.size() >= worth_keeping &&
        reinterpret_cast<std::uintptr_t>(bytes.data()) % sizeof(T) == 0)
      return raw::adopt<T>(*backing_, reinterpret_cast<const cell_t<T>*>(bytes.data()), shape);
    return raw::build<T>(shape, [&](cell_t<T>* out, std::size_t) {
      if (count == 0) return;
      out[cells_for<T>(count) - 1] = {};
      std::memcpy(out, bytes.data(), bytes.size());
    });
  }

  template <class T>
  T read_list(const object& item) {
    using item_type = typename T::value_type;
    if constexpr (byte_list<T> && is_std_array<T>) {
      T bytes{};
      std::ranges::copy(bytes_of(item, bytes.size()), bytes.begin());
      return bytes;
    } else if constexpr (byte_list<T>) {
      const std::string_view bytes = bytes_of(item);
      return T(bytes.begin(), bytes.end());
    } else if constexpr (is_std_array<T>) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        [[maybe_unused]] const auto items = items_of(item, sizeof...(I));
        return T{this->read<item_type>(items[I])...};
      }(std::make_index_sequence<std::tuple_size_v<T>>{});
    } else {
      T list;
      for (const object& one : items_of(item)) list.insert(list.end(), read<item_type>(one));
      return list;
    }
  }

  template <class Sum, class First, class... Rest>
  Sum read_alternative(std::string_view name, const object& item, OneOf<First, Rest...>* /*left*/) {
    if (name == encoded_name<First>()) return read<First>(item);
    if constexpr (sizeof...(Rest) != 0) {
      return read_alternative<Sum>(name, item, static_cast<OneOf<Rest...>*>(nullptr));
    } else {
      fail({"a ", encoded_name<Sum>(), " cannot hold a ", quote(name)});
    }
  }

  /// An optional field may be absent, so that a struct can gain one and still read older values.
  template <class T>
  T read_field(std::span<const msgpack::object_kv> pairs, std::string_view name) {
    const auto is_it = [&](const msgpack::object_kv& pair) { return string_in(pair.key) == name; };
    const auto found = std::find_if(pairs.begin(), pairs.end(), is_it);
    if (found == pairs.end()) {
      if constexpr (instance_of<T, std::optional>) return std::nullopt;
      fail({"the field ", name, " is missing"});
    }
    if (std::any_of(found + 1, pairs.end(), is_it)) fail({"the field ", name, " is there twice"});
    path_.push_back(name);
    T member = read<T>(found->val);
    path_.pop_back();
    return member;
  }

  template <class T, class... Members>
  T read_struct(const object& item, mp::mp_list<Members...> /*members*/) {
    require(item, msgpack::type::MAP, "a map");
    const std::span<const msgpack::object_kv> pairs(item.via.map.ptr, item.via.map.size);
    return with_accessors<T>([&](const auto&... accessor) {
      for (const msgpack::object_kv& pair : pairs) {
        const std::string_view key = string_of(pair.key);
        if ((... && (key != boost::hana::first(accessor).c_str())))
          fail({"unknown field ", quote(key)});
      }
      if constexpr (std::is_default_constructible_v<T>) {
        T made{};
        ((boost::hana::second(accessor)(made) =
              this->read_field<Members>(pairs, boost::hana::first(accessor).c_str())),
         ...);
        return made;
      } else {
        static_assert(
            lists_every_member<T>,
            "kerntab: a struct with no default value must list every member to be decoded");
        T made{this->read_field<Members>(pairs, boost::hana::first(accessor).c_str())...};
        const std::initializer_list<std::uintptr_t> places = {
            reinterpret_cast<std::uintptr_t>(&boost::hana::second(accessor)(made))...};
        if (!std::is_sorted(places.begin(), places.end()))
          fail({type_name<T>, " must list its fields in the order of its members"});
        return made;
      }
    });
  }

  template <class T>
  T read_unchecked(const object& item) {
    if constexpr (scalar_value<T>) {
      return read_scalar<T>(item);
    } else if constexpr (is_ndarray<T>) {
      return read_tensor<typename T::value_type>(item);
    } else if constexpr (has_stored_form<T>) {
      return stored_form<T>::load(read<stored_form_t<T>>(item));
    } else if constexpr (instance_of<T, std::optional>) {
      return item.type == msgpack::type::NIL ? T() : T(read<typename T::value_type>(item));
    } else if constexpr (item_list<T>) {
      return read_list<T>(item);
    } else if constexpr (instance_of<T, OneOf>) {
      const auto parts = items_of(item, 2);
      return read_alternative<T>(string_of(parts[0]), parts[1], static_cast<T*>(nullptr));
    } else {
      return read_struct<T>(item, attributes_t<T>{});
    }
  }

  template <class T>
  T read(const object& item) {
    T made = read_unchecked<T>(item);
    if constexpr (requires { made.after_decode(); }) made.after_decode();
    return made;
  }

  const decode_options* options_;
  const storage* backing_;
  std::vector<std::string_view> path_;  ///< The fields around the one being read.
};

}  // namespace kerntab::detail
