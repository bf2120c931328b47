// A user of each umbrella header but those that need gRPC or Python. flags_test.py compiles it in
// the ways that users do.

#include <kerntab/additive.hpp>
#include <kerntab/core.hpp>
#include <kerntab/cpu.hpp>
#include <kerntab/dispatch.hpp>
#include <kerntab/dynamic.hpp>
#include <kerntab/encoding.hpp>
#include <kerntab/kerntab.hpp>
#include <kerntab/math.hpp>
#include <kerntab/party.hpp>
#include <kerntab/private.hpp>
#include <kerntab/program.hpp>
#include <kerntab/shard.hpp>
#include <kerntab/wrapper.hpp>

using namespace kerntab;

struct Few
    : registry<
          only<builtin, Constant, HostPlacement, HostFloat64Tensor()>,
          only<builtin, Identity, HostPlacement, HostFloat64Tensor>,
          only<builtin, RingFixedpointEncode, HostPlacement, HostRing64Tensor(HostFloat64Tensor)>> {
};
static_assert(rows<Few>[1].inputs[0] == "HostFloat64Tensor");

std::string encoded(const std::string& number) try {
  program_session<Few> session;
  run_program(parse_program<Few>("x = Constant{value = HostFloat64Tensor([" + number +
                                 "])}: () -> HostFloat64Tensor () @Host(a)\n"
                                 "y = RingFixedpointEncode{scaling_base = 2, scaling_exp = 3}: "
                                 "(HostFloat64Tensor) -> HostRing64Tensor (x) @Host(a)"),
              session);
  eager_session<with_wrapper<builtin, Private>> guarded;
  const HostPlacement alice("alice");
  const Private<HostRing64Tensor> x{HostRing64Tensor(alice, {4, 5}), {"alice"}};
  return to_string(
      decode_value<HostRing64Tensor>(encode_value(index_axis(guarded, alice, 0, 1, x).child)));
} catch (const std::exception& failure) {
  return failure.what();
}

int main() try {
  std::printf("%s\n%s\n", encoded("1.5").c_str(), encoded("NaN").c_str());
} catch (...) {
  return 1;
}
