#pragma once

#include <concepts>
#include <functional>
#include <kerntab/encoding/values.hpp>
#include <kerntab/party/party_options.hpp>
#include <kerntab/party/transport.hpp>
#include <kerntab/program/passes.hpp>
#include <kerntab/program/run.hpp>
#include <kerntab/program/trace.hpp>
#include <memory>
#include <utility>

namespace kerntab {
namespace math {
struct kernels;
}

namespace detail {

/// All that the others are told of a party's own error, which may describe its data.
inline constexpr const char* own_fault = "it met an error of its own";

/// The codecs of `math::kernels`, which are compiled beside its rows.
std::span<const value_codec> compiled_codecs();

/// A `party_runner` for any registry.
class party {
 public:
  /// If `make` fails, the other parties are told.
  party(const std::function<packed_program()>& make, transport& network, party_options options);
  party(const party&) = delete;
  party& operator=(const party&) = delete;
  ~party();

  traffic_report run(const untyped_session& session, program_storage& storage,
                     std::span<const value_codec> codecs);

 private:
  class state;
  std::unique_ptr<state> state_;
};

template <class Kernels>
inline constexpr bool has_compiled_codecs = false;
template <std::same_as<math::kernels> Kernels>
inline constexpr bool has_compiled_codecs<linked<Kernels>> = true;

}  // namespace detail

/// One role of a computation, which it can run any number of times over the same connections. Each
/// run makes new keys, and so new masks. All parties must run it equally often.
template <kernel_set Kernels>
class party_runner {
 public:
  using session_type = program_session<Kernels>;

  /// For a program whose ops are all on hosts. `network` must outlive this.
  party_runner(program lowered, transport& network, party_options options = {})
      : party_([&] { return detail::packed_program(std::move(lowered)); }, network,
               std::move(options)) {}

  // Not for callers.
  party_runner(detail::packed_program lowered, transport& network, party_options options)
      : party_([&] { return std::move(lowered); }, network, std::move(options)) {}

  /// For a function that is generic over its session, and that all parties have. It is called once,
  /// here, and takes its values from Input and gives them to Output.
  template <std::invocable<tracing_session<Kernels>&> Computation>
  party_runner(Computation&& computation, transport& network, party_options options = {})
      : party_(
            [&] {
              tracing_session<Kernels> session;
              if constexpr (std::derived_from<decltype(session), secret_state>)
                static_cast<secret_state&>(session) = secret_state(options.tracing);
              computation(session);
              return detail::pruned(std::move(session).packed());
            },
            network, options) {}

  /// Runs this role's ops, while the other roles run theirs. No value moves until all have the same
  /// program and run id, and `session.results` gains nothing unless all finish. When another party
  /// is at fault, the error names it. An error of an op fails this run at every party, and the next
  /// may follow. Any other ends the connections.
  template <std::derived_from<session_type> Session>
  traffic_report run(Session& given, const jump_table<detail::rows_session_t<Session>>& kernels =
                                         jump_table_of<detail::rows_session_t<Session>>) {
    detail::rows_session_t<Session>& session = given;
    if constexpr (detail::has_compiled_codecs<Kernels>) {
      return party_.run({session, kernels}, session, detail::compiled_codecs());
    } else {
      return party_.run({session, kernels}, session, detail::codecs_of<Kernels>);
    }
  }

 private:
  detail::party party_;
};

/// One run of a `party_runner`.
template <detail::runs_programs Session>
traffic_report run_party(const program& lowered, Session& session, transport& network,
                         const party_options& options = {},
                         const jump_table<detail::rows_session_t<Session>>& kernels =
                             jump_table_of<detail::rows_session_t<Session>>) {
  return party_runner<typename Session::kernels>(lowered, network, options).run(session, kernels);
}

}  // namespace kerntab
