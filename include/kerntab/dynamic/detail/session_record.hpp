#pragma once

/// Note: stand-ins.
///
/// A boxed kernel is compiled for one session type, which its caller may not know, as with a
/// plugin. It then runs in a new session of its own type, which borrows the caller's
/// `session_state`s. That is allowed only where it can lose nothing: neither session has other
/// state, and the caller has no hook, and has replaced none of the kernel's tables.

#include <cstddef>
#include <kerntab/dynamic/detail/type_mark.hpp>
#include <kerntab/session/detail/hooks.hpp>
#include <kerntab/session/session.hpp>
#include <span>
#include <string_view>
#include <type_traits>

namespace kerntab::detail {

/// One table of a session's registry, by hashes of names.
struct table_names {
  std::uint64_t op;
  std::uint64_t table;
  std::uint64_t whole;
};

/// A session type: that of a caller, or the one that a row's kernel was compiled for.
struct session_record {
  const type_mark& mark;
  const type_mark& compiled_as;
  const type_mark& states;
  std::string_view name;
  std::span<const table_names> tables;
  bool has_hook;
  bool has_own_state;
  /// The session's `session_state`s. Null when it has none.
  void* (*states_of)(session_base& session) = nullptr;
  /// Calls `run(closure, session)` with a new session of this type that has borrowed `states`.
  void (*stand_in)(void* states, void (*run)(void*, session_base&), void* closure) = nullptr;

  [[nodiscard]] bool is_that_of(const session_record& caller) const {
    return mark.key() == caller.mark.key() || mark.key() == caller.compiled_as.key();
  }

  [[nodiscard]] bool serves(const session_record& caller) const {
    return is_that_of(caller) || obstacle_for(caller) == nullptr;
  }

  /// What keeps a session of this type from standing in for `caller`, or null.
  [[nodiscard]] const char* obstacle_for(const session_record& caller) const {
    if (stand_in == nullptr) return "that type has state of its own";
    if (caller.has_hook) return "the caller's hook would not run";
    if (caller.has_own_state || (states_of != nullptr && caller.states_of != nullptr &&
                                 states.key() != caller.states.key()))
      return "the caller's state would be lost";
    return has_other_rows_than(caller) ? "the caller has other rows" : nullptr;
  }

 private:
  /// Registries that share no table have nothing to replace. Others may only add to each other.
  [[nodiscard]] bool has_other_rows_than(const session_record& caller) const {
    const auto has = [](std::span<const table_names> all, auto member, const table_names& sought) {
      for (const table_names& one : all) {
        if (one.*member == sought.*member) return true;
      }
      return false;
    };
    bool shares = false;
    bool differs = false;
    for (const table_names& own : tables) {
      shares = shares || has(caller.tables, &table_names::whole, own);
      if (has(caller.tables, &table_names::table, own)) continue;
      for (const table_names& other : caller.tables)
        differs = differs || (other.op == own.op && !has(tables, &table_names::table, other));
    }
    return shares && differs;
  }
};

/// The size of a `T` without the padding at its end, in which a derived class may put a member.
template <class T>
constexpr std::size_t data_size() {
  struct followed {
    [[no_unique_address]] T first;
    char next;
  };
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
  return offsetof(followed, next);
#pragma GCC diagnostic pop
}

template <class Session>
concept without_own_state = std::is_empty_v<Session> || requires {
  requires !std::is_abstract_v<Session>;
  requires data_size<Session>() == data_size<typename Session::kerntab_bare>();
};

template <class Tables>
inline constexpr table_names names_of_tables[1] = {};
template <class... Tables>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr table_names
    names_of_tables<mp::mp_list<Tables...>>[sizeof...(Tables) + 1] = {
        {spelling_hash<typename Tables::op>, spelling_hash<Tables>,
         spelling_hash<whole_of_t<Tables>>}...};

template <class Session, class States = session_with<typename Session::kerntab_states>>
struct session_functions {
  static constexpr bool has_states = !mp::mp_empty<typename Session::kerntab_states>::value;

  KERNTAB_DETAIL_PER_ISA static void* states_of(session_base& session) {
    return &static_cast<States&>(session);
  }

  KERNTAB_DETAIL_PER_ISA static void stand_in(void* states, void (*run)(void*, session_base&),
                                              void* closure) {
    struct loan {
      States* lender;
      Session session{};
      ~loan() {  // Also on an error, so that no change is lost.
        if constexpr (has_states) {
          if (lender != nullptr) *lender = session;
        }
      }
    } borrowed{static_cast<States*>(states)};
    if constexpr (has_states) {
      if (states != nullptr) static_cast<States&>(borrowed.session) = *borrowed.lender;
    }
    run(closure, borrowed.session);
  }

  static constexpr session_record record() {
    session_record made{mark_of<Session>,
                        mark_of<compiled_as_t<Session>>,
                        mark_of<typename Session::kerntab_states>,
                        type_name<Session>,
                        {},
                        may_have_hook<Session>,
                        !without_own_state<Session>};
    if constexpr (requires { typename Session::kernels; }) {
      using tables = tables_of_t<typename Session::kernels>;
      made.tables = {names_of_tables<tables>, mp::mp_size<tables>::value};
    }
    if constexpr (has_states) made.states_of = states_of;
    if constexpr (without_own_state<Session> && std::is_default_constructible_v<Session>)
      made.stand_in = stand_in;
    return made;
  }
};

template <class Session>
KERNTAB_DETAIL_PER_LIBRARY inline constexpr session_record session_record_of =
    session_functions<Session>::record();

/// A reference to a session whose rows are those of `Session`. A class that derives from that would
/// convert in silence, and its hook or its rows be passed over.
template <class Session>
struct same_session {
  template <std::derived_from<Session> Given>
  [[gnu::always_inline]] same_session(Given& given) : session(given) {
    if constexpr (!__is_same(Given, Session) && requires { typename Session::kernels; }) {
      static_assert(
          !may_have_hook<Given> && __is_same(typename Given::kernels, typename Session::kernels),
          "kerntab: this session has a hook or rows that the jump table was not compiled for; use "
          "jump_table_of<ThatSession>");
    }
  }

  Session& session;
};

}  // namespace kerntab::detail
