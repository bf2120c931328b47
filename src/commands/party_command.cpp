/// `kerntab run --role`, in the program that is linked with gRPC.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <kerntab/kerntab.hpp>
#include <kerntab/net.hpp>

#include "commands/builtin.hpp"
#include "commands/commands.hpp"
#include "commands/results.hpp"
#include "party/roles.hpp"

namespace kerntab::cli {
namespace {

template <class... Types>
bool is_plain(type_id type, std::type_identity<OneOf<Types...>> /*literals*/) {
  return type == type_of<HostUnit> || (... || (type == type_of<Types>));
}

/// As `kerntab lower` gives it, so that one party may be given that and another the original.
detail::packed_program lowered_form(const detail::packed_program& source,
                                    const session_options& options) {
  for (detail::op_number at = 0; at != source.size(); ++at) {
    if (!is_plain(source[at].kind.output, std::type_identity<plain_types>{}))
      return detail::pruned(detail::lower_packed<kernels>(source, options).lowered);
  }
  return detail::pruned(source);
}

void show_progress(const transfer_progress& now) {
  std::fprintf(stderr, "\r%s %s: %zu of %zu MB%s", now.sending ? "sending to" : "receiving from",
               std::string(now.peer.name()).c_str(), now.done / 1000000, now.total / 1000000,
               now.done == now.total ? "\n" : "");
}

/// Keeps the last report, and on a terminal shows those of a run that takes over a second.
class round_watch {
 public:
  explicit round_watch(bool on_terminal) : on_terminal_(on_terminal) {}

  void operator()(const round_progress& now) {
    last = now;
    const bool is_end = now.done == now.total;
    if (!on_terminal_ || (clock::now() < next_ && !(is_end && shown_))) return;
    std::fprintf(stderr, "\rround %zu of %zu\x1b[K%s", now.done, now.total, is_end ? "\n" : "");
    next_ = clock::now() + std::chrono::milliseconds(100);
    shown_ = true;
  }

  round_progress last{};

 private:
  using clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool shown_ = false;
  clock::time_point next_ = clock::now() + std::chrono::seconds(1);
};

std::optional<link_quality> quality_for(const party_request& request) {
  if (!request.delay_ms && !request.megabits) return std::nullopt;
  link_quality quality{
      std::chrono::nanoseconds(static_cast<std::int64_t>(request.delay_ms.value_or(0) * 1e6))};
  if (request.megabits) quality.bytes_per_second = *request.megabits * 1e6 / 8;
  return quality;
}

grpc_options connection_for(const party_request& request) {
  grpc_options options{read_peers(request.peers)};
  if (!options.peers.contains(request.role))
    detail::fail({request.peers, ": the role ", detail::quote(request.role), " is not listed"});
  options.insecure_plaintext = request.plaintext;
  options.timeout =
      std::chrono::milliseconds(static_cast<std::int64_t>(request.timeout_seconds * 1000));
  options.listen = request.listen;
  if (request.plaintext) return options;
  try {
    options.tls = read_tls_identity(
        request.tls_folder.value_or(std::filesystem::path(request.peers).parent_path()),
        request.role);
  } catch (const error& failure) {
    detail::fail({failure.what(), "\nTLS needs ca.pem, ", request.role, ".pem and ", request.role,
                  ".key, beside the peers file or in the folder of --tls; ",
                  "--insecure-plaintext does without"});
  }
  return options;
}

/// Tells the parties that are up that this one will not take part. It does not keep the user long.
void send_regrets(role self, grpc_options connection) {
  connection.timeout = std::min(connection.timeout, std::chrono::milliseconds(3000));
  try {
    grpc_transport(self, connection).abandon(detail::own_fault);
  } catch (const error&) {
    return;  // The error that led here is the one to show.
  }
}

}  // namespace

void party_command(const run_request& request, const party_request& party) {
  setenv("GRPC_VERBOSITY", "NONE", 0);  // It would log each failed attempt to connect.
  const grpc_options connection = connection_for(party);
  const detail::packed_program source(read_some(request.file));
  require_read(source, request.inputs);
  detail::packed_program lowered = lowered_form(source, {.unchecked = request.unchecked});
  detail::require_parties(lowered,
                          [&](role owner) { return connection.peers.contains(owner.name()); });
  std::vector<std::string> files_read = request.files_read();
  files_read.push_back(party.peers);
  runner session;
  session.max_tensor_bytes = request.max_tensor_bytes.value_or(session.max_tensor_bytes);
  try {
    if (request.folder) require_deliverable(lowered, role(party.role), *request.folder, files_read);
    const input_names own(lowered, role(party.role));
    for (const auto& [name, path] : request.inputs) {
      if (own.has(name)) session.inputs[name] = read_npy(path, session.max_tensor_bytes);
    }
  } catch (const error&) {
    send_regrets(party.role, connection);
    throw;
  }
  party_options options{party.run_id};
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  if (on_terminal) options.on_progress = show_progress;
  round_watch rounds(on_terminal);
  options.on_round = std::ref(rounds);

  std::chrono::duration<double, std::milli> took{};
  const traffic_report sent = [&] {
    grpc_transport direct(party.role, connection);
    std::optional<delayed_transport> slowed;
    if (const auto quality = quality_for(party)) slowed.emplace(direct, *quality);
    party_runner<kernels> own(std::move(lowered),
                              slowed ? static_cast<transport&>(*slowed) : direct, options);
    const auto start = std::chrono::steady_clock::now();
    traffic_report counts = own.run(session);
    took = std::chrono::steady_clock::now() - start;
    return counts;
  }();
  deliver_results(source.file(), session.results, request.folder, files_read);
  if (!party.stats) return;
  for (const auto& [peer, count] : sent)
    std::fprintf(stderr, "%s sent %zu values, %zu bytes, to %s\n", party.role.c_str(),
                 count.messages, count.bytes, peer.c_str());
  std::fprintf(stderr, "%s took %zu rounds and %.1f ms, of which it waited %.1f ms\n",
               party.role.c_str(), rounds.last.total, took.count(),
               std::chrono::duration<double, std::milli>(rounds.last.waited).count());
}

}  // namespace kerntab::cli
