#pragma once

/// Note: how `dispatch` finds its row.
///
/// It reads the arguments from left to right, as in a decision tree. One that is the same in every
/// row, or the same as an earlier one, is only compared. Any other is a digit of a state. Where the
/// states get sparse, a table numbers them anew, so the tables grow with the rows and not with the
/// combinations of types. The last state leads to a route, which is a row that some call can reach.
///
/// A default row takes an operand itself, such as a `Tensor`, where other rows take its
/// alternatives. Default rows are not in the tables. Those are searched when the tables have no
/// row.

#include <cstddef>
#include <cstdint>
#include <kerntab/dispatch/detail/row_places.hpp>

namespace kerntab::detail {

enum class step_kind : unsigned char { ignored, constant, tied, digit };

struct lookup_step {
  step_kind kind;
  bool renumbers;     ///< Whether the state goes through a table before this digit.
  std::size_t with;   ///< The constant, or the earlier axis.
  std::size_t table;  ///< Where that table starts.
};

/// Bit i is set when every row takes argument i unopened.
constexpr std::uint64_t unopened_axes(std::span<const row_places> rows, std::size_t axes) {
  std::uint64_t all = ~std::uint64_t{0};
  for (const row_places *row = rows.data(), *end = row + rows.size(); row != end && all != 0;
       ++row) {
    if (row->on_axes == nullptr) continue;
    std::uint64_t own = 0;
    for (std::size_t axis = 0; axis != axes; ++axis)
      own |= std::uint64_t{row->on_axes[axis]->is_unopened} << axis;
    all &= own;
  }
  return all;
}

/// How many combinations of types a row takes. It is 0 for a default row.
constexpr std::size_t combinations_of(const row_places& row, std::size_t axes,
                                      std::uint64_t ignored) {
  std::size_t count = row.on_axes != nullptr ? 1 : 0;
  for (std::size_t axis = 0; axis != axes && count != 0; ++axis) {
    if ((ignored >> axis & 1U) == 0) count *= static_cast<std::size_t>(row.on_axes[axis]->count);
  }
  return count;
}

constexpr std::size_t count_entries(std::span<const row_places> rows, std::size_t axes,
                                    std::uint64_t ignored) {
  std::size_t count = 0;
  for (const row_places *row = rows.data(), *end = row + rows.size(); row != end; ++row)
    count += combinations_of(*row, axes, ignored);
  return count;
}

/// The steps and the contents of the tables. An entry is a row at one of its combinations. Plain
/// arrays and loops keep this quick, since a compiler interprets it.
template <std::size_t Axes, std::size_t Rows, std::size_t Entries>
struct lookup_plan {
  lookup_step steps[Axes]{};
  std::size_t route_of[Rows + 1]{};  ///< Counted from 1, and 0 for a row that no call reaches.
  std::size_t routes = 0;
  std::size_t filled = 0;  ///< How many combinations have a row in the tables.
  unsigned char made = makes_nothing;
  bool has_defaults = false;
  bool is_in_order = true;  ///< Whether the last state is the route itself.
  bool has_tie = false;     ///< Whether some combination is ambiguous, and which.
  std::size_t tie[Axes]{};
  bool has_open_tie = false;  ///< Whether one is, but only when an optional operand is absent.

  std::size_t size = 0;        ///< Of the tables together.
  std::size_t last_table = 0;  ///< Where the one starts that gives the route.
  std::size_t cell_count = 0;
  struct {
    std::size_t at, value;
  } cells[Entries * Axes + 1]{};

  /// With `keeps_losers`, every row gets a route, for a caller that chooses among them in other
  /// ways.
  constexpr lookup_plan(const row_places* rows, const std::size_t* lengths, std::uint64_t ignored,
                        std::uint64_t optional, bool keeps_losers) {
    entries all{};
    expand(all, rows, ignored);
    std::size_t states = 1;
    for (std::size_t axis = 0; axis != Axes; ++axis) {
      if ((ignored >> axis & 1U) == 0) add_step(all, axis, lengths[axis], states);
    }
    settle(all, rows, lengths, states, optional);
    for (std::size_t row = 0; row != Rows; ++row) {
      if (route_of[row] == 0 && (!keeps_losers || rows[row].on_axes == nullptr)) continue;
      route_of[row] = ++routes;
      for (std::size_t axis = 0; axis != Axes; ++axis) made |= rows[row].on_axes[axis]->made;
    }
    for (std::size_t e = 0; e != Entries; ++e) {
      if (all.row[e] == no_winner) continue;
      cells[cell_count++] = {size + all.state[e], route_of[all.row[e]]};
      is_in_order = is_in_order && all.state[e] + 1 == route_of[all.row[e]];
      ++filled;
    }
    is_in_order = is_in_order && filled == states;
    last_table = size;
    size += states;
  }

