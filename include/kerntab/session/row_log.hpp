#pragma once

/// A log of the rows that a program runs, from which `kerntab_add_kernels` makes a smaller build.

#include <fstream>
#include <kerntab/session/detail/hooks.hpp>
#include <kerntab/support/detail/message.hpp>
#include <kerntab/table/row_info.hpp>
#include <mutex>
#include <set>
#include <string>

namespace kerntab {

/// A text file with a line for each distinct row. It keeps the lines that it has, so several runs
/// may add to one, and so may several threads.
class row_log {
 public:
  explicit row_log(const std::string& path) : path_(path), file_(path, std::ios::app) {
    if (!file_) detail::fail({"cannot open the row log ", detail::quote(path)});
    std::ifstream earlier(path);
    for (std::string line; std::getline(earlier, line); lines_.insert(line)) {
      if (earlier.eof()) file_ << '\n';  // An editor left the last line open.
    }
  }

  /// Writes at once, so that a program that crashes has lost nothing.
  void add(const row_info& row) {
    const std::lock_guard lock(mutex_);
    const auto [line, is_new] = lines_.insert(to_string(row));
    if (is_new) file_ << *line << std::endl;  // NOLINT(performance-avoid-endl)
    if (!file_) detail::fail({"cannot write the row log ", detail::quote(path_)});
  }

 private:
  std::string path_;
  std::ofstream file_;
  std::set<std::string> lines_;
  std::mutex mutex_;
};

/// A session that adds each row that it runs to `log`, unless that is null. A hook of `Base` runs
/// too.
template <class Base>
struct logs_rows : Base {
  using Base::Base;

  row_log* log = nullptr;

  template <class Call>
  decltype(auto) around_call(Call&& call) {
    if (log != nullptr) log->add(call.info());
    if constexpr (detail::may_have_hook<Base>) {
      return Base::around_call(static_cast<Call&&>(call));
    } else {
      return call();
    }
  }
};

}  // namespace kerntab
