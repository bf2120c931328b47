// Shares a matrix among three roles, indexes it while it is secret, and reveals the results. Given
// a .npy file, it does the same with that.

#include <iostream>
#include <kerntab/kerntab.hpp>
#include <kerntab/session/symbolic.hpp>
#include <kerntab/tensor/convert.hpp>
#include <kerntab/tensor/npy.hpp>

using namespace kerntab;

namespace {

// Written once: the session decides whether it computes or records.
auto pick(auto& session, const ReplicatedPlacement& parties, const auto& secret) {
  return slice(session, parties, SliceInfo::numpy("1:4, ::-2"), secret);
}

void show_row(std::string_view op, std::string_view input) {
  for (const row_info& info : rows<builtin>) {
    if (info.op == op && info.inputs.size() == 1 && info.inputs[0] == input) {
      std::cout << "  " << to_string(info) << " [" << to_string(info.kind) << "]\n";
    }
  }
}

void show_lowering(const HostPlacement& owner, const ReplicatedPlacement& parties) {
  symbolic_session<builtin> session;
  const auto secret = share(session, parties, input.as<HostRing64Tensor>(session, owner, "x"));
  const std::size_t before = session.recorded().size();
  pick(session, parties, secret);
  for (const recorded_op& step : session.recorded().subspan(before)) {
    std::cout << "  " << step.row->op << " on "
              << std::any_cast<HostPlacement>(step.placement).describe() << '\n';
  }
}

// IndexAxis, Slice and Index, on shares of the numbers in fixed point.
void index_secretly(const HostFloat64Tensor& x, const HostPlacement& owner,
                    const ReplicatedPlacement& parties) {
  eager_session<builtin> session;
  const auto secret =
      share(session, parties, fixedpoint_encode.as<HostFixed128Tensor>(session, owner, 64, 40, x));
  const auto opened = [&](const auto& part) {
    return fixedpoint_decode.as<HostFloat64Tensor>(session, owner, reveal(session, owner, part));
  };
  std::cout << "IndexAxis takes the first item of the first axis:\n"
            << opened(index_axis(session, parties, 0, 0, secret)) << '\n';
  std::cout << "Slice takes [::-2]:\n"
            << opened(slice(session, parties, SliceInfo::numpy("::-2"), secret)) << '\n';
  const auto bits = bit_decompose(session, parties, secret.child());
  std::cout << "Index takes the last of each number's 128 bits, which is its sign:\n"
            << reveal(session, owner, index_bit(session, parties, 127, bits)) << '\n';
}

}  // namespace

int main(int count, char** arguments) try {
  if (count > 2) throw error("usage: demo [FILE.npy]");
  const HostPlacement alice("alice");
  const HostPlacement bob("bob");
  const ReplicatedPlacement parties("alice", "bob", "carole");
  eager_session<builtin> session;

  const HostFloat64Tensor matrix(alice, {{0.5, 1, 1.5}, {2, 2.5, 3}, {-3.5, 4, 4.5}, {5, 5.5, -6}});
  std::cout << "1. alice has a matrix:\n" << matrix << "\n\n";

  const auto secret = share(
      session, parties, fixedpoint_encode.as<HostFixed64Tensor>(session, alice, 14, 23, matrix));
  std::cout << "2. She shares it: " << secret
            << ".\nEach role holds two of the three shares of its first element:\n";
  for (std::size_t party = 0; party != 3; ++party) {
    std::cout << "  " << parties.host(party).owner().name() << ":\t"
              << secret.child().share(party, 0)(0, 0) << ", "
              << secret.child().share(party, 1)(0, 0) << '\n';
  }
  std::cout
      << "bob sees only a masked value and carole only its mask, so the third share can be 0.\n";

  const auto part = pick(session, parties, secret);
  std::cout << "\n3. The roles take [1:4, ::-2], through rows that the compiler chose:\n";
  show_row("Slice", "ReplicatedFixed64Tensor");
  show_row("Slice", "ReplicatedRing64Tensor");
  show_row("Slice", "HostRing64Tensor");
  std::cout << "A symbolic session shows what that comes to. Nothing is sent:\n";
  show_lowering(alice, parties);

  std::cout << "\n4. They reveal the slice to bob:\n"
            << fixedpoint_decode.as<HostFloat64Tensor>(session, bob, reveal(session, bob, part))
            << "\n\n5. The three indexing ops on shares of "
            << (count > 1 ? arguments[1] : "that matrix") << ":\n";
  const auto in_file = [&](const auto& numbers) {
    return HostFloat64Tensor(alice, convert_exactly<double>(numbers, "float64"));
  };
  index_secretly(count > 1 ? std::visit(in_file, read_npy(arguments[1]).elements) : matrix, alice,
                 parties);
  std::cout << "\nAll three roles ran in this one process.\n";
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
