#pragma once

// A tensor that logs each call on it.

#include <kerntab/kerntab.hpp>
#include <kerntab/wrapper.hpp>
#include <memory>
#include <string>
#include <vector>

namespace syft {

using namespace kerntab;

// [hooks]
template <class Child>
struct Hooked {
  Child child;
  std::shared_ptr<std::vector<std::string>> log;

  KERNTAB_WRAPPER(Hooked, (child, log), IndexAxis, Slice, Concat, Add, Share, Reveal);

  template <class Op>
  void before_call(const Op& /*attributes*/, const auto& where) const {
    log->push_back(std::string(type_name<Op>) + " on " + where.describe());
  }

  void after_call(const auto& /*op*/, const auto& /*where*/, const auto& result) const {
    if constexpr (requires { result.child.shape(); })
      log->back() += " gave " + to_string(result.child.shape());
  }
};
// [hooks]

}  // namespace syft
