#pragma once

/// Turns a model into a value of any built-in type and back, without calling any op. A float's
/// model counts eighths, and a fixed-point number's is its ring element.

#include <doctest/doctest.h>

#include <boost/mp11/algorithm.hpp>
#include <kerntab/values/logical.hpp>
#include <random>
#include <string>

#include "support/model.hpp"

namespace test {

namespace mp = boost::mp11;
using namespace kerntab;

inline HostPlacement alice() { return HostPlacement("alice"); }
inline HostPlacement bob() { return HostPlacement("bob"); }
inline HostPlacement dave() { return HostPlacement("dave"); }
inline ReplicatedPlacement parties() { return {"alice", "bob", "carole"}; }
inline Mirrored3Placement mirrors() { return {"alice", "bob", "carole"}; }

inline constexpr precision test_precision{20, 2};

template <class Placement>
Placement placement_for() {
  if constexpr (std::is_same_v<Placement, HostPlacement>) {
    return bob();
  } else {
    return {"alice", "bob", "carole"};
  }
}

/// What a type's elements are, whatever holds them.
struct domain {
  enum { bit, real, ring, natural, shape, block, text, unit } kind;
  int width = 64;
  bool fixed = false;
  std::size_t length = 0;  ///< Of a bit array.

  bool operator==(const domain&) const = default;

  [[nodiscard]] number fitted(number value) const {
    return fixed ? value % (number{1} << (test_precision.integral + test_precision.fractional))
                 : wrap(value);
  }
  [[nodiscard]] number wrap(number value) const {
    if (kind == bit) return value & 1;
    return kind == real || width == 128 ? value : static_cast<std::int64_t>(value);
  }
};

/// A value as the tests see it.
struct reading {
  model contents;
  std::string placement;
  std::optional<precision> bits{};

  bool operator==(const reading&) const = default;
};

inline number wrapping_add(number a, number b) {
  return static_cast<number>(static_cast<uint128>(a) + static_cast<uint128>(b));
}
inline number wrapping_sub(number a, number b) {
  return static_cast<number>(static_cast<uint128>(a) - static_cast<uint128>(b));
}

template <class T>
struct io;

template <host_tensor T>
struct io<T> {
  using element = typename T::value_type;
  static constexpr bool real = std::floating_point<element>;
  static constexpr domain elements = {std::is_same_v<element, bool>         ? domain::bit
                                      : real                                ? domain::real
                                      : std::is_same_v<T, HostUint64Tensor> ? domain::natural
                                                                            : domain::ring,
                                      8 * sizeof(element)};

  static T make(const model& x, const HostPlacement& host = alice()) {
    std::vector<element> cells;
    for (const number value : x.values) {
      cells.push_back(static_cast<element>(elements.wrap(value)));
      if constexpr (real) cells.back() /= 8;
    }
    return {host, cells, extents(x.shape)};
  }
  static reading read(const T& x) {
    model out{{x.shape().begin(), x.shape().end()}, {}};
    for (const element cell : x.to_vector())
      out.values.push_back(
          elements.wrap(real ? static_cast<number>(cell * element(8)) : static_cast<number>(cell)));
    return {out, x.placement().describe()};
  }
};

template <class T>
  requires std::is_same_v<T, HostShape> || std::is_same_v<T, HostPrfKey> ||
           std::is_same_v<T, HostSeed>
struct io<T> {
  static constexpr domain elements = {std::is_same_v<T, HostShape> ? domain::shape : domain::block,
                                      std::is_same_v<T, HostSeed> ? 128 : 64};

