#pragma once

/// One party per process, over gRPC. Link `kerntab::net`.

#include <kerntab/support/detail/hide_macros.inc>
//
#include <kerntab/party.hpp>
#include <kerntab/party/grpc_transport.hpp>
//
#include <kerntab/support/detail/restore_macros.inc>
