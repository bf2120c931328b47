#include "commands/results.hpp"

#include <dirent.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <kerntab/program/detail/attribute_text.hpp>
#include <kerntab/values/print.hpp>
#include <set>

#include "commands/builtin.hpp"
#include "output.hpp"
#include "program/graph.hpp"

namespace kerntab::cli {
namespace {

/// Calls `f` with the value, unless it is a unit.
template <class F, class... Types>
void with_value(const box& value, F f, std::type_identity<OneOf<Types...>> /*types*/) {
  (..., (value.type() == type_of<Types> ? f(value.get<Types>()) : void()));
}

template <class T>
std::string npy_bytes(const T& x) {
  if constexpr (std::is_same_v<T, HostRing128Tensor>) {
    // NumPy has no such integer, so a last axis holds the low and the high half.
    extents shape = x.shape();
    shape.push_back(2);
    const std::vector<uint128> numbers = x.to_vector();
    return to_npy(ndarray<std::uint64_t>::generate(shape, [&](std::size_t i) {
      return static_cast<std::uint64_t>(numbers[i / 2] >> (64 * (i % 2)));
    }));
  } else if constexpr (host_tensor<T>) {
    return to_npy(x);
  } else {
    using item = std::make_unsigned_t<std::remove_cvref_t<decltype(x.value()[0])>>;
    const auto items = ndarray<std::uint64_t>::generate(
        {x.value().size()}, [&](std::size_t i) { return static_cast<item>(x.value()[i]); });
    return to_npy(items, sizeof(item) == 1 ? npy_type::uint8 : npy_type::uint64);
  }
}

constexpr const char* no_file_name =
    " cannot name a file: use 1 to 200 bytes, with no slash or control character";

bool is_plain_file_name(std::string_view name) {
  const auto forbidden = [](char c) {
    return c == '/' || c == '\\' || static_cast<unsigned char>(c) < 0x20;
  };
  return !name.empty() && name.size() <= 200 && std::none_of(name.begin(), name.end(), forbidden);
}

std::string describe_results(std::span<const program_result> results) {
  std::string text;
  for (const program_result& result : results) {
    with_value(
        result.value,
        [&]<class T>(const T& x) {
          const std::string name =
              is_plain_file_name(result.name) ? result.name : detail::quote(result.name);
          text += detail::join({name, " (", type_name<T>, result.saved ? ", saved by " : ", for ",
                                x.placement().owner().name(), "):\n"});
          if constexpr (std::is_same_v<T, HostString>) {
            detail::write_string(text, x.value());
          } else if constexpr (requires { to_string(x); }) {
            text += to_string(x);
          } else {
            detail::text<block>::write(text, x.value());
          }
          text += '\n';
        },
        std::type_identity<plain_types>{});
  }
  return text;
}

/// Gives each result its file, or raises the error that writing it would.
class result_files {
 public:
  result_files(std::string file, std::filesystem::path folder,
               const std::vector<std::string>& files_read)
      : file_(std::move(file)), folder_(std::move(folder)), taken_(files_read) {}

  std::filesystem::path path_for(const std::string& name, text_position position) {
    const auto refuse = [&](std::string_view cause) {
      throw program_error(
          detail::located(file_, position, detail::join({detail::quote(name), cause})));
    };
    if (!is_plain_file_name(name)) refuse(no_file_name);
    if (!names_.insert(name).second) refuse(" names two results, and one file cannot hold both");
    std::filesystem::path path = folder_ / (name + ".npy");
    std::error_code ignored;
    if (is_symlink(path, ignored))
      detail::fail({path.string(), ": is a link, which could lead outside the folder"});
    if (is_directory(path, ignored))
      detail::fail({path.string(), ": cannot write: it is a folder"});
    taken_.claim(path);
    return path;
  }

 private:
  std::string file_;
  std::filesystem::path folder_;
  file_set taken_;
  std::set<std::string> names_;
};

}  // namespace

void require_deliverable(const detail::packed_program& ops, std::optional<role> owner,
                         const std::filesystem::path& folder,
                         const std::vector<std::string>& files_read) {
  std::filesystem::path present = absolute(folder);
  while (!exists(present) && present.has_relative_path()) present = present.parent_path();
  if (!is_directory(present) || access(present.c_str(), W_OK | X_OK) != 0)
    detail::fail({folder.string(), ": this is no folder that can be written"});
  result_files files(ops.file(), folder, files_read);
  for (detail::op_number at = 0; at != ops.size(); ++at) {
    const detail::op_view step = ops[at];
    if (owner && step.placement.get<HostPlacement>().owner() != *owner) continue;
    std::optional<std::string> name;
    if (const auto* const result = step.op.get_if<Output>();
        result != nullptr && step.kind.output != type_of<HostUnit>)
      name = result->tag.value_or(ops.name_of(at));
    if (step.op.type() == type_of<Save>) name = constant_text(ops, step.inputs[0]);
    if (name) files.path_for(*name, ops.position_of(at));
  }
}

input_names::input_names(const detail::packed_program& ops, std::optional<role> owner) {
  const auto add = [&](const auto* input) {
    if (input == nullptr) return;
    whole_.insert(input->arg_name);
    stems_.insert(input->arg_name.substr(0, input->arg_name.find('/')));
  };
  for (detail::op_number at = 0; at != ops.size(); ++at) {
    const detail::op_view step = ops[at];
    if (owner && step.placement.get<HostPlacement>().owner() != *owner) continue;
    add(step.op.get_if<Input>());
    add(step.op.get_if<InputTensor>());
    add(step.op.get_if<InputShares>());
    if (!detail::is_one_of<Load, LoadTensor>(step)) continue;
    const std::optional<std::string> key = constant_text(ops, step.inputs[0]);
    if (key) whole_.insert(*key);
    has_any_ = has_any_ || !key;
  }
}

bool input_names::has(const std::string& name) const {
  const std::size_t slash = name.find('/');
  return has_any_ || whole_.contains(name) ||
         (slash != name.npos && stems_.contains(name.substr(0, slash)));
}

void require_read(const detail::packed_program& ops,
                  const std::map<std::string, std::string>& inputs) {
  if (inputs.empty()) return;
  const input_names read(ops, std::nullopt);
  for (const auto& [name, path] : inputs) {
    if (!read.has(name))
      detail::fail({ops.file(), ": no Input or Load reads the input ", detail::quote(name)});
  }
}

void deliver_results(const std::string& file, std::span<const program_result> results,
                     const std::optional<std::string>& folder,
                     const std::vector<std::string>& files_read) {
  if (folder) {
    result_files files(file, *folder, files_read);
    std::vector<output_file> outputs;
    for (const program_result& result : results) {
      const auto add = [&](const auto& x) {
        outputs.push_back({files.path_for(result.name, result.position), npy_bytes(x), true});
      };
      with_value(result.value, add, std::type_identity<plain_types>{});
    }
    std::error_code problem;
    std::filesystem::create_directories(*folder, problem);
    if (problem) detail::fail({*folder, ": cannot make the folder: ", problem.message()});
    // Of two runs into one folder, the later then replaces all that they have in common.
    const std::unique_ptr<DIR, int (*)(DIR*)> held(opendir(folder->c_str()), closedir);
    if (held) flock(dirfd(held.get()), LOCK_EX);
    detail::write_files(outputs);
  } else {
    print(describe_results(results));
  }
}

}  // namespace kerntab::cli