  static T make(const model& x, const HostPlacement& host = alice()) {
    if constexpr (std::is_same_v<T, HostShape>) {
      return {host, extents(sizes(x.values.begin(), x.values.end()))};
    } else {
      block bytes{};
      for (std::size_t i = 0; i != bytes.size(); ++i)
        bytes[i] = static_cast<std::uint8_t>(x.values.at(i));
      return {host, bytes};
    }
  }
  static reading read(const T& x) {
    return {{{x.value().size()}, {x.value().begin(), x.value().end()}}, x.placement().describe()};
  }
};

template <>
struct io<HostString> {
  static constexpr domain elements = {domain::text};
  static HostString make(const model& x) { return {alice(), {x.values.begin(), x.values.end()}}; }
  static reading read(const HostString& x) {
    return {{{x.value().size()}, {x.value().begin(), x.value().end()}}, x.placement().describe()};
  }
};

template <>
struct io<HostUnit> {
  static constexpr domain elements = {domain::unit};
  static HostUnit make(const model& /*x*/) { return {alice(), {}}; }
  static reading read(const HostUnit& x) { return {{}, x.placement().describe()}; }
};

/// Three random parts that add up to `x`.
inline std::array<model, 3> split(const model& x) {
  std::mt19937_64 random(x.values.size());
  std::array parts = {x, x, x};
  for (std::size_t i = 0; i != x.values.size(); ++i) {
    for (const std::size_t part : {0, 1}) {
      parts[part].values[i] = static_cast<number>(uint128{random()} << 64U | random());
      parts[2].values[i] = wrapping_sub(parts[2].values[i], parts[part].values[i]);
    }
  }
  return parts;
}

template <class Share>
struct io<Replicated<Share>> {
  static constexpr domain elements = io<Share>::elements;

  static Replicated<Share> make(const model& x) {
    const auto parts = split(x);
    return {parties(), [&](std::size_t party, std::size_t slot) {
              return io<Share>::make(parts[(party + slot) % 3], parties().host(party));
            }};
  }
  /// Also checks that each share is on its party, and that both holders agree on it.
  static reading read(const Replicated<Share>& x) {
    model sum;
    for (std::size_t party = 0; party != 3; ++party) {
      const reading own = io<Share>::read(x.share(party, 0));
      CHECK(own.placement == x.placement().host(party).describe());
      CHECK(io<Share>::read(x.share(party + 2, 1)) ==
            reading{own.contents, x.placement().host(party + 2).describe()});
      sum.shape = own.contents.shape;
      sum.values.resize(own.contents.values.size());
      for (std::size_t i = 0; i != sum.values.size(); ++i)
        sum.values[i] = elements.wrap(wrapping_add(sum.values[i], own.contents.values[i]));
    }
    return {sum, x.placement().describe()};
  }
};

template <class Placement, class Copy>
struct io<Copies<Placement, Copy>> {
  static constexpr domain elements = io<Copy>::elements;

  static Copies<Placement, Copy> make(const model& x) {
    return {placement_for<Placement>(),
            [&](std::size_t party) { return io<Copy>::make(x, parties().host(party)); }};
  }
  static reading read(const Copies<Placement, Copy>& x) {
    const model first = io<Copy>::read(x.copy(0)).contents;
    for (std::size_t party = 0; party != 3; ++party)
      CHECK(io<Copy>::read(x.copy(party)) == reading{first, x.placement().host(party).describe()});
    return {first, x.placement().describe()};
  }
};

template <class Ring>
struct io<Fixed<Ring>> {
  static constexpr domain elements = {domain::ring, io<Ring>::elements.width, true};
  static Fixed<Ring> make(const model& x) { return {io<Ring>::make(x), test_precision}; }
  static reading read(const Fixed<Ring>& x) {
    reading out = io<Ring>::read(x.child());
    out.bits = x.precision();
    return out;
  }
};

template <class Wrapper, class Child, domain Elements>
struct wrapper_io {
  static constexpr domain elements = Elements;
  static Wrapper make(const model& x) { return Wrapper(io<Child>::make(x)); }
  static reading read(const Wrapper& x) { return io<Child>::read(x.child()); }
};
template <class Ring>
struct io<Unsigned<Ring>> : wrapper_io<Unsigned<Ring>, Ring, domain{domain::natural}> {};
template <class Bits, std::size_t Length>
struct io<BitArray<Bits, Length>>
    : wrapper_io<BitArray<Bits, Length>, Bits, domain{domain::bit, 8, false, Length}> {};

template <class... Alternatives>
struct io<OneOf<Alternatives...>> {
  static reading read(const OneOf<Alternatives...>& x) {
    return x.visit([]<class T>(const T& inside) { return io<T>::read(inside); });
  }
};

/// The types other than logical ones that a `T` can be.
template <class T>
struct leaves {
  using type = mp::mp_list<T>;
};
template <class... Alternatives>
struct leaves<OneOf<Alternatives...>> {
  using type = mp::mp_append<typename leaves<Alternatives>::type...>;
};

template <class T>
reading read(const T& x) {
  return io<T>::read(x);
}

}  // namespace test
