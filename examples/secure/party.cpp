// One role of a program with a registry of your own.

#include <iostream>
#include <kerntab/net.hpp>

namespace {

using namespace kerntab;

struct Note {
  std::string words;
  using kerntab_fields = fields<field<"words", &Note::words>>;
};

KERNTAB_OP(Write, write_note, (std::string, words));

Note write_down(auto& /*session*/, const HostPlacement&, const std::string& words) {
  return {words};
}

KERNTAB_KERNELS(WriteRows, Write, (HostPlacement, ()->Note, runtime, write_down));
KERNTAB_KERNELS(NoteOutputRows, Output, (HostPlacement, (Note)->Note, runtime, write_output));

struct Kernels : registry<WriteRows, NoteOutputRows> {};

constexpr std::string_view text = R"(
note = Write{words = "for bob"}: () -> Note () @Host(alice)
read = Output: (Note) -> Note (note) @Host(bob)
)";

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3)
    throw error("usage: party ROLE FOLDER, where the folder has peers.txt and certificates");
  const std::filesystem::path folder = argv[2];
  const role self = argv[1];
  // [party]
  grpc_transport network(
      self, {.peers = read_peers(folder / "peers.txt"), .tls = read_tls_identity(folder, self)});
  program_session<Kernels> session;
  const traffic_report sent = run_party(parse_program<Kernels>(text), session, network);
  // [party]
  for (const program_result& result : session.results)
    std::cout << result.value.get<Note>().words << '\n';
  for (const auto& [peer, count] : sent) std::cout << count.messages << " to " << peer << '\n';
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
