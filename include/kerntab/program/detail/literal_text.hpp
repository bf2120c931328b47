#pragma once

/// The text of the built-in attribute types: slices, ring scalars and literals.

#include <kerntab/files/detail/type_aliases.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/program/detail/attribute_text.hpp>
#include <kerntab/support/detail/floats.hpp>
#include <kerntab/tensor/print.hpp>
#include <optional>
#include <string>
#include <vector>

namespace kerntab::detail {

struct range_fields {
  std::optional<std::int64_t> start, end, step;
  using kerntab_fields =
      fields<field<"start", &range_fields::start>, field<"end", &range_fields::end>,
             field<"step", &range_fields::step>>;
};
template <class = void>
name_tag<slice_range> kerntab_name(std::type_identity<range_fields>);

template <>
struct text<slice_range> {
  static slice_range read(cursor& in) {
    if (in.peek() != '{') in.expected("a range such as {start = 1, end = 4}");
    const range_fields given = text<range_fields>::read(in);
    return {given.start, given.end, given.step.value_or(1)};
  }
  static void write(std::string& out, const slice_range& range) {
    text<range_fields>::write(
        out, {range.start, range.end, range.step == 1 ? std::nullopt : std::optional(range.step)});
  }
};

/// One range or a list of them under the moose rule, or `numpy` and a list.
template <>
struct text<SliceInfo> {
  using ranges = list_text<slice_range, per_axis<slice_range>>;

  static SliceInfo read(cursor& in) {
    const bool numpy = in.rest().starts_with("numpy[") || in.rest().starts_with("numpy ");
    if (numpy) in.name("numpy");
    const auto list =
        numpy || in.peek() == '[' ? ranges::read(in) : per_axis{text<slice_range>::read(in)};
    return {numpy ? slice_rule::numpy : slice_rule::moose, std::span(list.data(), list.size())};
  }
  static void write(std::string& out, const SliceInfo& info) {
    if (info.rule() == slice_rule::moose && info.ranges().size() == 1)
      return text<slice_range>::write(out, info.ranges()[0]);
    ranges::write(out += info.rule() == slice_rule::numpy ? "numpy" : "", info.ranges());
  }
};

/// A number that fits `bits` bits. A negative one, where allowed, wraps in two's complement.
inline uint128 read_integer(cursor& in, unsigned bits, bool may_be_negative) {
  const std::string_view given = in.digits();
  const bool negative = may_be_negative && given.size() > 1 && given.front() == '-';
  const uint128 most = ~uint128{0} >> (128 - bits);
  uint128 value = 0;
  bool fits = true;
  for (const char digit : given.substr(negative ? 1 : 0)) {
    fits = fits && digit >= '0' && digit <= '9' && !__builtin_mul_overflow(value, 10, &value) &&
           !__builtin_add_overflow(value, digit - '0', &value);
  }
  if (!fits || value > (negative ? most / 2 + 1 : most))
    cursor::fail_at(&given.front(),
                    {quote(given), " is not a whole number that fits ", bits, " bits"});
  return (negative ? 0 - value : value) & most;
}

template <>
struct text<ring_scalar> {
  static ring_scalar read(cursor& in) {
    const std::string_view ring = in.name("Ring64, Ring128 or Bit");
    if (ring == "Float32" || ring == "Float64") return read_float(in);
    if (ring != "Bit" && ring != "Ring64" && ring != "Ring128")
      cursor::fail_at(&ring.front(), {"expected Ring64, Ring128 or Bit"});
    const unsigned bits = ring == "Bit" ? 1 : ring == "Ring64" ? 64 : 128;
    in.expect('(');
    const uint128 value = read_integer(in, bits, bits != 1);
    in.expect(')');
    return {value, bits};
  }
  /// It is cut toward zero.
  static ring_scalar read_float(cursor& in) {
    in.expect('(');
    const char* const start = in.here();
    const auto number = in.number<double>();
    if (!is_finite(number) || number <= -0x1p127 || number >= 0x1p127)
      cursor::fail_at(start, {"this number does not fit a ring"});
    in.expect(')');
    return static_cast<int128>(number);
  }

