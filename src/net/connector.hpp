#pragma once

/// Opens one authenticated stream to each peer. Of two roles, the one whose name sorts first calls.

#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/grpcpp.h>

#include <kerntab/party/grpc_options.hpp>
#include <map>
#include <thread>
#include "net/channels.hpp"
#include "net/link.hpp"

namespace kerntab::detail {

inline constexpr const char* stream_method = "/kerntab.Party/Exchange1";
inline constexpr const char* caller_key = "kerntab-caller";
inline constexpr const char* callee_key = "kerntab-callee";

struct outgoing_call final : duplex {
  std::shared_ptr<grpc::Channel> channel;
  grpc::ClientContext context;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream;
  grpc::Status status;

  void read(void* tag) override { stream->Read(&arrived, tag); }
  void write(const grpc::ByteBuffer& frame, void* tag) override { stream->Write(frame, tag); }
  void cancel() override { context.TryCancel(); }
};

struct incoming_call final : duplex {
  grpc::GenericServerContext context;
  grpc::GenericServerAsyncReaderWriter stream{&context};

  void read(void* tag) override { stream.Read(&arrived, tag); }
  void write(const grpc::ByteBuffer& frame, void* tag) override { stream.Write(frame, tag); }
  void cancel() override { context.TryCancel(); }
};

struct peer_state {
  link stream;
  std::shared_ptr<duplex> attempt;  ///< A stream that is being opened.
  net_clock::time_point next_attempt;
  std::chrono::milliseconds pause{2};  ///< Short at first, since parties often start together.
  std::string obstacle;                ///< Why the last attempt failed.
};

class connector {
 public:
  connector(role self, grpc_options options) : self_(self.name()), options_(std::move(options)) {
    if (options_.tls.has_value() == options_.insecure_plaintext)
      fail({"a gRPC transport needs either a TLS identity or insecure_plaintext, and not both"});
    // Without one, gRPC would trust the system's public authorities.
    if (options_.tls && options_.tls->authority.empty())
      fail({"the TLS identity has no authority"});
    if (options_.timeout.count() <= 0) fail({"the timeout must be positive"});
    const auto own = options_.peers.find(self_);
    if (own == options_.peers.end()) fail({"the role ", self_, " is not among the peers"});
    for (const auto& [name, address] : options_.peers) {
      require_address(address);
      if (name != self_) peers[std::string(role(name).name())];
    }
    if (!options_.listen.empty()) require_address(options_.listen);
    listen(options_.listen.empty() ? own->second : options_.listen);
  }

  connector(const connector&) = delete;
  connector& operator=(const connector&) = delete;

  ~connector() {
    closing_ = true;
    for (auto& [name, peer] : peers) {
      peer.stream.close();
      if (peer.attempt) std::exchange(peer.attempt, nullptr)->cancel();
    }
    const auto is_writing = [](const auto& named) { return named.second.stream.is_writing(); };
    const auto any_writing = [&] { return std::any_of(peers.begin(), peers.end(), is_writing); };
    while (loop->step(std::chrono::milliseconds(any_writing() ? 200 : 0))) {
    }
    auto shut_down = [service = std::move(service_), events = std::move(loop),
                      server = std::move(server_)]() mutable {
      server->Shutdown(gpr_inf_past(GPR_CLOCK_MONOTONIC));
      events.reset();
      server.reset();
    };
    // Cancelling does not end a write that a full socket holds up, and shutting down waits for it.
    // That lasts as long as the peer stalls, so the caller is not kept.
    if (any_writing()) {
      std::thread(std::move(shut_down)).detach();
    } else {
      shut_down();
    }
  }

  /// Calls those whom this role should, and has not reached. A call fails at once while nobody
  /// listens; gRPC's wait-for-ready would retry too, but would not say why it failed.
  void call_peers() {
    for (auto& [name, peer] : peers) {
      if (self_ < name && !peer.stream.is_connected() && !peer.attempt &&
          net_clock::now() >= peer.next_attempt)
        call(name, peer);
    }
  }

  std::map<std::string, peer_state, std::less<>> peers;
  std::unique_ptr<event_loop> loop;

 private:
  using metadata = std::multimap<grpc::string_ref, grpc::string_ref>;

  static std::string value_in(const metadata& pairs, const char* key) {
    const auto found = pairs.find(key);
    return found == pairs.end() ? "" : std::string(found->second.data(), found->second.size());
  }

  /// Exactly, since TLS itself also accepts wildcards and another case.
  [[nodiscard]] bool proves(const std::shared_ptr<const grpc::AuthContext>& proof,
                            const std::string& name) const {
    if (!options_.tls) return true;
    if (!proof) return false;
    const auto names = proof->FindPropertyValues(GRPC_PEER_DNS_PROPERTY_NAME);
    return std::find(names.begin(), names.end(), name) != names.end();
  }

