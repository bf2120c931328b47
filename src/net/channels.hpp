#pragma once

#include <grpcpp/grpcpp.h>

#include <kerntab/party/grpc_options.hpp>
#include <memory>
#include <string>

namespace kerntab::detail {

inline std::shared_ptr<grpc::ServerCredentials> server_credentials(const grpc_options& options) {
  if (!options.tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions mutual(
      GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY);
  mutual.pem_root_certs = options.tls->authority;
  mutual.pem_key_cert_pairs.push_back({options.tls->key, options.tls->certificate});
  return grpc::SslServerCredentials(mutual);
}

inline std::shared_ptr<grpc::Channel> channel_to(const std::string& name,
                                                 const grpc_options& options) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);  // A value is sent once, and not kept for a replay.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL,
                   1);                                    // Free of an earlier attempt's back-off.
  arguments.SetString(GRPC_ARG_DEFAULT_AUTHORITY, name);  // The name that TLS checks.
  auto credentials = grpc::InsecureChannelCredentials();
  if (const auto& tls = options.tls)
    credentials = grpc::SslCredentials({tls->authority, tls->key, tls->certificate});
  return grpc::CreateCustomChannel("dns:///" + options.peers.at(name), credentials, arguments);
}

}  // namespace kerntab::detail
