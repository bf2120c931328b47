// Calls a row of table.cpp from a global's constructor, and prints what it found.

#include <cstdio>
#include <kerntab/dynamic/jump_table.hpp>
#include <kerntab/kerntab.hpp>

using namespace kerntab;
using Session = eager_session<builtin>;

extern const jump_table<Session> kernels;

const std::uint64_t early = [] {
  Session session;
  const ReplicatedPlacement parties("a", "b", "c");
  const Replicated shares(parties, [&](std::size_t party, std::size_t) {
    return HostRing64Tensor(parties.host(party), {4, 5});
  });
  const ReplicatedFixed64Tensor x(shares, {1, 1});
  return kernels.as<ReplicatedFixed64Tensor>(session, Slice{SliceInfo::numpy({{1}})}, parties, x)
      .child()
      .share(0, 0)(0);
}();

int main() { std::printf("%zu rows, element %d\n", kernels.size(), static_cast<int>(early)); }
