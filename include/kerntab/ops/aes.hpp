#pragma once

/// Decrypting numbers, with a key that may stay shared.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <kerntab/math/protocol/bounds.hpp>
#include <kerntab/ops/common.hpp>
#include <kerntab/ops/constants.hpp>
#include <kerntab/ops/shapes.hpp>
#include <kerntab/protocol/aes.hpp>
#include <span>
#include <vector>

namespace kerntab::math {

/// For operands `(key, ciphertext)`: each block xor AES-128 of its nonce and the 32-bit counter 2,
/// as fixed-point numbers. That is AES-GCM, with no check of a tag. It must be told their
/// precision, which a program's signature does if it gives a `Tensor`.
KERNTAB_OP(Decrypt, decrypt, (std::optional<std::uint32_t>, integral_precision),
           (std::optional<std::uint32_t>, fractional_precision));

/// The maps of AES that are linear in the bits of a block.
enum class aes_map : unsigned char {
  square,  ///< Of each byte, in AES's field; and so are the next three.
  fourth_power,
  sixteenth_power,
  mix_bits,  ///< The S-box's matrix.
  shift_rows,
  mix_columns,
  sum_words,    ///< Each word becomes the xor of the words up to it.
  spread_word,  ///< Each word becomes the last one, rotated by a byte.
};

/// One of those maps, on a bit tensor whose last axis is one block.
KERNTAB_OP(AesLinear, aes_linear, (aes_map, map));

/// Byte by byte, in AES's field.
KERNTAB_OP(AesProduct, aes_product);

}  // namespace kerntab::math

namespace kerntab::detail::ops {

using told = std::optional<std::uint32_t>;

// The steps of AES, from FIPS 197. No branch or address here depends on a byte.

/// Modulo x^8 + x^4 + x^3 + x + 1.
constexpr std::uint8_t field_product(unsigned a, unsigned b) {
  unsigned product = 0;
  for (unsigned place = 0; place != 8; ++place, a = (a << 1U) ^ (a >> 7U) * 0x11bU)
    product ^= a * (b >> place & 1U);
  return static_cast<std::uint8_t>(product);
}

/// Byte i of a block is in column i / 4 and row i % 4.
constexpr std::uint8_t mapped_byte(aes_map map, const block& x, std::size_t i) {
  const auto in_column = [&](std::size_t down) { return x[i - i % 4 + (i + down) % 4]; };
  const auto squared = [](std::uint8_t byte) { return field_product(byte, byte); };
  std::uint8_t byte = x[i];
  switch (map) {
    case aes_map::square: return squared(byte);
    case aes_map::fourth_power: return squared(squared(byte));
    case aes_map::sixteenth_power: return squared(squared(squared(squared(byte))));
    case aes_map::mix_bits:
      for (int turn = 1; turn != 5; ++turn) byte ^= std::rotl(x[i], turn);
      return byte;
    case aes_map::shift_rows: return x[(i + 4 * (i % 4)) % 16];
    case aes_map::mix_columns:
      return field_product(byte, 2) ^ field_product(in_column(1), 3) ^ in_column(2) ^ in_column(3);
    case aes_map::sum_words:
      for (std::size_t before = i % 4; before != i; before += 4) byte ^= x[before];
      return byte;
    case aes_map::spread_word: return x[12 + (i + 1) % 4];
  }
  fail({"there is no AES map ", static_cast<unsigned>(map)});
}

/// A tensor holds its first bit lowest, and AES highest.
constexpr block with_bits_reversed(block bytes) {
  for (std::uint8_t& byte : bytes) {
    unsigned reversed = 0;
    for (unsigned place = 0; place != 8; ++place)
      reversed |= (unsigned{byte} >> place & 1U) << (7 - place);
    byte = static_cast<std::uint8_t>(reversed);
  }
  return bytes;
}

class blocks_of {
 public:
  explicit blocks_of(const ndarray<bool>& x) : bits_(x) {
    if (x.rank() == 0 || x.shape()[x.rank() - 1] != 128)
      fail({"the last axis of shape ", to_string(x.shape()), " is no block of 128 bits"});
  }

  block operator[](std::size_t i) const {
    block bytes{};
    std::memcpy(bytes.data(), bits_.data() + 2 * i, sizeof bytes);
    return with_bits_reversed(bytes);
  }

