#pragma once

// SecretFlow's four kinds of device, the values on each, and who holds which key.

#include <kerntab/kerntab.hpp>
#include <map>
#include <string>
#include <vector>

#include "paillier.hpp"
#include "sealing.hpp"

namespace devices {

using namespace kerntab;

using PYU = HostPlacement;
using SPU = ReplicatedPlacement;

struct TEE {
  std::string name;
  [[nodiscard]] std::string describe() const { return "TEE(" + name + ")"; }
};

/// The evaluator holds ciphertexts, and the key holder alone can open them.
struct HEU {
  PYU key_holder;
  PYU evaluator;

  HEU(role holder, role other) : key_holder(holder), evaluator(other) {
    if (holder == other) throw error("an HEU's evaluator must not hold its key");
  }

  [[nodiscard]] std::string describe() const {
    return "HEU(" + std::string(key_holder.owner().name()) + ", " +
           std::string(evaluator.owner().name()) + ")";
  }
};

using PYUObject = HostRing64Tensor;
using SPUObject = ReplicatedRing64Tensor;

struct TEEObject {
  TEE device;
  SealedBytes sealed;
};

/// Each ciphertext holds a number below 2^66, whose low 64 bits are the element.
struct HEUObject {
  HEU device;
  extents shape;
  std::vector<Big> ciphertexts;
};

// [session]
/// A session with state. Kernels receive it as this type.
template <kernel_set Kernels>
class session_with_keys : public eager_session<Kernels> {
 public:
  const PublicKey& public_key(const HEU& device) { return key_of(device).public_key; }

  Big decrypt(const PYU& reader, const HEU& device, const Big& ciphertext) {
    if (reader != device.key_holder)
      throw error("only the key holder of " + device.describe() + " can decrypt");
    return key_of(device).decrypt(ciphertext);
  }
  // [session]

  const SealingKey& sealing_key(const TEE& device) {
    return sealing_keys_.try_emplace(device.name, random_bytes<SealingKey>()).first->second;
  }

 private:
  const PrivateKey& key_of(const HEU& device) {
    const std::string_view holder = device.key_holder.owner().name();
    if (!private_keys_.contains(holder)) private_keys_.emplace(holder, PrivateKey::generate());
    return private_keys_.at(holder);
  }

  std::map<std::string_view, PrivateKey> private_keys_;
  std::map<std::string, SealingKey> sealing_keys_;
};

}  // namespace devices
