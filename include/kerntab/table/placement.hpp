#pragma once

/// What a placement can ask for its rows: an instruction set, and a test that they can run here.

#include <concepts>

// clang-format off

/// KERNTAB_TUNED_FOR("avx2,fma"), in the body of a placement, has the rows on that placement
/// compiled with these features of the compiler's `target` attribute, and nothing else.
#define KERNTAB_TUNED_FOR(features)                                                               \
  template <class KerntabWork, class... KerntabX>                                                 \
  [[gnu::target(features), gnu::flatten]] static constexpr auto tuned(KerntabWork kerntab_work,   \
                                                                      KerntabX&&... kerntab_x)    \
      -> decltype(kerntab_work(static_cast<KerntabX&&>(kerntab_x)...)) {                          \
    return kerntab_work(static_cast<KerntabX&&>(kerntab_x)...);                                   \
  }                                                                                               \
  static_assert(true)

// clang-format on

namespace kerntab {

/// A placement whose kernels run inside its `tuned(work, arguments...)`, which is what
/// `KERNTAB_TUNED_FOR` declares.
template <class Placement>
concept tuned_placement = requires(void (*work)()) { Placement::tuned(work); };

/// A placement that some machines lack. No run-time lookup chooses it where
/// `static bool available()` is false.
template <class Placement>
concept conditional_placement = requires {
  { Placement::available() } -> std::same_as<bool>;
};

/// Whether rows on a placement can run here. Each placement is asked once.
template <class Placement>
bool is_available() {
  if constexpr (conditional_placement<Placement>) {
    static const bool answer = Placement::available();
    return answer;
  } else {
    return true;
  }
}

namespace detail {

/// Has a kernel's body land in its caller. g++ flattens a whole tree of calls, but clang only those
/// that a function makes itself, so each step on the way to the kernel has to ask again.
template <class Kernel>
struct inlined {
  template <class... X>
  [[gnu::always_inline, gnu::flatten]] constexpr decltype(auto) operator()(X&&... x) const {
    if constexpr (requires { Kernel::kerntab_inlined(static_cast<X&&>(x)...); }) {
      return Kernel::kerntab_inlined(static_cast<X&&>(x)...);
    } else {
      return Kernel{}(static_cast<X&&>(x)...);
    }
  }
};

/// A kernel, compiled for the instruction set of its placement.
template <class Kernel>
struct tuned_kernel {
  template <class Session, class Placement, class... X>
  [[gnu::always_inline]] constexpr decltype(auto) operator()(Session& session,
                                                             const Placement& placement,
                                                             X&&... x) const {
    return Placement::tuned(inlined<Kernel>{}, session, placement, static_cast<X&&>(x)...);
  }
};

}  // namespace detail
}  // namespace kerntab
