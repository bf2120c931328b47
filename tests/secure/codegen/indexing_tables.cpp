// The header that is generated from moose's indexing tables, with real kernels. It prints what some
// calls give and then its rows, for reference_test.py to judge.

#include <iostream>
#include <kerntab/table/table_text.hpp>
#include <kerntab/values/print.hpp>

#include "indexing.hpp"

namespace generated {

// The ops are the header's own. The built-in rows are here to share and reveal.
struct All : registry<Kernels, builtin> {};

void print_results() {
  eager_session<All> session;
  const HostPlacement alice("alice");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  const Tensor x = HostFixed64Tensor(HostRing64Tensor(alice, {{2, 4, 6}, {8, 10, 12}}), {14, 1});
  const Tensor part = slice(session, parties, SliceInfo::numpy(":, ::-2"), x);
  std::cout << reveal(session, alice, index_axis(session, parties, 0, 1, part)) << '\n';
  const HostBitArray64 bits(HostBitTensor(
      alice, ndarray<bool>::generate({64, 2}, [](std::size_t i) { return i == 11; })));
  std::cout << reveal(session, alice, index(session, parties, 5, share(session, parties, bits)))
            << '\n';
}

static_assert(verify<eager_session<All>, Kernels>());

}  // namespace generated

int main() try {
  generated::print_results();
  std::cout << kerntab::table_text<generated::Kernels>();
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
