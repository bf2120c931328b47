#include <array>
#include <kerntab/core.hpp>

namespace names {

struct Cpu {};
template <auto Value>
struct Tag {};

KERNTAB_OP(Count, count);
int counted(auto& /*session*/, Cpu, const auto&... inputs) { return sizeof...(inputs); }

// clang-format off
KERNTAB_KERNELS(Rows, Count,
  (Cpu, (std::array<char, 1 << 4>, long) -> int, runtime, counted),
  (Cpu, (Tag<','>, Tag<')'>, Tag<'>'>) -> int, runtime, counted),
  (Cpu, (Tag<(3 > 2)>, Tag<1 <= 2 ? 5 : 6>) -> int, runtime, counted),
);
// clang-format on

constexpr auto listed = kerntab::rows<Rows>;
static_assert(listed[0].inputs[0] == "std::array<char, 1 << 4>" && listed[0].inputs[1] == "long");
static_assert(listed[1].inputs[0] == "Tag<','>" && listed[1].inputs[1] == "Tag<')'>" &&
              listed[1].inputs[2] == "Tag<'>'>");
static_assert(listed[2].inputs[0] == "Tag<(3 > 2)>" &&
              listed[2].inputs[1] == "Tag<1 <= 2 ? 5 : 6>");
static_assert(listed[1].output == "int" && listed[1].kernel == "counted");

}  // namespace names
