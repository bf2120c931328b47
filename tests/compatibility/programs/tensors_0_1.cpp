// A program for kerntab 0.1: sharing, Private, encoding, .npy and tracing.

#include <kerntab/additive.hpp>
#include <kerntab/encoding.hpp>
#include <kerntab/private.hpp>
#include <kerntab/program.hpp>
#include <kerntab/tensor/npy.hpp>

using namespace kerntab;

struct Kernels : with_wrapper<builtin_with_additive, Private> {};

int main() try {
  const HostPlacement alice("alice"), bob("bob");
  const ReplicatedPlacement three("alice", "bob", "carole");
  eager_session<Kernels> session({.unchecked = false});
  const Private<HostRing64Tensor> x{{alice, {{1, 2, 3}, {4, 5, 6}}}, {"alice", "bob"}};
  const auto part =
      index_axis(session, three, 0, 1,
                 slice(session, three, SliceInfo::numpy(":, ::-1"), share(session, three, x)));
  const std::string bytes =
      encode_value(rep_to_adt(session, AdditivePlacement("bob", "dave"), part));
  const HostRing64Tensor y =
      reveal(session, bob, decode_value<Private<AdditiveRing64Tensor>>(bytes)).child;

  tracing_session<builtin> tracer;
  output(tracer, bob, "y", input.as<HostRing64Tensor>(tracer, alice, "x"));
  const bool as_released = y.to_vector() == std::vector<std::uint64_t>{6, 5, 4} &&
                           parse_npy(to_npy(y)).type == npy_type::uint64 &&
                           add_networking(prune(tracer.traced())).ops.size() == 4;
  return as_released ? 0 : 1;
} catch (...) {
  return 1;
}
