#pragma once

// AES-256-GCM, which stands in for an enclave's sealing. No hardware enclave is involved.

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <array>
#include <climits>
#include <kerntab/core.hpp>
#include <memory>
#include <string>

namespace devices {

using SealingKey = std::array<unsigned char, 32>;

struct SealedBytes {
  std::array<unsigned char, 12> nonce;
  std::array<unsigned char, 16> tag;
  std::string ciphertext;
};

template <class Bytes>
Bytes random_bytes() {
  Bytes bytes;
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1)
    throw kerntab::error("there is no randomness");
  return bytes;
}

/// Sealing writes the tag, and unsealing checks it.
inline std::string run_gcm(bool sealing, const SealingKey& key, SealedBytes& sealed,
                           std::string text) {
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> owner(EVP_CIPHER_CTX_new(),
                                                                         EVP_CIPHER_CTX_free);
  EVP_CIPHER_CTX* const cipher = owner.get();
  auto* const bytes = reinterpret_cast<unsigned char*>(text.data());
  const auto tag = [&](int action) {
    return EVP_CIPHER_CTX_ctrl(cipher, action, 16, sealed.tag.data()) == 1;
  };
  int written = 0;
  const bool done =
      cipher != nullptr && text.size() <= INT_MAX &&
      EVP_CipherInit_ex(cipher, EVP_aes_256_gcm(), nullptr, key.data(), sealed.nonce.data(),
                        sealing ? 1 : 0) == 1 &&
      EVP_CipherUpdate(cipher, bytes, &written, bytes, static_cast<int>(text.size())) == 1 &&
      (sealing || tag(EVP_CTRL_GCM_SET_TAG)) &&
      EVP_CipherFinal_ex(cipher, bytes + written, &written) == 1 &&
      (!sealing || tag(EVP_CTRL_GCM_GET_TAG));
  if (!done)
    throw kerntab::error(sealing ? "sealing failed"
                                 : "the sealed value was changed, or is another enclave's");
  return text;
}

inline SealedBytes seal(const SealingKey& key, std::string plain) {
  SealedBytes sealed{random_bytes<decltype(SealedBytes::nonce)>(), {}, {}};
  sealed.ciphertext = run_gcm(true, key, sealed, std::move(plain));
  return sealed;
}

inline std::string unseal(const SealingKey& key, SealedBytes sealed) {
  return run_gcm(false, key, sealed, sealed.ciphertext);
}

}  // namespace devices
