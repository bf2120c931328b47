#pragma once

/// The value types that only `math::kernels` has rows for.

#include <cstdint>
#include <kerntab/values/additive.hpp>
#include <kerntab/values/logical.hpp>

namespace kerntab::detail {

// Here, since a name must be declared in a namespace of its type.
KERNTAB_TYPE(AdditiveShape, Additive<HostShape>);

}  // namespace kerntab::detail

namespace kerntab::math {

using kerntab::detail::AdditiveShape;

/// Signed and narrow integers on one host. Arithmetic on the signed ones wraps.
struct HostInt8Tensor : kerntab::detail::host_array<HostInt8Tensor, std::int8_t> {
  using host_array::host_array;
};
struct HostInt16Tensor : kerntab::detail::host_array<HostInt16Tensor, std::int16_t> {
  using host_array::host_array;
};
struct HostInt32Tensor : kerntab::detail::host_array<HostInt32Tensor, std::int32_t> {
  using host_array::host_array;
};
struct HostInt64Tensor : kerntab::detail::host_array<HostInt64Tensor, std::int64_t> {
  using host_array::host_array;
};
struct HostUint8Tensor : kerntab::detail::host_array<HostUint8Tensor, std::uint8_t> {
  using host_array::host_array;
};
struct HostUint16Tensor : kerntab::detail::host_array<HostUint16Tensor, std::uint16_t> {
  using host_array::host_array;
};
struct HostUint32Tensor : kerntab::detail::host_array<HostUint32Tensor, std::uint32_t> {
  using host_array::host_array;
};

/// A constant of one of those types.
KERNTAB_TYPE(IntegerLiteral,
             OneOf<HostInt8Tensor, HostInt16Tensor, HostInt32Tensor, HostInt64Tensor,
                   HostUint8Tensor, HostUint16Tensor, HostUint32Tensor>);

/// An AES-128 key: a bit tensor of shape [128], with the top bit of the first byte first.
template <class Bits>
class AesKeyBits : public kerntab::detail::wrapper_base<Bits> {
 public:
  template <template <class> class Part>
  using rebind = AesKeyBits<Part<Bits>>;

  explicit AesKeyBits(Bits bits) : kerntab::detail::wrapper_base<Bits>(std::move(bits)) {}

  template <class Other>
  [[nodiscard]] AesKeyBits<Other> with_child(Other bits) const {
    return AesKeyBits<Other>(std::move(bits));
  }
};

/// Encrypted Fixed128 numbers: a bit tensor of shape [224, ...]. Each number is a nonce of
/// 96 bits and then one block, top bit first.
template <class Bits>
class AesBlocks : public kerntab::detail::wrapper_base<Bits> {
 public:
  template <template <class> class Part>
  using rebind = AesBlocks<Part<Bits>>;

  explicit AesBlocks(Bits bits) : kerntab::detail::wrapper_base<Bits>(std::move(bits)) {}
};

/// The keys and the ciphertexts that Decrypt takes, and their logical types.
KERNTAB_TYPE(HostAesKey, AesKeyBits<HostBitTensor>);
KERNTAB_TYPE(ReplicatedAesKey, AesKeyBits<ReplicatedBitTensor>);
KERNTAB_TYPE(AesKey, OneOf<HostAesKey, ReplicatedAesKey>);
KERNTAB_TYPE(HostFixed128AesTensor, AesBlocks<HostBitTensor>);
KERNTAB_TYPE(Fixed128AesTensor, OneOf<HostFixed128AesTensor>);
KERNTAB_TYPE(AesTensor, OneOf<Fixed128AesTensor>);

}  // namespace kerntab::math
