#pragma once

#include <kerntab/party/grpc_options.hpp>
#include <kerntab/party/transport.hpp>
#include <memory>

namespace kerntab {

/// A `transport` over gRPC, with mutual TLS. Parties may start in any order.
class grpc_transport final : public transport {
 public:
  /// Returns once every peer is connected, or raises an error that names those who are not.
  grpc_transport(role self, const grpc_options& options);

  [[nodiscard]] role self() const override { return inner_->self(); }
  [[nodiscard]] std::vector<role> peers() const override { return inner_->peers(); }
  [[nodiscard]] std::size_t send_window() const override { return inner_->send_window(); }
  void send(role to, std::span<const std::string_view> pieces) override {
    inner_->send(to, pieces);
  }
  void receive(role from, std::span<char> out) override { inner_->receive(from, out); }
  void keep_alive() override { inner_->keep_alive(); }
  void abandon(std::string_view reason) noexcept override { inner_->abandon(reason); }

 private:
  std::unique_ptr<transport> inner_;  ///< So that users' files need none of gRPC's headers.
};

}  // namespace kerntab