 private:
  struct entries {
    std::size_t index[Axes][Entries + 1];
    std::size_t row[Entries + 1];
    std::size_t state[Entries + 1];
  };

  constexpr void expand(entries& all, const row_places* rows, std::uint64_t ignored) {
    for (std::size_t row = 0, e = 0; row != Rows; ++row) {
      const std::size_t count = combinations_of(rows[row], Axes, ignored);
      if (count == 0 && rows[row].on_axes != nullptr) has_defaults = true, route_of[row] = 1;
      for (std::size_t combination = 0; combination != count; ++combination, ++e) {
        all.row[e] = row;
        for (std::size_t axis = 0, rest = combination; axis != Axes; ++axis) {
          const input_place& place = *rows[row].on_axes[axis];
          all.index[axis][e] = place.count == 1   ? static_cast<std::size_t>(place.own)
                               : place.count == 0 ? 0
                                                  : next_taken(place, rest);
        }
      }
    }
  }

  /// Takes one digit off `rest`, and gives the type that it stands for.
  static constexpr std::size_t next_taken(const input_place& place, std::size_t& rest) {
    std::size_t skipped = rest % static_cast<std::size_t>(place.count);
    rest /= static_cast<std::size_t>(place.count);
    std::size_t index = 0;
    while (place.to_each[index] == relation::unrelated || skipped-- != 0) ++index;
    return index;
  }

  constexpr void add_step(entries& all, std::size_t axis, std::size_t length, std::size_t& states) {
    const std::size_t* const own = all.index[axis];
    std::size_t e = 0;
    while (length != 1 && e != Entries && own[e] == own[0]) ++e;
    if (length == 1 || e == Entries)
      return void(steps[axis] = {step_kind::constant, false, own[0], 0});
    for (std::size_t earlier = 0; earlier != axis; ++earlier) {
      for (e = 0; steps[earlier].kind == step_kind::digit && e != Entries &&
                  own[e] == all.index[earlier][e];)
        ++e;
      if (e == Entries) return void(steps[axis] = {step_kind::tied, false, earlier, 0});
    }
    steps[axis] = {step_kind::digit, states > Entries / 2 && states * length > 4 * Entries + 64, 0,
                   size};
    if (steps[axis].renumbers) {
      auto* const numbers = new std::size_t[states]{};
      std::size_t count = 0;
      for (e = 0; e != Entries; ++e) {
        std::size_t& state = all.state[e];
        if (numbers[state] == 0) cells[cell_count++] = {size + state, numbers[state] = ++count};
        state = numbers[state] - 1;
      }
      delete[] numbers;
      size += states;
      states = count;
    }
    for (e = 0; e != Entries; ++e) all.state[e] = all.state[e] * length + own[e];
    states *= length;
  }

  /// Leaves one entry for each state, with the row that wins it, and marks those rows in
  /// `route_of`.
  constexpr void settle(entries& all, const row_places* rows, const std::size_t* lengths,
                        std::size_t states, std::uint64_t optional) {
    // The entries of a state are a chain from the last, whose links count from 1.
    auto* const last = new std::size_t[states]{};
    auto* const before = new std::size_t[Entries + 1];
    for (std::size_t e = 0; e != Entries; ++e)
      before[e] = last[all.state[e]], last[all.state[e]] = e + 1;
    for (std::size_t e = 0; e != Entries; ++e) {
      if (last[all.state[e]] != e + 1) continue;
      if (before[e] != 0) {
        std::size_t indexes[Axes];
        bool is_absent = false;
        for (std::size_t axis = 0; axis != Axes; ++axis) {
          indexes[axis] = all.index[axis][e];
          is_absent = is_absent || ((optional >> axis & 1U) != 0 && indexes[axis] == 0);
        }
        row_contest contest({lengths, Axes}, indexes);
        for (std::size_t link = e + 1; link != 0; link = before[link - 1]) {
          contest.offer(all.row[link - 1], rows[all.row[link - 1]]);
          all.row[link - 1] = no_winner;
        }
        all.row[e] = contest.winner();
        has_open_tie = has_open_tie || (all.row[e] == no_winner && is_absent);
        // A tie that needs an absent optional operand is reported at run time, since most calls
        // never meet it.
        for (std::size_t axis = 0; all.row[e] == no_winner && !is_absent && axis != Axes; ++axis)
          has_tie = true, tie[axis] = indexes[axis];
      }
      if (all.row[e] != no_winner) route_of[all.row[e]] = 1;
    }
    delete[] last;
    delete[] before;
  }
};

}  // namespace kerntab::detail
