#pragma once

// Paillier's cryptosystem with g = n + 1, on OpenSSL's big numbers. Multiplying two ciphertexts
// adds what is in them. It is an example, and has not been reviewed for side channels.

#include <openssl/bn.h>

#include <cstdint>
#include <kerntab/core.hpp>
#include <memory>

namespace devices {

/// An immutable big number.
class Big {
 public:
  Big(std::uint64_t small) : Big(make(BN_set_word, small)) {}

  /// `compute(result, arguments...)` is an OpenSSL function, which gives zero or null on failure.
  template <class Compute, class... Arguments>
  static Big make(Compute compute, const Arguments&... arguments) {
    const std::shared_ptr<BIGNUM> result(BN_new(), BN_clear_free);
    if (!result || !compute(result.get(), arguments...))
      throw kerntab::error("a big-number operation failed");
    return Big(result);
  }

  /// The same for a function that takes a context last.
  template <class Compute, class... Arguments>
  static Big with_context(Compute compute, const Arguments&... arguments) {
    const std::unique_ptr<BN_CTX, void (*)(BN_CTX*)> context(BN_CTX_secure_new(), BN_CTX_free);
    if (!context) throw kerntab::error("out of memory for big numbers");
    return make(compute, arguments..., context.get());
  }

  static Big random_bits(int bits) {
    return make(BN_priv_rand, bits, BN_RAND_TOP_ANY, BN_RAND_BOTTOM_ANY);
  }

  operator const BIGNUM*() const { return number_.get(); }

  friend Big operator+(const Big& a, const Big& b) { return make(BN_add, a, b); }
  friend Big operator-(const Big& a, const Big& b) { return make(BN_sub, a, b); }
  friend Big operator*(const Big& a, const Big& b) { return with_context(BN_mul, a, b); }
  friend Big operator/(const Big& a, const Big& b) { return with_context(BN_div, nullptr, a, b); }
  /// Never negative.
  friend Big operator%(const Big& a, const Big& b) { return with_context(BN_nnmod, a, b); }
  friend bool operator==(const Big& a, const Big& b) { return BN_cmp(a, b) == 0; }
  friend bool operator<(const Big& a, const Big& b) { return BN_cmp(a, b) < 0; }

  /// Modulo 2^64.
  [[nodiscard]] std::uint64_t low_word() const { return BN_get_word(*this % make(BN_set_bit, 64)); }

 private:
  explicit Big(std::shared_ptr<const BIGNUM> number) : number_(std::move(number)) {}
  std::shared_ptr<const BIGNUM> number_;
};

struct PublicKey {
  Big n;

  [[nodiscard]] Big encrypt(const Big& message) const {
    const Big blind = Big::make(BN_priv_rand_range, n - Big(1)) + Big(1);
    return add(message % n * n + Big(1), Big::with_context(BN_mod_exp, blind, n, n * n));
  }

  [[nodiscard]] Big add(const Big& a, const Big& b) const { return a * b % (n * n); }
};

class PrivateKey {
 public:
  /// From two distinct primes of one length.
  PrivateKey(const Big& p, const Big& q)
      : public_key{p * q},
        totient_((p - Big(1)) * (q - Big(1))),
        inverse_(Big::with_context(BN_mod_inverse, totient_, public_key.n)) {}

  /// With a modulus of 2048 bits.
  static PrivateKey generate() {
    const auto prime = [] {
      return Big::make(BN_generate_prime_ex, 1024, 0, nullptr, nullptr, nullptr);
    };
    return {prime(), prime()};
  }

  /// The number nearest zero that the ciphertext stands for.
  [[nodiscard]] Big decrypt(const Big& ciphertext) const {
    const Big& n = public_key.n;
    const auto secret_power = [](BIGNUM* out, const BIGNUM* base, const BIGNUM* exponent,
                                 const BIGNUM* modulus, BN_CTX* context) {
      return BN_mod_exp_mont_consttime(out, base, exponent, modulus, context, nullptr);
    };
    const Big message =
        (Big::with_context(secret_power, ciphertext, totient_, n * n) - Big(1)) / n * inverse_ % n;
    return n < message + message ? message - n : message;
  }

  PublicKey public_key;

 private:
  Big totient_;
  Big inverse_;
};

}  // namespace devices
