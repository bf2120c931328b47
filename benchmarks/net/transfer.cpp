// usage: transfer kerntab|bare ROLE FOLDER tls|plaintext
//
// alice sends bob 256 MiB, several times, and bob prints the seconds of the quickest. `kerntab`
// moves a tensor to a tensor. `bare` is a plain gRPC stream, from one buffer into a new one.

#include <grpcpp/impl/service_type.h>
#include <grpcpp/support/method_handler.h>
#include <grpcpp/support/sync_stream.h>

#include <future>
#include <iostream>
#include <kerntab/net.hpp>

#include "net/channels.hpp"
#include "net/link.hpp"
#include "party/exchange.hpp"

namespace {

using namespace kerntab;
using clock_type = std::chrono::steady_clock;

constexpr std::size_t elements = std::size_t{32} << 20U;
constexpr std::size_t bytes = 8 * elements;
constexpr int rounds = 5;

HostRing64Tensor sample_tensor() {
  return {HostPlacement("alice"), ndarray<std::uint64_t>::generate({elements}, std::identity())};
}

/// `round()` asks for the tensor, and gives its last element.
template <class Round>
void time_rounds(Round round) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int i = 0; i != rounds; ++i) {
    const auto start = clock_type::now();
    if (round() != elements - 1) throw error("other bytes arrived");
    best = std::min<std::chrono::duration<double>>(best, clock_type::now() - start);
  }
  std::cout << best.count() << '\n';
}

void through_kerntab(role self, const grpc_options& options) {
  grpc_transport network(self, options);
  const party_options defaults;
  detail::exchange others(network, defaults, bytes);
  constexpr detail::value_codec codec = detail::codec_of<HostRing64Tensor>();
  if (self == "alice") {
    const HostRing64Tensor x = sample_tensor();
    for (int i = 0; i != rounds; ++i) {
      others.finish(0);
      others.post(0, "bob", codec, x);
      others.send_through(0);
    }
  } else {
    time_rounds([&] {
      others.finish(0);
      return others.receive(0, "alice", codec).get<HostRing64Tensor>()(elements - 1);
    });
  }
  others.finish(0);
}

// The synchronous API, as generated code calls it, on raw buffers.
constexpr const char* method = "/Bare/Fetch";
using grpc::ByteBuffer;

struct bare_service : grpc::Service {
  explicit bare_service(const std::function<void(grpc::ServerWriter<ByteBuffer>&)>& serve) {
    AddMethod(new grpc::internal::RpcServiceMethod(
        method, grpc::internal::RpcMethod::SERVER_STREAMING,
        new grpc::internal::ServerStreamingHandler<bare_service, ByteBuffer, ByteBuffer>(
            [serve](bare_service*, grpc::ServerContext*, const ByteBuffer*,
                    grpc::ServerWriter<ByteBuffer>* out) {
              serve(*out);
              return grpc::Status::OK;
            },
            this)));
  }
};

void serve_bare(const grpc_options& options) {
  const dense_elements<std::uint64_t> cells(sample_tensor());
  std::promise<void> done;
  int served = 0;
  bare_service service([&](grpc::ServerWriter<ByteBuffer>& out) {
    for (std::size_t at = 0; at != bytes; at += detail::max_frame_bytes) {
      const grpc::Slice part(cells.data() + at / 8, detail::max_frame_bytes,
                             grpc::Slice::STATIC_SLICE);
      out.Write(ByteBuffer(&part, 1));
    }
    if (++served == rounds) done.set_value();
  });
  grpc::ServerBuilder builder;
  builder.AddListeningPort(options.peers.at("alice"), detail::server_credentials(options));
  const auto server = builder.RegisterService(&service).BuildAndStart();
  done.get_future().wait();
  server->Shutdown();
}

void fetch_bare(const grpc_options& options) {
  const auto channel = detail::channel_to("alice", options);
  channel->WaitForConnected(std::chrono::system_clock::now() + options.timeout);
  time_rounds([&] {
    grpc::ClientContext context;
    const grpc::Slice nothing("");
    const std::unique_ptr<grpc::ClientReader<ByteBuffer>> in(
        grpc::internal::ClientReaderFactory<ByteBuffer>::Create(
            channel.get(), {method, grpc::internal::RpcMethod::SERVER_STREAMING}, &context,
            ByteBuffer(&nothing, 1)));
    const detail::storage memory(bytes);
    auto* out = static_cast<std::uint8_t*>(memory.data());
    std::vector<grpc::Slice> parts;
    for (ByteBuffer frame; in->Read(&frame) && frame.Dump(&parts).ok();) {
      for (const grpc::Slice& part : parts) out = std::copy(part.begin(), part.end(), out);
    }
    if (!in->Finish().ok()) throw error("the stream failed");
    return static_cast<const std::uint64_t*>(memory.data())[elements - 1];
  });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) throw error("usage: transfer kerntab|bare ROLE FOLDER tls|plaintext");
  const role self = argv[2];
  const std::filesystem::path folder = argv[3];
  grpc_options options{read_peers(folder / "peers.txt")};
  options.insecure_plaintext = std::string_view(argv[4]) == "plaintext";
  if (!options.insecure_plaintext) options.tls = read_tls_identity(folder, self);
  if (std::string_view(argv[1]) == "kerntab") {
    through_kerntab(self, options);
  } else {
    self == "alice" ? serve_bare(options) : fetch_bare(options);
  }
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