  static void write(std::string& out, const ring_scalar& scalar) {
    // The named ring only when the value fits it, so that it reads back the same.
    const bool is_bit = scalar.bits == 1 && scalar.value <= 1;
    const bool is_64 = scalar.bits == 64 && scalar.value >> 64U == 0;
    out += join({is_bit  ? "Bit("
                 : is_64 ? "Ring64("
                         : "Ring128(",
                 element_text(scalar.value), ")"});
  }
};

/// Nested lists. An empty tensor, whose shape those cannot always show, is `[], shape = [0, 3]`.
template <class T>
class tensor_text {
 public:
  using element_type = typename T::value_type;

  static ndarray<element_type> read(cursor& in) {
    tensor_text reader;
    reader.read_level(in, 0);
    // As an attribute of its own, it may be followed by another.
    cursor ahead = in;
    if (ahead.accept(',') && (host_tensor<T> || ahead.name("an attribute") == "shape")) {
      in.expect(',');
      if (in.name("shape") != "shape") in.expected("shape = [...]");
      in.expect('=');
      reader.shape_ = text<extents>::read(in);
    }
    return ndarray<element_type>(reader.elements_, reader.shape_);
  }

  static void write(std::string& out, const ndarray<element_type>& x) {
    if (x.size() == 0) return text<extents>::write(out += "[], shape = ", x.shape());
    if (x.rank() == 0) {
      const std::string number = element_text(x());
      out.append(number).append(
          std::floating_point<element_type> && number.find_first_of(".en") == number.npos ? ".0"
                                                                                          : "");
      return;
    }
    for (std::size_t i = 0; i != x.shape()[0]; ++i)
      write(out += i == 0 ? "[" : ", ", x.index_axis(0, i));
    out += ']';
  }

 private:
  static element_type read_element(cursor& in) {
    if constexpr (std::floating_point<element_type> || std::signed_integral<element_type>) {
      return in.number<element_type>();
    } else {
      constexpr bool ring =
          std::is_same_v<T, HostRing64Tensor> || std::is_same_v<T, HostRing128Tensor>;
      return static_cast<element_type>(
          read_integer(in, bit<element_type> ? 1 : 8 * sizeof(element_type), ring));
    }
  }

  /// The first path down fixes the rank, and the first list to close at each depth its length.
  void read_level(cursor& in, std::size_t depth) {
    const char* const start = in.here();
    const bool is_list = in.peek() == '[';
    const bool first = !rank_known_;
    if (!first && is_list != (depth < shape_.size()))
      cursor::fail_at(start, {"the lists are ragged"});
    if (!is_list) {
      rank_known_ = true;
      return elements_.push_back(read_element(in));
    }
    if (depth == max_rank)
      cursor::fail_at(start, {"lists nest deeper than the limit of ", max_rank});
    if (first) shape_.push_back(0);
    std::size_t length = 0;
    in.list('[', ']', [&] { read_level(in, depth + 1), ++length; });
    rank_known_ = true;
    if (!first && shape_[depth] != length) cursor::fail_at(start, {"the lists are ragged"});
    shape_[depth] = length;
  }

  std::vector<element_type> elements_;
  extents shape_;
  bool rank_known_ = false;
};

template <class T>
struct text<ndarray<T>> : tensor_text<ndarray<T>> {};

template <class T>
struct contents_text : text<std::remove_cvref_t<decltype(std::declval<T>().value())>> {};
template <host_tensor T>
struct contents_text<T> : tensor_text<T> {};

/// `HostShape([2, 3])` and the like, a bare string, or a scalar such as `Float64(1.0)`.
template <class... Types>
struct text<OneOf<Types...>> {
  static OneOf<Types...> read(cursor& in) {
    const char* const start = in.here();
    const std::string_view type = read_literal_type(in);
    const bool bare_string = *start == '"';
    if (!bare_string) in.expect('(');
    std::optional<OneOf<Types...>> value;
    const HostPlacement unused("literal");
    (void)(... || (type == type_name<Types> &&
                   (value.emplace(Types(unused, contents_text<Types>::read(in))), true)));
    if (!value) cursor::fail_at(start, {"there are no literals of type ", quote(type)});
    if (!bare_string) in.expect(')');
    return *value;
  }

  static void write(std::string& out, const OneOf<Types...>& literal) {
    literal.visit([&]<class T>(const T& value) {
      out.append(type_name<T>) += '(';
      if constexpr (host_tensor<T>) {
        contents_text<T>::write(out, value);
      } else {
        contents_text<T>::write(out, value.value());
      }
    });
    out += ')';
  }
};

}  // namespace kerntab::detail
