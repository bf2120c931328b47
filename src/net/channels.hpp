#pragma once

#include <grpcpp/grpcpp.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <kerntab/party/grpc_options.hpp>
#include <kerntab/support/detail/message.hpp>
#include <limits>
#include <memory>
#include <string>
#include <utility>

namespace kerntab::detail {

/// A role's own certificate must not be an authority, since its owner could then vouch for any
/// role.
inline const grpc_options& with_checked_authority(const grpc_options& options) {
  if (!options.tls) return options;
  const std::string& text = options.tls->authority;
  const std::unique_ptr<BIO, decltype(&BIO_free)> pem(
      BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
  using certificate = std::unique_ptr<X509, decltype(&X509_free)>;
  while (
      const certificate one{PEM_read_bio_X509(pem.get(), nullptr, nullptr, nullptr), X509_free}) {
    for (const auto& [name, address] : options.peers) {
      if (X509_check_ca(one.get()) != 0 &&
          X509_check_host(one.get(), name.data(), name.size(), 0, nullptr) == 1)
        fail({"the trusted certificate of ", name, " is an authority, so ", name,
              " could pose as any role; make it with basicConstraints=critical,CA:FALSE"});
    }
  }
  ERR_clear_error();  // Reading past the last one leaves an error behind.
  return options;
}

inline std::shared_ptr<grpc::ServerCredentials> server_credentials(const grpc_options& options) {
  if (!options.tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions mutual(
      GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  mutual.pem_root_certs = options.tls->authority;
  mutual.pem_key_cert_pairs.push_back({options.tls->key, options.tls->certificate});
  return grpc::SslServerCredentials(mutual);
}

/// Both sides ping when they have heard nothing for a while, however long that goes on.
inline std::array<std::pair<const char*, int>, 4> keepalive_settings(const grpc_options& options) {
  // gRPC takes the largest int to mean never.
  const int timeout = static_cast<int>(
      std::min<std::int64_t>(options.timeout.count(), std::numeric_limits<int>::max() - 1));
  return {{{GRPC_ARG_KEEPALIVE_TIME_MS, std::clamp(timeout / 8, 1, 10'000)},
           {GRPC_ARG_KEEPALIVE_TIMEOUT_MS, timeout},
           {GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0},
           {GRPC_ARG_HTTP2_MAX_PING_STRIKES, 0}}};
}

inline std::shared_ptr<grpc::Channel> channel_to(const std::string& name,
                                                 const grpc_options& options) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);  // A value is sent once, and not kept for a replay.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL,
                   1);                                    // Free of an earlier attempt's back-off.
  arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, name);  // The name that TLS checks.
  for (const auto& [setting, value] : keepalive_settings(options)) arguments.SetInt(setting, value);
  auto credentials = grpc::InsecureChannelCredentials();
  if (const auto& tls = options.tls)
    credentials = grpc::SslCredentials({tls->authority, tls->key, tls->certificate});
  return grpc::CreateCustomChannel("dns:///" + options.peers.at(name), credentials, arguments);
}

}  // namespace kerntab::detail
