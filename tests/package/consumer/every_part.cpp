// Needs the headers and the libraries of every component.

#include <grpcpp/grpcpp.h>

#include <iostream>
#include <kerntab/encoding.hpp>
#include <kerntab/ops/builtin.hpp>
#include <kerntab/party/grpc_options.hpp>

int main() try {
  const kerntab::HostSeed seed(kerntab::HostPlacement("alice"), {});
  std::cout << kerntab::encode_value(seed).size() << " bytes, gRPC " << grpc::Version() << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
