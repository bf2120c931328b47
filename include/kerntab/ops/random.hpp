#pragma once

#include <cstddef>
#include <cstdint>
#include <kerntab/ops/detail/aes.hpp>
#include <kerntab/ops/detail/declarations.hpp>
#include <kerntab/table/macros.hpp>
#include <kerntab/tensor/detail/elementwise.hpp>
#include <kerntab/values/host.hpp>
#include <optional>

namespace kerntab {

/// A fresh 128-bit key.
KERNTAB_OP(PrfKeyGen, prf_key_gen);

/// A seed that depends only on the key and `sync_key`.
KERNTAB_OP(DeriveSeed, derive_seed, (block, sync_key));

/// Uniform ring elements or bits, the same for one seed on every host. A `max_value` of 1 gives
/// 0 or 1; none gives the whole ring. Always called with `.as<>`.
KERNTAB_OP(SampleSeeded, sample_seeded, (std::optional<std::uint64_t>, max_value));

/// The same from a fresh seed.
KERNTAB_OP(Sample, sample, (std::optional<std::uint64_t>, max_value));

namespace detail {

block fresh_block(auto& session) {
  const std::optional<std::uint64_t> seed = session.options().insecure_test_seed;
  return seed ? prf(block_of(*seed), block_of(session.next_nonce())) : random_block();
}

HostPrfKey host_key(auto& session, const HostPlacement& host) {
  return {host, fresh_block(session)};
}

HostSeed host_seed(auto& /*session*/, const HostPlacement& host, const block& sync_key,
                   const HostPrfKey& key) {
  return {host, prf(key.value(), sync_key)};
}

template <class T>
ndarray<T> uniform(const extents& shape, const block& seed) {
  return raw::build<T>(shape, [&](cell_t<T>* out, std::size_t count) {
    keystream(seed, out, cells_for<T>(count) * sizeof *out);
  });
}

template <host_tensor T>
T host_sample_seeded(auto& /*session*/, const HostPlacement& host,
                     std::optional<std::uint64_t> max_value, const HostShape& shape,
                     const HostSeed& seed) {
  using element_type = typename T::value_type;
  if (!max_value) return {host, uniform<element_type>(shape.value(), seed.value())};
  if (*max_value != 1) fail({"max_value is 1 or absent, not ", *max_value});
  return {host, convert_each<element_type>(uniform<bool>(shape.value(), seed.value()),
                                           [](bool set, std::size_t) { return set; })};
}

template <host_tensor T>
T host_sample(auto& session, const HostPlacement& host, std::optional<std::uint64_t> max_value,
              const HostShape& shape) {
  return host_sample_seeded<T>(session, host, max_value, shape,
                               HostSeed(host, fresh_block(session)));
}

/// A fresh key and nonce. Every host that draws from it is given the key, and gets the same mask.
template <class Session, class T>
class mask_source {
 public:
  mask_source(Session& session, const HostPlacement& dealer)
      : session_(&session),
        key_(prf_key_gen(session, dealer)),
        nonce_(block_of(session.next_nonce())) {}

  /// Every draw must ask for the same shape.
  T draw(const HostPlacement& host, const value_t<Session, HostShape>& shape) {
    // Where values are real, all hosts are in this process and can hold one buffer. A lowered
    // program must not do that: it would send the mask where the key is enough.
    constexpr bool eager = std::is_same_v<T, row_type_t<T>>;
    if (eager && mask_) return identity(*session_, host, *mask_);
    return mask_.emplace(sample_seeded.as<T>(*session_, host, std::nullopt, shape,
                                             derive_seed(*session_, host, nonce_, key_)));
  }

 private:
  Session* session_;
  value_t<Session, HostPrfKey> key_;
  block nonce_;
  std::optional<T> mask_;
};

}  // namespace detail

// clang-format off
KERNTAB_KERNELS(PrfKeyGenRows, PrfKeyGen,
  (HostPlacement, () -> HostPrfKey, runtime, detail::host_key),
);

KERNTAB_KERNELS(DeriveSeedRows, DeriveSeed,
  (HostPlacement, (HostPrfKey) -> HostSeed, runtime, detail::host_seed),
);

KERNTAB_KERNELS(SampleRows, Sample,
  (HostPlacement, (HostShape) -> HostBitTensor, runtime, detail::host_sample<HostBitTensor>),
  (HostPlacement, (HostShape) -> HostRing64Tensor, runtime, detail::host_sample<HostRing64Tensor>),
  (HostPlacement, (HostShape) -> HostRing128Tensor, runtime, detail::host_sample<HostRing128Tensor>),
);

KERNTAB_KERNELS(SampleSeededRows, SampleSeeded,
  (HostPlacement, (HostShape, HostSeed) -> HostBitTensor, runtime, detail::host_sample_seeded<HostBitTensor>),
  (HostPlacement, (HostShape, HostSeed) -> HostRing64Tensor, runtime, detail::host_sample_seeded<HostRing64Tensor>),
  (HostPlacement, (HostShape, HostSeed) -> HostRing128Tensor, runtime, detail::host_sample_seeded<HostRing128Tensor>),
);
// clang-format on

}  // namespace kerntab
