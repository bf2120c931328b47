#pragma once

/// What the files of `kerntab_add_kernels` are made of, for other build systems. Each has one line:
///
///     template struct kerntab::compile_rows<Session, kerntab::shard<Session::kernels, 0, 4>>;

#include <kerntab/support/detail/hide_macros.inc>
//
#include <array>
#include <cstddef>
#include <kerntab/core.hpp>
#include <kerntab/dynamic/detail/row_targets.hpp>
#include <utility>
//
#include <kerntab/support/detail/restore_macros.inc>

namespace kerntab {
namespace detail {

template <std::size_t First, std::size_t Last>
struct by_position {
  template <class Row, std::size_t Position>
  static constexpr bool keeps = First <= Position && Position < Last;
};

/// Neighbouring rows instantiate much the same templates, so a shard takes a run of them.
template <class Tables, std::size_t Index, std::size_t Count,
          class Positions = std::make_index_sequence<mp::mp_size<Tables>::value>>
struct run_of_rows;
template <class... Tables, std::size_t Index, std::size_t Count, std::size_t... At>
struct run_of_rows<mp::mp_list<Tables...>, Index, Count, std::index_sequence<At...>> {
  static constexpr auto starts = [] {
    std::array<std::size_t, sizeof...(Tables) + 1> sums = {0,
                                                           mp::mp_size<rows_in<Tables>>::value...};
    for (std::size_t i = 1; i != sums.size(); ++i) sums[i] += sums[i - 1];
    return sums;
  }();

  /// How many rows of a table come before a shard.
  template <std::size_t Table, std::size_t Shard, std::size_t Cut = starts.back() * Shard / Count>
  static constexpr std::size_t before = (Cut < starts[Table]       ? starts[Table]
                                         : Cut < starts[Table + 1] ? Cut
                                                                   : starts[Table + 1]) -
                                        starts[Table];

  /// A table with no rows goes to the first shard.
  template <class Table, std::size_t First, std::size_t Last, std::size_t Size>
  using own =
      keep_if<Size == 0 ? Index == 0 : First != Last,
              choose<Last - First == Size, Table, part_of<Table, by_position<First, Last>>>>;

  using type = joined<own<Tables, before<At, Index>, before<At, Index + 1>, before<At, Count>>...>;
};

template <class Session, field_name Line>
struct row_log_has_a_line_that_names_no_row;  // Never defined; see diagnostics.hpp.

}  // namespace detail

/// The rows of `Kernels` as `Count` runs of equal length, and of these the one at `Index`.
template <kernel_set Kernels, std::size_t Index, std::size_t Count>
  requires(Index < Count)
struct shard {
  using tables = typename detail::run_of_rows<detail::distinct_t<detail::tables_of_t<Kernels>>,
                                              Index, Count>::type;
};

/// The lines of a `row_log`, for `compile_rows`.
template <detail::field_name... Lines>
struct logged_lines {
  template <detail::field_name Line>
  static constexpr std::uint64_t mark = detail::line_mark(Line.chars);
  static constexpr std::array<std::uint64_t, sizeof...(Lines)> each = {mark<Lines>...};
  static constexpr std::span<const std::uint64_t> marks = each;

  /// A line that names no row would mean that the row which ran is trimmed.
  template <class Session>
  using stranger = detail::first_error<detail::choose<
      detail::has_mark(detail::marks_of<detail::all_rows<typename Session::kernels>>, mark<Lines>),
      void, detail::row_log_has_a_line_that_names_no_row<Session, Lines>>...>;
};

/// One shard of a trimmed session instantiates it too. It checks the log, and tells `bind` of it.
template <class Session, class Log>
struct announce_log {
  static_assert(sizeof(typename Log::template stranger<Session>) != 0);
  static inline const bool kerntab_told = (detail::logged_rows<Session> = &Log::marks) != nullptr;
};

/// Its explicit instantiation compiles some of the rows of a linked session. Each row needs one.
/// Given some `logged_lines`, it compiles every other row as a miss. `Share` says which placements
/// this file is for: `all_but<Levels...>`, or `only_on<Level>`.
template <class Session, kernel_set Kernels = typename Session::kernels, class Log = void,
          class Share = all_but<>>
struct compile_rows {
  static_assert(detail::is_linked<typename Session::kernels>,
                "kerntab: only a linked session has shards; make it from linked_session<Kernels> "
                "or linked<Kernels>");
  static_assert(std::is_same_v<detail::compiled_as_t<Session>, Session>,
                "kerntab: this session's rows are ready compiled; link the library that has them");

  static void kerntab_emit() {
    detail::emit_tables<Session, Log, Share>(static_cast<detail::tables_of_t<Kernels>*>(nullptr));
  }
};

/// Runs a sealed level's constructors and destructors, if the processor has the level. Each list
/// ends with a null.
template <class Level>
class level_startup {
 public:
  using list = void (*const*)();

  level_startup(list constructors, list destructors) : first_(destructors), last_(destructors) {
    if (!can_run()) return;
    while (*constructors != nullptr) (*constructors++)();
    while (*last_ != nullptr) ++last_;
  }
  level_startup(const level_startup&) = delete;
  level_startup& operator=(const level_startup&) = delete;
  ~level_startup() {
    while (last_ != first_) (*--last_)();
  }

 private:
  static bool can_run() {
    if constexpr (conditional_placement<Level>) {
#ifdef __cpp_exceptions
      try {
        return Level::available();
      } catch (const error&) {  // A bad KERNTAB_CPU, which the first call reports.
        return false;
      }
#else
      return Level::available();
#endif
    } else {
      return true;
    }
  }

  list first_;
  list last_;
};

}  // namespace kerntab
