#pragma once

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <cstddef>
#include <cstdint>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/tensor/detail/parallel.hpp>
#include <kerntab/values/host.hpp>

namespace kerntab {

/// `number` in the last eight bytes, big-endian, which is how CTR mode counts.
constexpr block block_of(std::uint64_t number) {
  block bytes{};
  for (std::size_t i = bytes.size(); number != 0; number >>= 8U)
    bytes[--i] = static_cast<std::uint8_t>(number);
  return bytes;
}

/// From OpenSSL's generator, which the operating system seeds, and seeds again after a `fork`.
inline block random_block() {
  block bytes{};
  if (RAND_priv_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1)
    detail::fail({"OpenSSL has no randomness to give"});
  return bytes;
}

namespace detail {

inline const EVP_CIPHER* aes_128_ctr() {
#if OPENSSL_VERSION_NUMBER >= 0x30000000L
  // Otherwise OpenSSL looks the cipher up by name for every seed, which costs more than a short
  // stream.
  static const EVP_CIPHER* const fetched = EVP_CIPHER_fetch(nullptr, "AES-128-CTR", nullptr);
  return fetched;
#else
  return EVP_aes_128_ctr();
#endif
}

inline bool try_keystream(const block& key, const block& counter, std::uint8_t* out,
                          std::size_t size) {
  // Encrypting a small block of zeros again and again spares a pass that clears the output.
  static constexpr std::uint8_t zeros[8192] = {};
  EVP_CIPHER_CTX* const context = EVP_CIPHER_CTX_new();
  bool good = context != nullptr &&
              EVP_EncryptInit_ex(context, aes_128_ctr(), nullptr, key.data(), counter.data()) == 1;
  for (std::size_t done = 0; good && done < size; done += sizeof zeros) {
    int written = 0;
    good = EVP_EncryptUpdate(context, out + done, &written, zeros,
                             static_cast<int>(std::min(sizeof zeros, size - done))) == 1;
  }
  EVP_CIPHER_CTX_free(context);
  return good;
}

[[noreturn]] inline void no_aes() { fail({"OpenSSL cannot run AES-128-CTR"}); }

}  // namespace detail

/// The first `size` bytes of the AES-128-CTR stream of `key`, with the counter starting at zero.
inline void aes_keystream(const block& key, void* out, std::size_t size) {
  bool failed = false;
  detail::split_range(
      (size + sizeof(block) - 1) / sizeof(block), size, [&](std::size_t first, std::size_t last) {
        const std::size_t start = first * sizeof(block);
        if (!detail::try_keystream(key, block_of(first), static_cast<std::uint8_t*>(out) + start,
                                   std::min(size, last * sizeof(block)) - start))
          __atomic_store_n(&failed, true, __ATOMIC_RELAXED);
      });
  if (failed) detail::no_aes();
}

/// AES-128 of one block, used as a pseudorandom function.
inline block aes_prf(const block& key, const block& plain) {
  block cipher{};
  if (!detail::try_keystream(key, plain, cipher.data(), cipher.size())) detail::no_aes();
  return cipher;
}

}  // namespace kerntab
