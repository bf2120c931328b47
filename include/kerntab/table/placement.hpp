#pragma once

/// What a placement can ask for its rows: an instruction set, and a test that they can run here.

#include <concepts>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/type_name.hpp>
#include <type_traits>

// clang-format off

/// KERNTAB_TUNED_FOR("avx2,fma"), in the body of a placement, makes it a level of processor. These
/// are the features of the compiler's `target` attribute that `cpu::inlined` gives its rows.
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

/// A level of processor: a placement whose `tuned(work, arguments...)` runs work with more
/// instructions than the rest of the program has. `KERNTAB_TUNED_FOR` declares that.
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

/// Whether this whole file is compiled for a level, and so may hold its rows. The files that
/// `kerntab_add_kernels` makes for a level specialise it.
template <class Placement>
inline constexpr bool compiled_for = false;

namespace detail {

template <class Session>
concept inlines_levels = requires { typename Session::kernels::kerntab_inlined_levels; };

/// Without -mavx, g++ gives a wide vector an `alignof` of 16, and `new` heeds that one.
template <class T>
concept has_two_alignments = std::is_object_v<T> && alignof(T) != __alignof__(T);

/// Levels disagree on whether such a value is returned in a register.
template <class T>
concept may_be_wide_vector = std::is_object_v<T> && __alignof__(T) >= 32 && sizeof(T) <= 64 &&
                             std::is_trivially_destructible_v<T>;

[[noreturn, gnu::cold, gnu::noinline]] inline void refuse_level(const std::string_view& level) {
  fail({level,
        " is not available here, so its rows cannot be called; dispatch on cpu::best() chooses a "
        "level that is"});
}

/// What a caller does before it enters a level's code with arguments of these types.
template <class Placement, class... X>
[[gnu::always_inline]] constexpr void enter_level() {
  static_assert(!(has_two_alignments<std::remove_reference_t<X>> || ...),
                "kerntab: an input holds a wide vector, which levels align differently; give its "
                "type alignas");
  if (!std::is_constant_evaluated() && !is_available<Placement>())
    refuse_level(type_name<Placement>);
}

/// Inlines a kernel into its caller. g++ flattens a whole tree of calls, but clang only those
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

/// A kernel on the level `Level`.
template <class Kernel, class Level>
struct tuned_kernel {
  template <class Session, class... X>
  [[gnu::always_inline]] constexpr decltype(auto) operator()(Session& session, X&&... x) const {
    if constexpr (inlines_levels<Session>) {
      static_assert(
          !may_be_wide_vector<decltype(Kernel{}(session, static_cast<X&&>(x)...))>,
          "kerntab: cpu::inlined cannot return a wide vector; use a mut input, or LEVELS");
      enter_level<Level, X...>();
      return Level::tuned(inlined<Kernel>{}, session, static_cast<X&&>(x)...);
    } else {
      static_assert(
          compiled_for<Level>,
          "kerntab: this row is on a level of processor that this file is not compiled for; "
          "name the level in LEVELS of kerntab_add_kernels, or use "
          "eager_session<kerntab::cpu::inlined<Kernels>>");
      return Kernel{}(session, static_cast<X&&>(x)...);
    }
  }
};

}  // namespace detail
}  // namespace kerntab
