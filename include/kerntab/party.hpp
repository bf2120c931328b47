#pragma once

/// One role of a program over any transport. It needs msgpack-cxx: link `kerntab::encoding`.

#include <kerntab/program.hpp>
#include <kerntab/program/local_network.hpp>
#include <kerntab/program/party.hpp>
