#pragma once

/// Which placements the rows of a shard are compiled for.

#include <type_traits>

namespace kerntab {

/// A shard for every placement but these levels, and for the records that a jump table reads.
template <class... Levels>
struct all_but {
  template <class Placement>
  static constexpr bool takes = !(std::is_same_v<Placement, Levels> || ...);
  static constexpr bool has_records = true;
};

/// A shard that is compiled for one level.
template <class Level>
struct only_on {
  template <class Placement>
  static constexpr bool takes = std::is_same_v<Placement, Level>;
  static constexpr bool has_records = false;
};

/// A shard for a system on which levels cannot be built. A row on a level runs that of `Baseline`.
template <class Baseline>
struct levels_served_by : all_but<> {
  using baseline = Baseline;
};

}  // namespace kerntab
