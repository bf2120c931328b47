#include <CLI/CLI.hpp>
#include <cstdio>
#include <new>

#include "commands.hpp"

namespace {

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

std::map<std::string, std::string> named_files(const std::vector<std::string>& pairs) {
  std::map<std::string, std::string> files;
  for (const std::string& pair : pairs) {
    const std::size_t cut = pair.find('=');
    if (cut == std::string::npos)
      throw CLI::ValidationError("--input", "expected NAME=IN.npy, but got " + pair);
    if (!files.emplace(pair.substr(0, cut), pair.substr(cut + 1)).second)
      throw CLI::ValidationError("--input", pair.substr(0, cut) + " is given twice");
  }
  return files;
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace kerntab::cli;
  CLI::App app("Runs, lowers and checks .moose programs.", "kerntab");
  app.require_subcommand(1);

  std::string file;
  const auto command = [&](const char* name, const char* summary) {
    CLI::App* const added = app.add_subcommand(name, summary);
    added->add_option("FILE", file, "A logical or lowered program")->required();
    return added;
  };

  run_request request;
  std::vector<std::string> inputs;
  CLI::App* const run =
      command("run", "Run a program, with all its roles in this process, and print its results");
  run->add_option("--input", inputs, "What an Input or a Load reads")
      ->type_name("NAME=IN.npy")
      ->allow_extra_args(false);
  run->add_option("--out", request.folder, "Write each Output and Save there, as .npy")
      ->type_name("DIR");
  run->add_option("--max-tensor-bytes", request.max_tensor_bytes,
                  "Refuse a larger tensor; 4 GiB unless given")
      ->check(CLI::PositiveNumber);
  run->callback([&] {
    request.file = file;
    request.inputs = named_files(inputs);
    run_command(request);
  });

  std::optional<std::string> out;
  std::string format = "moose";
  CLI::App* const lower =
      command("lower", "Lower a program to host ops, with a Send and a Receive for each message");
  lower->add_option("-o,--out", out, "Write there instead of to standard output")->type_name("OUT");
  lower->add_option("--format", format, "Text, or a Graphviz picture")
      ->check(CLI::IsMember({"moose", "dot"}))
      ->capture_default_str();
  lower->callback([&] { lower_command(file, out, format == "dot"); });

  command("check", "Report ops that have no row, and where secrets are revealed")->callback([&] {
    check_command(file);
  });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& problem) {
    return app.exit(problem) == 0 ? 0 : bad_usage;
  }
} catch (const std::bad_alloc&) {
  std::fputs("kerntab: out of memory\n", stderr);
  return bad_input;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return bad_input;
}
