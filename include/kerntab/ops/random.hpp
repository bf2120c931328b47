#pragma once

/// Keys, seeds and random tensors.

#include <cstdint>
#include <kerntab/ops/common.hpp>
#include <kerntab/protocol/aes.hpp>
#include <kerntab/tensor/elementwise.hpp>
#include <optional>

namespace kerntab::detail::ops {

block fresh_block(auto& session) {
  const std::optional<std::uint64_t> seed = session.options().insecure_test_seed;
  return seed ? aes_prf(block_of(*seed), block_of(session.next_nonce())) : random_block();
}

HostPrfKey host_key(auto& session, const HostPlacement& host) {
  return {host, fresh_block(session)};
}

HostSeed host_seed(auto& /*session*/, const HostPlacement& host, const block& sync_key,
                   const HostPrfKey& key) {
  return {host, aes_prf(key.value(), sync_key)};
}

template <class T>
ndarray<T> uniform(const extents& shape, const block& seed) {
  return ndarray<T>::from_cells(
      shape, [&](auto cells) { aes_keystream(seed, cells.data(), cells.size_bytes()); });
}

template <host_tensor T>
T host_sample_seeded(auto& /*session*/, const HostPlacement& host,
                     std::optional<std::uint64_t> max_value, const HostShape& shape,
                     const HostSeed& seed) {
  using element_type = typename T::value_type;
  if (!max_value) return {host, uniform<element_type>(shape.value(), seed.value())};
  if (*max_value != 1) fail({"max_value is 1 or absent, not ", *max_value});
  return {host, map_elements<element_type>(uniform<bool>(shape.value(), seed.value()),
                                           [](bool set) { return set; })};
}

template <host_tensor T>
T host_sample(auto& session, const HostPlacement& host, std::optional<std::uint64_t> max_value,
              const HostShape& shape) {
  return host_sample_seeded<T>(session, host, max_value, shape,
                               HostSeed(host, fresh_block(session)));
}

// clang-format off
KERNTAB_KERNELS(Keys, PrfKeyGen, (HostPlacement, () -> HostPrfKey, runtime, host_key));
KERNTAB_KERNELS(Seeds, DeriveSeed, (HostPlacement, (HostPrfKey) -> HostSeed, runtime, host_seed));
KERNTAB_FAMILY(Samples, Sample, ((T, ShareTypes)), (HostPlacement, (HostShape) -> T, runtime, host_sample<T>));
KERNTAB_FAMILY(SeededSamples, SampleSeeded, ((T, ShareTypes)),
  (HostPlacement, (HostShape, HostSeed) -> T, runtime, host_sample_seeded<T>));
// clang-format on

}  // namespace kerntab::detail::ops

namespace kerntab {

struct PrfKeyGenRows : lazy_table_of<PrfKeyGen, detail::ops::Keys> {};
struct DeriveSeedRows : lazy_table_of<DeriveSeed, detail::ops::Seeds> {};
struct SampleRows : lazy_table_of<Sample, detail::ops::Samples> {};
struct SampleSeededRows : lazy_table_of<SampleSeeded, detail::ops::SeededSamples> {};

}  // namespace kerntab
