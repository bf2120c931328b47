#include "commands/commands.hpp"

#include <cstdio>
#include <map>

#include "commands/builtin.hpp"
#include "commands/results.hpp"
#include "output.hpp"
#include "program/faults.hpp"

namespace kerntab::cli {

void run_command(const run_request& request) {
  const program source = read_some(request.file);
  if (request.folder || !request.inputs.empty()) {
    const detail::packed_program ops(source);
    if (request.folder)
      require_deliverable(ops, std::nullopt, *request.folder, request.files_read());
    require_read(ops, request.inputs);
  }
  runner session({.unchecked = request.unchecked});
  session.max_tensor_bytes = request.max_tensor_bytes.value_or(session.max_tensor_bytes);
  for (const auto& [name, path] : request.inputs)
    session.inputs[name] = read_npy(path, session.max_tensor_bytes);
  run_builtin(source, session);
  if (!session.first_excess.empty()) {
    std::fprintf(stderr, "%s\nThe run is unchecked, so its results may be wrong.\n",
                 session.first_excess.c_str());
  }
  deliver_results(source.file, session.results, request.folder, request.files_read());
}

void lower_command(const std::string& file, const std::optional<std::string>& out, bool as_dot,
                   bool unchecked) {
  if (out) file_set({file}).claim(*out);
  const detail::packed_program source(read_some(file));
  const program lowered =
      detail::networked(
          detail::pruned(detail::lower_packed<kernels>(source, {.unchecked = unchecked}).lowered))
          .unpacked();
  const std::string text = as_dot ? to_dot(lowered) : to_string(lowered);
  if (out) {
    detail::write_files(std::array{output_file{*out, text}});
  } else {
    print(text);
  }
}

void check_command(const std::string& file, bool unchecked) {
  // Reading reports the ops that have no row, and lowering everything else that needs no data.
  const program source = read_some(file);
  detail::packed_lowering lowered =
      detail::lower_packed<kernels>(detail::packed_program(source), {.unchecked = unchecked});
  std::map<std::uint32_t, std::string_view> name_at_line;
  for (const operation& step : source.ops) name_at_line[step.position.line] = step.name;
  std::string report;
  const auto list = [&](const reveal_site& site, const char* deed) {
    report += detail::located(
        file, site.position,
        detail::join({name_at_line[site.position.line], deed, site.receiver.name(), "\n"}));
  };
  const std::size_t rounds = detail::count_rounds(detail::pruned(lowered.lowered));
  std::size_t count = lowered.reveals.size();
  for (const reveal_site& site : lowered.reveals) list(site, " reveals a secret to ");
  for (const reveal_site& site : detail::plain_transfers(std::move(lowered.lowered))) {
    if (site.in_reveal) continue;
    list(site, " gives unshared data to ");
    ++count;
  }
  print(report + detail::join({file, ": ", source.ops.size(), " ops, all with rows; rounds: ",
                               rounds, "; reveals: ", count, "\n"}));
}

}  // namespace kerntab::cli
