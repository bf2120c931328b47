#pragma once

#include <cstddef>
#include <kerntab/dispatch/alternatives.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/placement.hpp>
#include <string>

namespace kerntab {

/// A placement for `dispatch` that stands for the first of `Placements` that is available. Where
/// that one lacks a row, the next that it derives from takes the call, so that a table which was
/// written on an older processor also serves a newer one.
template <class... Placements>
  requires(sizeof...(Placements) != 0)
class best_of {
 public:
  /// The position of the chosen placement, or their count when none is available.
  [[nodiscard]] static std::size_t index() {
    static const std::size_t chosen = [] {
      std::size_t passed = 0;
      static_cast<void>(((is_available<Placements>() || (++passed, false)) || ...));
      return passed;
    }();
    return chosen;
  }

  /// Calls `work(arguments...)`, compiled for the chosen placement: for a loop that is not a row.
  template <class Work, class... X>
  static decltype(auto) run(Work work, X&&... arguments) {
    return run_on_first<Placements...>(work, static_cast<X&&>(arguments)...);
  }

 private:
  template <class First, class... Rest, class Work, class... X>
  [[gnu::always_inline]] static decltype(auto) run_on_first(Work work, X&&... arguments) {
    if (!is_available<First>()) {
      if constexpr (sizeof...(Rest) == 0) {
        detail::fail({type_name<First>, " is not available, and nor is any placement before it"});
      } else {
        return run_on_first<Rest...>(work, static_cast<X&&>(arguments)...);
      }
    }
    if constexpr (tuned_placement<First>) {
      return First::tuned(work, static_cast<X&&>(arguments)...);
    } else {
      return work(static_cast<X&&>(arguments)...);
    }
  }
};

template <class... Placements>
struct alternatives<best_of<Placements...>> {
  using list = types<Placements...>;
  using kerntab_ranked = void;  // Not for callers.

  static std::size_t index(best_of<Placements...> best) { return best.index(); }

  template <class Placement>
  static Placement get(best_of<Placements...> /*best*/) {
    return Placement{};
  }

  static std::string describe(best_of<Placements...> best) {
    return detail::join({type_name<decltype(best)>, " (none is available)"});
  }
};

}  // namespace kerntab
