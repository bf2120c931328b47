#include <kerntab/dynamic.hpp>

#include "devices/conversions.hpp"
#include "extension/common.hpp"

namespace devices_test {

using namespace devices;
using extension::alice, extension::bob, extension::eve, extension::three;

static_assert(!has_kernel<Session, To, TEE, SPUObject> &&
              !has_kernel<Session, To, SPU, TEEObject> &&
              !has_kernel<Session, To, TEE, HEUObject> && !has_kernel<Session, To, HEU, TEEObject>);

/// Notes what the key holder comes to see.
struct WatchedSession : Session {
  std::vector<Big> seen;
  Big decrypt(const PYU& reader, const HEU& device, const Big& ciphertext) {
    return seen.emplace_back(Session::decrypt(reader, device, ciphertext));
  }
};

TEST_CASE("Paillier agrees with its definition") {
  const PrivateKey key(Big(13), Big(17));
  constexpr std::uint64_t n = 221;
  std::uint64_t ciphertext = 1;  // (n + 1)^100 * 7^n, modulo n^2.
  for (std::uint64_t i = 0; i != 100 + n; ++i)
    ciphertext = ciphertext * (i < 100 ? n + 1 : 7) % (n * n);
  CHECK(key.decrypt(ciphertext).low_word() == 100);
  CHECK(key.decrypt(key.public_key.add(ciphertext, ciphertext)).low_word() ==
        0 - std::uint64_t{21});
}

TEST_CASE("a value survives every conversion") {
  WatchedSession session;
  const HEU heu("bob", "carole");
  const TEE tee{"vault"};
  const PYUObject x(alice, {{0, 1}, {-1, std::int64_t{1} << 62U}});
  const HEUObject encrypted = to(session, heu, x);
  CHECK(BN_num_bits(session.public_key(heu).n) == 2048);
  CHECK(to(session, bob, to(session, HEU("bob", "eve"), encrypted)) == x);
  CHECK(to(session, eve, to(session, TEE{"other"}, to(session, tee, to(session, bob, x)))) == x);
  CHECK(to(session, eve, to(session, SPU("a", "b", "c"), to(session, three, x))) == x);
  const HEUObject from_shares = to(session, heu, to(session, three, x));
  CHECK(to(session, bob,
           index_axis(session, heu, 1, 0,
                      slice(session, heu, SliceInfo::numpy("::-1"), from_shares))) ==
        PYUObject(bob, {-1, 0}));

  session.seen.clear();
  CHECK(to(session, eve, to(session, three, from_shares)) == x);
  REQUIRE(session.seen.size() == 4);
  for (std::size_t i = 0; i != 4; ++i)
    CHECK((BN_num_bits(session.seen[i]) > 128 && session.seen[i].low_word() != x.to_vector()[i]));

  CHECK_FALSE((to(session, heu, x).ciphertexts[0] == encrypted.ciphertexts[0]));
  CHECK_ERROR("only the key holder of HEU(bob, carole) can decrypt", to(session, alice, encrypted));
  CHECK_ERROR("another key", to(session, HEU("eve", "carole"), encrypted));
  CHECK_ERROR("must not hold its key", HEU("bob", "bob"));
}

TEST_CASE("a sealed value hides its elements, and cannot be changed") {
  Session session;
  TEEObject sealed = to(session, TEE{"vault"}, PYUObject(alice, {0x4141414141414141}));
  CHECK_FALSE(test::mentions(sealed.sealed.ciphertext, "AAAA"));
  CHECK_ERROR("another enclave's", to(session, alice, TEEObject{TEE{"other"}, sealed.sealed}));
  sealed.sealed.ciphertext.back() ^= 1;
  CHECK_ERROR("was changed", to(session, alice, sealed));
}

TEST_CASE("the pairs that have no row are a clear miss at run time") {
  constexpr auto& conversions = jump_table_of<Session, ToRows>;
  Session session;
  const HEU heu("bob", "carole");
  const PYUObject x(alice, {1});
  const box sealed = conversions(session, To{}, TEE{"vault"}, x);
  CHECK_ERROR("no kernel for To on TEE with (ReplicatedRing64Tensor)",
              conversions(session, To{}, TEE{}, to(session, three, x)));
  CHECK_ERROR("no kernel for To on TEE with (HEUObject)",
              conversions(session, To{}, TEE{}, HEUObject{heu, {0}, {}}));
  CHECK_ERROR("no kernel for To on ReplicatedPlacement with (TEEObject)",
              conversions(session, To{}, three, sealed));
  CHECK_ERROR("no kernel for To on HEU with (TEEObject); the nearest rows are",
              conversions(session, To{}, heu, sealed));
}

}  // namespace devices_test
