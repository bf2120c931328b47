#pragma once

// One handle for a tensor on each of several hosts. An op on it runs on all of them.

#include <kerntab/kerntab.hpp>
#include <vector>

namespace syft {

using namespace kerntab;

// [placement]
struct Hosts {
  std::vector<HostPlacement> all;
};

template <class T>
struct MultiPointer {
  std::vector<T> parts;

  template <template <class> class Part>
  using rebind = MultiPointer<Part<T>>;
};

template <class T>
const T& part_on(const HostPlacement& host, const MultiPointer<T>& x) {
  for (const T& part : x.parts) {
    if (part.placement() == host) return part;
  }
  throw error("the pointer has nothing on " + host.describe());
}

/// An attribute, or a plain tensor, is the same for every host.
const auto& part_on(const HostPlacement& /*host*/, const auto& same) { return same; }

template <class Op>
auto fan_out(auto& session, const Hosts& hosts, const auto&... arguments) {
  const auto on = [&](const HostPlacement& host) {
    return op<Op>{}(session, host, part_on(host, arguments)...);
  };
  MultiPointer<decltype(on(hosts.all[0]))> out;
  for (const HostPlacement& host : hosts.all) out.parts.push_back(on(host));
  return out;
}

using Pointers = MultiPointer<HostFloat64Tensor>;

// clang-format off
KERNTAB_KERNELS(PointerSendRows, Identity, (Hosts, (HostFloat64Tensor) -> Pointers, hybrid, fan_out<Identity>));
KERNTAB_KERNELS(PointerSliceRows, Slice, (Hosts, (Pointers) -> Pointers, concrete, fan_out<Slice>));
KERNTAB_KERNELS(PointerAddRows, Add, (Hosts, (Pointers, Pointers) -> Pointers, concrete, fan_out<Add>));
// clang-format on
// [placement]

KERNTAB_OP(SumParts, sum_parts);

template <class T>
auto gather(auto& session, const HostPlacement& host, const MultiPointer<T>& x) {
  return add_n(session, host, x.parts);
}

KERNTAB_KERNELS(SumPartsRows, SumParts,
                (HostPlacement, (Pointers)->HostFloat64Tensor, concrete, gather));

struct MultiPointerKernels
    : registry<builtin, PointerSendRows, PointerSliceRows, PointerAddRows, SumPartsRows> {};

}  // namespace syft
