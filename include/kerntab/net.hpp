#pragma once

/// One party per process, over gRPC. Link `kerntab::net`.

#include <kerntab/net/grpc_transport.hpp>
#include <kerntab/party.hpp>