  void listen(const std::string& address) {
    grpc::ServerBuilder builder;
    builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT,
                               0);  // Or two runs could share a port unawares.
    for (const auto& [setting, value] : keepalive_settings(options_))
      builder.AddChannelArgument(setting, value);
    builder.AddListeningPort(address, server_credentials(options_));
    builder.RegisterAsyncGenericService(service_.get());
    loop = std::make_unique<event_loop>(builder.AddCompletionQueue());
    server_ = builder.BuildAndStart();
    if (!server_)
      fail({self_, " cannot listen on ", address,
            ": it is in use, or is no address of this machine"});
    await_call();
  }

  void await_call() {
    const auto next = std::make_shared<incoming_call>();
    service_->RequestCall(&next->context, &next->stream, loop->queue(), loop->queue(),
                          event_loop::tag([this, next](bool ok) {
                            if (!ok || closing_) return;
                            answer(next);
                            await_call();
                          }));
  }

  /// Empty when the call is welcome. A stranger is turned away, and does not end the run.
  std::string objection_to(const incoming_call& offered, const std::string& caller) {
    const auto peer = peers.find(caller);
    if (offered.context.method() != stream_method) return "it speaks another protocol";
    if (value_in(offered.context.client_metadata(), callee_key) != self_)
      return "that address is " + self_ + "'s";
    if (peer == peers.end() || caller > self_)
      return join({self_, " expects no call from ", quote(caller)});
    if (!proves(offered.context.auth_context(), caller))
      return peer->second.obstacle = join({"the certificate of the caller is not for ", caller});
    return peer->second.stream.is_connected() || peer->second.attempt
               ? caller + " is connected already"
               : "";
  }

  void answer(const std::shared_ptr<incoming_call>& offered) {
    const std::string caller = value_in(offered->context.client_metadata(), caller_key);
    if (const std::string objection = objection_to(*offered, caller); !objection.empty())
      return offered->stream.Finish({grpc::StatusCode::PERMISSION_DENIED, objection},
                                    event_loop::tag([offered](bool) {}));
    peer_state& peer = peers.at(caller);
    peer.attempt = offered;
    offered->context.AddInitialMetadata(callee_key, self_);
    offered->stream.SendInitialMetadata(event_loop::tag([this, &peer, offered](bool ok) {
      peer.attempt = nullptr;
      if (ok && !closing_) peer.stream.connect(offered);
    }));
  }

  // The stream has no deadline, which would limit the whole run and not a silence.
  void call(const std::string& name, peer_state& peer) {
    const auto made = std::make_shared<outgoing_call>();
    peer.attempt = made;
    made->channel = channel_to(name, options_);
    made->context.AddMetadata(caller_key, self_);
    made->context.AddMetadata(callee_key, name);
    made->stream =
        grpc::GenericStub(made->channel).PrepareCall(&made->context, stream_method, loop->queue());
    made->stream->StartCall(event_loop::tag([=, this, &peer](bool started) {
      if (closing_) return;
      if (!started) return give_up(made, peer);
      made->stream->ReadInitialMetadata(event_loop::tag([=, this, &peer](bool ok) {
        if (closing_) return;
        if (!ok || value_in(made->context.GetServerInitialMetadata(), callee_key) != name)
          return give_up(made, peer);
        if (!proves(made->context.auth_context(), name)) {
          made->cancel();
          return give_up(made, peer, "its certificate is not for " + name);
        }
        peer.attempt = nullptr;
        peer.stream.connect(made);
      }));
    }));
  }

  static void give_up(const std::shared_ptr<outgoing_call>& made, peer_state& peer,
                      const std::string& why = "") {
    made->stream->Finish(&made->status, event_loop::tag([=, &peer](bool) {
      // What gRPC says of a failed connection is for its own developers.
      const std::string said = made->status.error_message();
      const bool is_answer = made->status.error_code() == grpc::StatusCode::PERMISSION_DENIED;
      const std::string cause = !why.empty() ? why
                                : is_answer  ? said
                                : said.find("not in peer certificate") != said.npos
                                    ? "its certificate is for another role"
                                    : "";
      if (!cause.empty()) peer.obstacle = cause;
      peer.attempt = nullptr;
      peer.next_attempt = net_clock::now() + peer.pause;
      peer.pause = std::min(2 * peer.pause, std::chrono::milliseconds(50));
    }));
  }

  std::string self_;
  grpc_options options_;
  std::unique_ptr<grpc::AsyncGenericService> service_ =
      std::make_unique<grpc::AsyncGenericService>();
  std::unique_ptr<grpc::Server> server_;
  bool closing_ = false;
};

}  // namespace kerntab::detail
