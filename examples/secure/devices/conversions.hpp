#pragma once

// One op, `to`, moves a value between devices. A pair of devices without a row does not compile.

#include <kerntab/encoding.hpp>

#include "devices.hpp"

namespace devices {

KERNTAB_OP(To, to);

/// The kernel for a conversion that a built-in op does.
template <class Op>
auto by(auto& session, const auto& device, const auto& x) {
  return op<Op>{}(session, device, x);
}

TEEObject pyu_to_tee(auto& session, const TEE& device, const PYUObject& x) {
  return {device, seal(session.sealing_key(device), encode_value(x))};
}

PYUObject tee_to_pyu(auto& session, const PYU& device, const TEEObject& x) {
  return identity(session, device,
                  decode_value<PYUObject>(unseal(session.sealing_key(x.device), x.sealed)));
}

TEEObject tee_to_tee(auto& session, const TEE& device, const TEEObject& x) {
  return {device,
          seal(session.sealing_key(device), unseal(session.sealing_key(x.device), x.sealed))};
}

HEUObject pyu_to_heu(auto& session, const HEU& device, const PYUObject& x) {
  HEUObject out{device, x.shape(), {}};
  for (const std::uint64_t number : x.to_vector())
    out.ciphertexts.push_back(session.public_key(device).encrypt(number));
  return out;
}

PYUObject heu_to_pyu(auto& session, const PYU& device, const HEUObject& x) {
  std::vector<std::uint64_t> numbers;
  numbers.reserve(x.ciphertexts.size());
  for (const Big& one : x.ciphertexts)
    numbers.push_back(session.decrypt(device, x.device, one).low_word());
  return {device, numbers, x.shape};
}

HEUObject heu_to_heu(auto& /*session*/, const HEU& device, const HEUObject& x) {
  if (device.key_holder != x.device.key_holder)
    throw error("ciphertexts cannot move to another key");
  return {device, x.shape, x.ciphertexts};
}

HEUObject sum_of(auto& session, HEUObject x, const HEUObject& y) {
  for (std::size_t i = 0; i != x.ciphertexts.size(); ++i)
    x.ciphertexts[i] = session.public_key(x.device).add(x.ciphertexts[i], y.ciphertexts[i]);
  return x;
}

/// Each party encrypts one share, and the evaluator adds the three.
HEUObject spu_to_heu(auto& session, const HEU& device, const SPUObject& x) {
  const auto of = [&](std::size_t party) { return pyu_to_heu(session, device, x.share(party, 0)); };
  return sum_of(session, sum_of(session, of(0), of(1)), of(2));
}

/// The evaluator subtracts masks, and the key holder decrypts what is left. Each then shares its
/// part.
SPUObject heu_to_spu(auto& session, const SPU& device, const HEUObject& x) {
  constexpr int mask_bits =
      66 + 128;  // So that x - mask tells nothing of x but with odds of 2^-128.
  const PublicKey& key = session.public_key(x.device);
  HEUObject masked = x;
  std::vector<std::uint64_t> masks;
  for (Big& one : masked.ciphertexts) {
    const Big mask = Big::random_bits(mask_bits);
    one = key.add(one, key.encrypt(Big(0) - mask));
    masks.push_back(mask.low_word());
  }
  return add(session, device,
             share(session, device, heu_to_pyu(session, x.device.key_holder, masked)),
             share(session, device, PYUObject(x.device.evaluator, masks, x.shape)));
}

/// Runs the op on the positions of the ciphertexts, and keeps those that remain.
template <class Op, class... Attributes>
HEUObject rearrange(auto& session, const HEU& device, const HEUObject& x,
                    const Attributes&... attributes) {
  const HostUint64Tensor all(device.evaluator,
                             ndarray<std::uint64_t>::generate(x.shape, std::identity()));
  const HostUint64Tensor kept = op<Op>{}(session, device.evaluator, attributes..., all);
  HEUObject out{x.device, kept.shape(), {}};
  for (const std::uint64_t position : kept.to_vector())
    out.ciphertexts.push_back(x.ciphertexts[position]);
  return heu_to_heu(session, device, out);
}

HEUObject slice_heu(auto& session, const HEU& device, const SliceInfo& ranges, const HEUObject& x) {
  return rearrange<Slice>(session, device, x, ranges);
}

HEUObject index_heu(auto& session, const HEU& device, std::size_t axis, std::size_t index,
                    const HEUObject& x) {
  return rearrange<IndexAxis>(session, device, x, axis, index);
}

// clang-format off
// [table]
KERNTAB_KERNELS(ToRows, To,
  (PYU, (PYUObject) -> PYUObject, runtime, by<Identity>),
  (SPU, (PYUObject) -> SPUObject, transparent, by<Share>),
  (TEE, (PYUObject) -> TEEObject, runtime, pyu_to_tee),
  (HEU, (PYUObject) -> HEUObject, runtime, pyu_to_heu),
  (PYU, (SPUObject) -> PYUObject, transparent, by<Reveal>),
  (SPU, (SPUObject) -> SPUObject, transparent, by<Identity>),
  (HEU, (SPUObject) -> HEUObject, runtime, spu_to_heu),
  (PYU, (TEEObject) -> PYUObject, runtime, tee_to_pyu),
  (TEE, (TEEObject) -> TEEObject, runtime, tee_to_tee),
  (PYU, (HEUObject) -> PYUObject, runtime, heu_to_pyu),
  (SPU, (HEUObject) -> SPUObject, runtime, heu_to_spu),
  (HEU, (HEUObject) -> HEUObject, runtime, heu_to_heu),
);
// [table]
KERNTAB_KERNELS(HeuSliceRows, Slice, (HEU, (HEUObject) -> HEUObject, runtime, slice_heu));
KERNTAB_KERNELS(HeuIndexRows, IndexAxis, (HEU, (HEUObject) -> HEUObject, runtime, index_heu));
// clang-format on

struct Kernels : registry<builtin, ToRows, HeuSliceRows, HeuIndexRows> {};
using Session = session_with_keys<Kernels>;

}  // namespace devices
