// Making, reading, sharing and saving tensors. Takes the name of a file to write.

#include <iostream>
#include <kerntab/kerntab.hpp>
#include <kerntab/tensor/npy.hpp>
#include <vector>

using namespace kerntab;

int main(int argc, char** argv) try {
  if (argc != 2) throw error("usage: tensors FILE.npy");
  const char* const path = argv[1];

  // [make]
  const HostPlacement alice("alice");
  const HostRing64Tensor x(alice, {{1, 2, 3}, {4, 5, 6}});

  const std::vector<double> samples = {0.5, 1.5, 2.5, 3.5};
  const HostFloat64Tensor copied(alice, samples, {2, 2});
  const auto borrowed = HostFloat64Tensor::borrow(alice, samples, {2, 2});

  std::cout << x(1, 2) << ' ' << x.shape() << ' ' << (copied == borrowed) << '\n';  // 6 [2, 3] 1
  // [make]

  eager_session<builtin> session;
  const ReplicatedPlacement parties("alice", "bob", "carole");

  const ReplicatedRing64Tensor secret = share(session, parties, x);
  const auto reversed = slice(session, parties, SliceInfo::numpy(":, ::-1"), secret);
  const auto last_row = index_axis(session, parties, 0, 1, reversed);
  std::cout << reveal(session, HostPlacement("bob"), last_row) << '\n';  // [6 5 4]

  write_npy(path, slice(session, alice, SliceInfo::moose({{0, 1}, {1, 3}}), x), npy_type::uint8);
  const npy_array file = read_npy(path);
  const HostRing64Tensor loaded(alice, std::get<ndarray<std::uint64_t>>(file.elements));
  std::cout << to_string(file.type) << ' ' << loaded << '\n';  // uint8 [[2 3]]
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
