#pragma once

/// Note: one function for all the rows of a line.
///
/// A function for each row takes longer to compile than a small kernel does. So a line also spells
/// its kernel in a fold expression, in which the family's variables are packs, and an optimiser
/// turns that into a switch. A fold cannot return from its middle, so this serves only results that
/// are void or scalars. Other results, and hooks, go through the line's `kerntab_thunk`.
///
/// An expansion of the inputs inside the fold would expand the variables too, so each input is
/// spelled out. The preprocessor counts them by their commas. Where that count is wrong, as for
/// `View<T, 2>`, the specialisation matches no call.

#include <kerntab/support/detail/visibility.hpp>
#include <kerntab/table/detail/lists.hpp>
#include <kerntab/table/detail/preprocessor.hpp>
#include <utility>

#pragma GCC system_header  // See preprocessor.hpp.

// clang-format off

// EACH_INPUT(M, (inputs)) expands to M(1) M(2) and so on, for up to eight inputs.
#define KERNTAB_DETAIL_EACH_INPUT(M, inputs) KERNTAB_DETAIL_INPUT_0(M, KERNTAB_DETAIL_OPEN inputs)
#define KERNTAB_DETAIL_INPUT_0(M, ...) __VA_OPT__(KERNTAB_DETAIL_INPUT_1(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_1(M, a, ...) M(1) __VA_OPT__(KERNTAB_DETAIL_INPUT_2(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_2(M, a, ...) M(2) __VA_OPT__(KERNTAB_DETAIL_INPUT_3(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_3(M, a, ...) M(3) __VA_OPT__(KERNTAB_DETAIL_INPUT_4(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_4(M, a, ...) M(4) __VA_OPT__(KERNTAB_DETAIL_INPUT_5(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_5(M, a, ...) M(5) __VA_OPT__(KERNTAB_DETAIL_INPUT_6(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_6(M, a, ...) M(6) __VA_OPT__(KERNTAB_DETAIL_INPUT_7(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_7(M, a, ...) M(7) __VA_OPT__(KERNTAB_DETAIL_INPUT_8(M, __VA_ARGS__))
#define KERNTAB_DETAIL_INPUT_8(M, a, ...) M(8)

#define KERNTAB_DETAIL_GETTERS(n) , class... KerntabG##n
#define KERNTAB_DETAIL_GETTER(n) , KerntabG##n
#define KERNTAB_DETAIL_OPERAND(n) , auto& kerntab_x##n
#define KERNTAB_DETAIL_GET(n) , KerntabG##n::get(kerntab_x##n)

// Were the end of the fold unreachable, clang would leave the last row out of its switch.
#ifdef __clang__
#define KERNTAB_DETAIL_NO_ROW (__builtin_trap(), true)
#else
#define KERNTAB_DETAIL_NO_ROW (__builtin_unreachable(), true)
#endif

#define KERNTAB_DETAIL_FOLD(names, packs, inputs, ...) \
  KERNTAB_DETAIL_DECLARE_FOLD(names, packs, inputs, \
      (__VA_ARGS__)(kerntab_s, static_cast<KerntabL&&>(kerntab_l)... KERNTAB_DETAIL_EACH_INPUT(KERNTAB_DETAIL_GET, inputs)))

// `KerntabL` are the placement and the attributes. It is a right fold, on which clang takes linear time.
#define KERNTAB_DETAIL_DECLARE_FOLD(names, packs, inputs, ...) \
  template <class...> struct kerntab_fold {}; \
  template <class KerntabR, class... KerntabL, ::std::size_t... KerntabI, class... KerntabO KERNTAB_DETAIL_OPEN packs \
            KERNTAB_DETAIL_EACH_INPUT(KERNTAB_DETAIL_GETTERS, inputs)> \
  struct kerntab_fold<KerntabR, ::boost::mp11::mp_list<KerntabL...>, ::std::index_sequence<KerntabI...>, \
                      ::boost::mp11::mp_list<::boost::mp11::mp_list<KERNTAB_DETAIL_OPEN names>...>, \
                      ::boost::mp11::mp_list<::boost::mp11::mp_list<KerntabO KERNTAB_DETAIL_EACH_INPUT(KERNTAB_DETAIL_GETTER, inputs)>...>> { \
    KERNTAB_DETAIL_INLINE_IF_ALONE static constexpr KerntabR run(::std::size_t kerntab_n, auto& kerntab_s, KerntabL&&... kerntab_l \
                                                         KERNTAB_DETAIL_EACH_INPUT(KERNTAB_DETAIL_OPERAND, inputs)) \
      requires (!::kerntab::detail::any_of<!__is_same(KerntabO, decltype(__VA_ARGS__))...>) { \
      if constexpr (__is_same(KerntabR, void)) { \
        static_cast<void>(((kerntab_n == KerntabI && (static_cast<void>(__VA_ARGS__), true)) || ... || KERNTAB_DETAIL_NO_ROW)); \
      } else { \
        KerntabR kerntab_r{}; \
        static_cast<void>(((kerntab_n == KerntabI && (kerntab_r = static_cast<KerntabR>(__VA_ARGS__), true)) || ... || KERNTAB_DETAIL_NO_ROW)); \
        return kerntab_r; \
      } \
    } \
  };
// clang-format on
