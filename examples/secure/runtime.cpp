// Run-time dispatch: a jump table, the open registry, and a factory.

#include <iostream>
#include <kerntab/dynamic.hpp>
#include <kerntab/kerntab.hpp>

using namespace kerntab;

namespace {

using Session = eager_session<builtin>;
using Needed = registry<only<builtin, Slice, HostPlacement, HostRing64Tensor>,
                        only<builtin, Fill, HostPlacement>>;

// Other files declare `extern const jump_table<Session> kernels;` and compile none of the rows.
constinit const jump_table<Session> kernels = jump_table_of<Session, Needed>;

void run_boxed(Session& session, const box& placement, const box& x) {
  const box op = Slice{SliceInfo::numpy("::-1")};
  const boxed_kernel kernel = kernels.resolve(op.type(), {placement.type(), {x.type()}});
  const box y = kernel(session, op, placement, x);
  std::cout << y.get<HostRing64Tensor>() << '\n';  // [3 2 1]
}

void override_a_row(Session& session, const HostPlacement& alice, const HostRing64Tensor& x) {
  open_registry kernels_by_arch;
  const registration stock =
      kernels_by_arch.install<Needed, Session>({.provider = "stock", .arch = "cpu"});

  int calls = 0;
  const registration counted =
      kernels_by_arch.install<Session, Slice, HostPlacement, HostRing64Tensor(HostRing64Tensor)>(
          [&calls](Session& own, const HostPlacement& host, const SliceInfo& ranges,
                   const HostRing64Tensor& input) {
            ++calls;
            return slice(own, host, ranges, input);
          },
          {.provider = "stock", .arch = "cpu", .priority = 1});

  const boxed_kernel kernel = kernels_by_arch.resolve(
      type_of<Slice>, {type_of<HostPlacement>, {type_of<HostRing64Tensor>}});
  kernel(session, Slice{}, alice, x);
  std::cout << kernel.provider() << ' ' << kernel.arch() << ' ' << calls << '\n';  // stock cpu 1
}

std::size_t count(const HostPlacement& /*device*/, const HostRing64Tensor& x) { return x.size(); }

void dispatch_by_name(const HostRing64Tensor& x) {
  open_registry functions;
  KERNTAB_ADD(functions, count).keep();
  std::cout << functions.dispatch("count", x).get<std::size_t>() << '\n';  // 3
}

struct Cpu {};
enum class Primitive { accumulate = 7 };

void create_a_kernel() {
  open_registry creators;
  const auto make_accumulator = [](int start, std::span<const type_id> /*inputs*/) {
    return [total = start](Cpu, int x) mutable { return total += x; };
  };
  creators.add_creator(Primitive::accumulate, make_accumulator, {"vendor", "npu"}).keep();

  const boxed_kernel kernel =
      creators.create(Primitive::accumulate, 100, {type_of<Cpu>, {type_of<int>}});
  kernel(Cpu{}, 1);
  std::cout << kernel.provider() << ' ' << kernel(Cpu{}, 2).get<int>() << '\n';  // vendor 103
}

struct Strategy {
  explicit Strategy(int count) : rounds(count) {}
  virtual ~Strategy() = default;
  int rounds;
};
struct Average : Strategy {
  using Strategy::Strategy;
};
struct Median : Strategy {
  using Strategy::Strategy;
};

void build_strategies() {
  using Strategies =
      factory<Strategy(int), backends<"torch", "tensorflow">, product<"fed_avg", "torch", Average>>;

  const Average known = Strategies::make<"fed_avg", "torch">(3);  // Resolved while compiling.

  Strategies strategies;
  strategies.add<Median>("fed_median", "torch").keep();
  const std::unique_ptr<Strategy> chosen = strategies.make("fed_median", "torch", 4);
  std::cout << known.rounds << ' ' << chosen->rounds << '\n';  // 3 4
}

}  // namespace

int main() try {
  Session session;
  const HostPlacement alice("alice");
  const HostRing64Tensor x(alice, {1, 2, 3});
  run_boxed(session, alice, x);
  override_a_row(session, alice, x);
  dispatch_by_name(x);
  create_a_kernel();
  build_strategies();
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