 private:
  dense_elements<bool> bits_;
};

template <std::invocable<std::size_t> Make>
ndarray<bool> from_blocks(const extents& shape, Make make) {
  return ndarray<bool>::from_cells(shape, [&](std::span<std::uint64_t> out) {
    for (std::size_t i = 0; 2 * i != out.size(); ++i)
      std::memcpy(&out[2 * i], with_bits_reversed(make(i)).data(), sizeof(block));
  });
}

HostBitTensor host_aes_linear(auto& /*session*/, const HostPlacement& host, aes_map map,
                              const HostBitTensor& x) {
  const blocks_of given(x);
  return {host, from_blocks(x.shape(), [&](std::size_t at) {
            const block old = given[at];
            block made{};
            for (std::size_t i = 0; i != made.size(); ++i) made[i] = mapped_byte(map, old, i);
            return made;
          })};
}

HostBitTensor host_aes_product(auto& /*session*/, const HostPlacement& host, const HostBitTensor& x,
                               const HostBitTensor& y) {
  const blocks_of left(x);
  const blocks_of right(y.broadcast_to(x.shape()));
  return {host, from_blocks(x.shape(), [&](std::size_t at) {
            block made = left[at];
            const block factor = right[at];
            for (std::size_t i = 0; i != made.size(); ++i)
              made[i] = field_product(made[i], factor[i]);
            return made;
          })};
}

HostRing128Tensor host_decrypt(auto& /*session*/, const HostPlacement& host, told /*integral*/,
                               told /*fractional*/, const HostBitTensor& key,
                               const HostBitTensor& encrypted) {
  if (key.shape() != extents{128})
    fail({"an AES key has the shape [128], not ", to_string(key.shape())});
  if (encrypted.rank() == 0 || encrypted.shape()[0] != 224)
    fail({"axis 0 of shape ", to_string(encrypted.shape()), " must have 224 entries"});
  const block key_bytes = blocks_of(key)[0];
  const dense_elements<bool> bits(encrypted);
  const std::size_t count = encrypted.size() / 224;
  return {host, ndarray<uint128>::generate(encrypted.index_axis(0, 0).shape(), [&](std::size_t at) {
            const auto number_in_bits = [&](std::size_t first, std::size_t end) {
              uint128 number = 0;
              for (std::size_t i = first; i != end; ++i)
                number = number << 1U | (bits[i * count + at] ? 1U : 0U);
              return number;
            };
            block counter = block_of(2);
            for (std::size_t i = 0; i != 12; ++i)
              counter[i] = static_cast<std::uint8_t>(number_in_bits(8 * i, 8 * i + 8));
            uint128 stream = 0;
            for (const std::uint8_t byte : aes_prf(key_bytes, counter))
              stream = stream << 8U | byte;
            return stream ^ number_in_bits(96, 224);
          })};
}

/// AES-128 on shared bits. All of it is linear in the bits but the inverse in the S-box. That is
/// x^254, and as squaring is linear too, it takes four products in three rounds. Its tensors have
/// one block along their last axis.
template <class Session>
class shared_aes {
 public:
  using bits = shared_bits<Session>;

  explicit shared_aes(Session& session) : session_(&session) {}

  [[nodiscard]] bits encrypt(bits key, const bits& plain) const {
    bits state = added(plain, key);
    for (unsigned round = 1, power = 1; round <= 10; ++round) {
      block round_constant{};
      for (std::size_t word = 0; word != 4; ++word)
        round_constant[4 * word] = static_cast<std::uint8_t>(power);
      power = power == 0x80 ? 0x1b : 2 * power;
      const bits last_word = mapped(aes_map::spread_word, substituted(key));
      key = added(added(mapped(aes_map::sum_words, key), last_word), round_constant);
      state = mapped(aes_map::shift_rows, substituted(state));
      state = added(round == 10 ? state : mapped(aes_map::mix_columns, state), key);
    }
    return state;
  }

  [[nodiscard]] bits added(const bits& x, const bits& y) const {
    return compute(*session_, Xor{}, x, y);
  }

  [[nodiscard]] bits added(const bits& x, const block& known) const {
    const auto spelled = ndarray<bool>::generate(
        {128}, [&](std::size_t i) { return (known[i / 8] >> (7 - i % 8) & 1) != 0; });
    return {x.placement(), [&](std::size_t party, std::size_t slot) {
              if ((party + slot) % 3 != 0) return x.share(party, slot);
              const HostPlacement host = x.placement().host(party);
              return compute(
                  *session_, Xor{}, x.share(party, slot),
                  constant.as<HostBitTensor>(*session_, host, HostBitTensor(host, spelled)));
            }};
  }

 private:
  [[nodiscard]] bits mapped(aes_map map, const bits& x) const {
    return compute(*session_, AesLinear{map}, x);
  }

  [[nodiscard]] bits product(const bits& x, const bits& y) const {
    return math::from_terms(*session_, math::product_terms(*session_, AesProduct{}, x, y));
  }

