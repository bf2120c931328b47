// Three indexing ops on a host and on shares, with types of your own. It needs only Boost.

// clang-format off
// [program]
#include <bitset>
#include <cstdio>
#include <kerntab/core.hpp>
#include <vector>

struct Host {};                                    // Placements say where a kernel runs.
struct Replicated {};
using Row = std::vector<unsigned>;                 // Your own types.
using Matrix = std::vector<Row>;
using Bits = std::bitset<8>;
template <class T> struct Shared { T a, b, c; };   // The secret is a ^ b ^ c.

KERNTAB_OP(IndexAxis, index_axis, (unsigned, index));  // An op, its callable, and its attributes.
KERNTAB_OP(Index, index_bit, (unsigned, index));
KERNTAB_OP(Slice, slice, (int, start), (int, end));

Row row_at(auto&, Host, unsigned index, const Matrix& x) { return x.at(index); }
bool bit_at(auto&, Host, unsigned index, Bits x) { return x.test(index); }
Row cut(auto&, Host, int start, int end, const Row& x) { return {x.begin() + start, x.begin() + end}; }

template <class Op, class... Attributes>           // On shares, an op runs on each share.
constexpr auto each_share = [](auto& session, Replicated, Attributes... with, const auto& x) {
  const auto run = [&](const auto& share) { return kerntab::op<Op>{}(session, Host{}, with..., share); };
  return Shared<decltype(run(x.a))>{run(x.a), run(x.b), run(x.c)};
};

KERNTAB_KERNELS(IndexAxisRows, IndexAxis,          // (placement, (inputs) -> output, kind, kernel)
  (Host,       (Matrix) -> Row,                 runtime,  row_at),
  (Replicated, (Shared<Matrix>) -> Shared<Row>, concrete, each_share<IndexAxis, unsigned>));
KERNTAB_KERNELS(IndexRows, Index,
  (Host,       (Bits) -> bool,                  runtime,  bit_at),
  (Replicated, (Shared<Bits>) -> Shared<bool>,  concrete, each_share<Index, unsigned>));
KERNTAB_KERNELS(SliceRows, Slice,
  (Host,       (Row) -> Row,                    runtime,  cut),
  (Replicated, (Shared<Row>) -> Shared<Row>,    concrete, each_share<Slice, int, int>));

int main() {
  kerntab::eager_session<kerntab::registry<IndexAxisRows, IndexRows, SliceRows>> session;
  const Row plain = slice(session, Host{}, 1, 3, index_axis(session, Host{}, 1, Matrix{{1, 2, 3}, {4, 5, 6}}));
  const auto [a, b, c] = slice(session, Replicated{}, 1, 3, Shared<Row>{{9, 9, 9}, {8, 8, 8}, {5, 4, 7}});
  const auto bit = index_bit(session, Replicated{}, 2, Shared<Bits>{0b110, 0b011, 0b001});
  std::printf("%u %u, %u %u, %d\n", plain[0], plain[1], a[0] ^ b[0] ^ c[0], a[1] ^ b[1] ^ c[1], bit.a ^ bit.b ^ bit.c);
#ifdef MISTAKE
  slice(session, Replicated{}, 1, 3, Bits{});
#endif
}
// [program]
// clang-format on
