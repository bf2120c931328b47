/// `kerntab run --role` hands over to `kerntab-net`, so that the other commands neither need gRPC
/// nor spend time loading it.

#include <unistd.h>

#include <filesystem>
#include <kerntab/support/error.hpp>

#include "commands/commands.hpp"

namespace kerntab::cli {

void party_command(const run_request& /*request*/, const party_request& party) {
  std::error_code unknown;
  const auto self = std::filesystem::read_symlink("/proc/self/exe", unknown);
  if (unknown) {
    execvp("kerntab-net", party.command_line);
  } else {
    execv((self.parent_path() / "kerntab-net").c_str(), party.command_line);
  }
  throw error("--role needs kerntab-net beside this program; it is built when gRPC is installed");
}

}  // namespace kerntab::cli
