// A plugin that adds Slice rows for a list of words, on a host and mirrored.

#include <kerntab/dynamic/plugin_export.hpp>
#include <kerntab/kerntab.hpp>

#include "words.hpp"

namespace words {

using namespace kerntab;

KERNTAB_TYPE(MirroredWords, Copies<Mirrored3Placement, Words>);

Words slice_words(auto& /*session*/, const HostPlacement&, const SliceInfo& ranges,
                  const Words& x) {
  const auto positions =
      ndarray<std::uint64_t>::generate({x.items.size()}, [](std::size_t i) { return i; });
  Words out;
  for (const std::uint64_t i : positions.slice(ranges).to_vector()) out.items.push_back(x.items[i]);
  return out;
}

// clang-format off
KERNTAB_KERNELS(WordRows, Slice,
  (HostPlacement, (Words) -> Words, runtime, slice_words),
  (Mirrored3Placement, (MirroredWords) -> MirroredWords, concrete, per_copy<Slice>),
);
// clang-format on

KERNTAB_PLUGIN(WordRows);

}  // namespace words
