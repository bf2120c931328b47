#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <kerntab/values/role.hpp>
#include <map>
#include <optional>
#include <string>

namespace kerntab {

/// From the name of each role, one's own included, to its `host:port`.
using peer_addresses = std::map<std::string, std::string, std::less<>>;

/// Reads a file with one `role host:port` a line. `#` starts a comment.
peer_addresses read_peers(const std::filesystem::path& path);

namespace detail {

/// Raises an error unless it is one that a peers file could have.
void require_address(std::string_view address);

}  // namespace detail

/// PEM text. A certificate is for the role that one of its DNS names spells exactly.
struct tls_identity {
  std::string authority;  ///< The certificates that every party's own must lead to.
  std::string certificate;
  std::string key;
};

/// Where the parties are, how they prove who they are, and how long to wait for them.
struct grpc_options {
  peer_addresses peers;
  std::optional<tls_identity> tls{};
  /// Must be set to do without `tls`. Whoever can reach the network can then read the shares, and
  /// claim any role.
  bool insecure_plaintext = false;
  /// How long to wait for the others to connect, and then for one of them to answer a ping.
  std::chrono::milliseconds timeout = std::chrono::seconds(60);
  /// Where to listen, if not at this role's address in `peers`.
  std::string listen{};
  /// Called some fifty times a second while the party waits or works. It may throw, to give up.
  std::function<void()> on_tick{};
};

/// Reads `ca.pem`, `ROLE.pem` and `ROLE.key` in a folder, and checks that they are what they should
/// be.
tls_identity read_tls_identity(const std::filesystem::path& folder, role self);

}  // namespace kerntab