  [[nodiscard]] bits substituted(const bits& x) const {
    const bits x2 = mapped(aes_map::square, x);
    const bits x3 = product(x, x2);
    const bits x12 = mapped(aes_map::fourth_power, x3);
    const bits x14 = product(x12, x2);
    const bits x240 = mapped(aes_map::sixteenth_power, product(x12, x3));
    block offset{};
    offset.fill(0x63);
    return added(mapped(aes_map::mix_bits, product(x240, x14)), offset);
  }

  Session* session_;
};

template <class Session, class Key, class Bits>
auto secret_decrypt(Session& session, const ReplicatedPlacement& placement, told integral,
                    told fractional, const AesKeyBits<Key>& key, const AesBlocks<Bits>& encrypted) {
  const precision type = told_precision(integral, fractional, 128);
  using bits = shared_bits<Session>;
  const shared_aes<Session> aes(session);
  const bits key_bits = structure_of(key.child());
  require_placement(placement, key_bits);
  const bits given = structure_of(
      share(session, placement, compute(session, Prefix{0, 224, true}, encrypted.child())));
  const bits some = math::entries(session, given, 0, 32);
  const bits nonce =
      math::joined_along(session, math::entries(session, given, 0, 96), aes.added(some, some));
  const bits stream = aes.encrypt(compute(session, Prefix{0, 128, true}, key_bits),
                                  aes.added(compute(session, Transpose{}, nonce), block_of(2)));
  const bits plain =
      aes.added(compute(session, Transpose{}, stream), math::entries(session, given, 96, 224));
  std::vector<ring_scalar> weights;
  for (unsigned place = 128; place-- != 0;) weights.emplace_back(uint128{1} << place);
  const auto terms = bits_as_terms<value_t<Session, HostRing128Tensor>>(session, plain);
  return ops::from_outside(
      session,
      value_t<Session, ReplicatedRing128Tensor>(math::weighted_bits(session, terms, weights)),
      type);
}

auto decrypt_by_parts(auto& session, const HostPlacement& host, told integral, told fractional,
                      const auto& key, const auto& encrypted) {
  return Fixed(decrypt(session, host, std::nullopt, std::nullopt, key.child(), encrypted.child()),
               told_precision(integral, fractional, 128));
}

template <class T>
auto blocks_in(const T& x) {
  if constexpr (logical_value<T>) {
    return x.visit([](const auto& held) { return blocks_in(structure_of(held)); });
  } else {
    return x;
  }
}

template <class Logical, class Session>
auto logical_decrypt(Session& session, const auto& placement, told integral, told fractional,
                     const auto& key, const auto& encrypted) {
  return inside<Session, Logical>(decrypt(session, placement, integral, fractional,
                                          bring_to(session, placement, key), blocks_in(encrypted)));
}

// clang-format off
KERNTAB_KERNELS(HostAesLinear, AesLinear, (HostPlacement, (HostBitTensor) -> HostBitTensor, runtime, host_aes_linear));
KERNTAB_KERNELS(SharedAesLinear, AesLinear, (ReplicatedPlacement, (ReplicatedBitTensor) -> ReplicatedBitTensor, concrete, per_share<AesLinear>));
KERNTAB_KERNELS(HostAesProduct, AesProduct, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostBitTensor, runtime, host_aes_product));

KERNTAB_KERNELS(HostDecrypt, Decrypt, (HostPlacement, (HostBitTensor, HostBitTensor) -> HostRing128Tensor, runtime, host_decrypt));
KERNTAB_KERNELS(Decryptions, Decrypt,
  (HostPlacement, (HostAesKey, HostFixed128AesTensor) -> HostFixed128Tensor, concrete, decrypt_by_parts),
  (HostPlacement, (HostAesKey, Fixed128AesTensor) -> Fixed128Tensor, concrete, logical_decrypt<Fixed128Tensor>),
  (HostPlacement, (HostAesKey, AesTensor) -> Tensor, concrete, logical_decrypt<Tensor>),
  (HostPlacement, (AesKey, AesTensor) -> Tensor, concrete, logical_decrypt<Tensor>),
  (ReplicatedPlacement, (ReplicatedAesKey, HostFixed128AesTensor) -> ReplicatedFixed128Tensor, concrete, secret_decrypt),
  (ReplicatedPlacement, (ReplicatedAesKey, Fixed128AesTensor) -> Fixed128Tensor, concrete, logical_decrypt<Fixed128Tensor>),
  (ReplicatedPlacement, (ReplicatedAesKey, AesTensor) -> Tensor, concrete, logical_decrypt<Tensor>),
  (ReplicatedPlacement, (AesKey, AesTensor) -> Tensor, concrete, logical_decrypt<Tensor>));
// clang-format on

using math_aes =
    lazy_registry<HostAesLinear, SharedAesLinear, HostAesProduct, HostDecrypt, Decryptions>;

}  // namespace kerntab::detail::ops
