// Views and sharing, through the tables.

#include <openssl/evp.h>

#include <kerntab/kerntab.hpp>
#include <memory>

#include "tensor/cases.hpp"

namespace bench {
namespace {

using namespace kerntab;

HostRing64Tensor counting_on(const HostPlacement& host, const extents& shape) {
  return {host, ndarray<std::uint64_t>::generate(shape, [](std::size_t i) { return i; })};
}

template <class Placement, class T, class Sum>
void view(benchmark::State& state, bool three_axes, const Placement& placement, const T& x,
          const char* text, Sum sum) {
  eager_session<builtin> session;
  const SliceInfo ranges = SliceInfo::numpy(text);
  // Hidden from the optimiser. With g++, `DoNotOptimize` can hand a plain local back changed.
  const volatile std::size_t hidden = 0;
  const std::size_t axis = hidden;
  if (three_axes) return measure(state, [&] { return slice(session, placement, ranges, x); }, sum);
  measure(state, [&] { return index_axis(session, placement, axis, 5, x); }, sum);
}

constexpr const char* cube_slice = "1:30:2, 2:20, 4:28:3";

void host_view(benchmark::State& state, bool three_axes) {
  const HostPlacement alice("alice");
  view(state, three_axes, alice, counting_on(alice, {edge, edge, edge}), cube_slice,
       [](const auto& y) { return checksum(y.to_vector()); });
}

void replicated_view(benchmark::State& state, bool three_axes) {
  const ReplicatedPlacement parties("alice", "bob", "carole");
  eager_session<builtin> session;
  const auto x = share(session, parties, counting_on(HostPlacement("dave"), {edge, edge, edge}));
  view(state, three_axes, parties, x, cube_slice,
       [&](const auto& y) { return checksum(reveal(session, parties.host(0), y).to_vector()); });
}

/// Shares that are never written or read, so six of 1 GB cost no real memory.
void sized_view(benchmark::State& state, const extents& shape) {
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const ReplicatedRing64Tensor x(parties, [&](std::size_t party, std::size_t) {
    return HostRing64Tensor(parties.host(party),
                            detail::raw::build<std::uint64_t>(shape, [](auto*, std::size_t) {}));
  });
  view(state, true, parties, x, "1:4:2, 2:4, 1:8:3",
       [](const auto& y) { return checksum(y.shape()); });
}

constexpr std::size_t million = 1000000;

void sharing(benchmark::State& state, const char* owner) {
  const ReplicatedPlacement parties("alice", "bob", "carole");
  eager_session<builtin> session;
  const auto x = counting_on(HostPlacement(owner), {million});
  measure(
      state, [&] { return share(session, parties, x); },
      [&](const auto& y) { return reveal(session, parties.host(1), y) == x; });
}

/// Only the masks, on one thread, into memory that is already there. In the protocol each host that
/// holds a mask generates it; in one process, once is enough.
void masks(benchmark::State& state, std::size_t streams) {
  constexpr int chunk = 8000;
  const std::vector<unsigned char> zeros(chunk);
  std::vector<std::vector<unsigned char>> outputs(streams, std::vector<unsigned char>(8 * million));
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> context(EVP_CIPHER_CTX_new(),
                                                                           EVP_CIPHER_CTX_free);
  const auto generate = [&] {
    bool good = true;
    for (auto& out : outputs) {
      good &= EVP_EncryptInit_ex(context.get(), EVP_aes_128_ctr(), nullptr, zeros.data(),
                                 zeros.data()) == 1;
      for (int done = 0, written = 0; done != 8 * million; done += chunk) {
        good &= EVP_EncryptUpdate(context.get(), &out[done], &written, zeros.data(), chunk) == 1;
      }
    }
    return good;
  };
  measure(state, generate, [](bool good) { return good; });
}

[[maybe_unused]] const bool added = [] {
  for (const bool three_axes : {false, true}) {
    const char* const name = three_axes ? "view, slice" : "view, index";
    add(name, "kerntab", [=](benchmark::State& state) { host_view(state, three_axes); });
    add(name, "kerntab replicated",
        [=](benchmark::State& state) { replicated_view(state, three_axes); });
  }
  add("replicated view by size", "1 KB",
      [](benchmark::State& state) { sized_view(state, {4, 4, 8}); });
  add("replicated view by size", "1 GB",
      [](benchmark::State& state) { sized_view(state, {512, 512, 512}); });
  add("share, by a party", "kerntab", [](benchmark::State& state) { sharing(state, "alice"); });
  add("share, by a party", "AES-CTR", [](benchmark::State& state) { masks(state, 2); });
  add("share, by a party", "AES-CTR, each mask once",
      [](benchmark::State& state) { masks(state, 1); });
  add("share, by a fourth role", "AES-CTR, each mask once",
      [](benchmark::State& state) { masks(state, 2); });
  add("share, by a fourth role", "kerntab",
      [](benchmark::State& state) { sharing(state, "dave"); });
  add("share, by a fourth role", "AES-CTR", [](benchmark::State& state) { masks(state, 6); });
  return true;
}();

}  // namespace
}  // namespace bench
