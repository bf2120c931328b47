"""A built-in op uses nothing that a user's op can't."""

import re
import unittest

from support.harness import COMPILE, ROOT, Case

# These only put a message together, where a user throws kerntab::error with a string.
BORROWED = """#include <kerntab/core.hpp>
namespace kerntab::outside {
namespace mp = boost::mp11;
using detail::fail, detail::join, detail::quote;
}
"""
USER = """#include <kerntab/additive.hpp>
#include <kerntab/math.hpp>
static_assert(kerntab::verify<kerntab::eager_session<kerntab::builtin_with_additive>>());
"""
INCLUDE = ROOT / "include"


class PublicParts(Case):
    def test_the_ops_compile_outside_the_detail_namespace(self):
        headers = [*INCLUDE.glob("kerntab/ops/*.hpp"), *INCLUDE.glob("kerntab/math/protocol/*.hpp"), INCLUDE / "kerntab/math/basic_ops.hpp"]
        for header in headers:
            text = header.read_text()
            self.assertEqual(re.findall(r"<kerntab/(?!ops/)\S*detail/.*>", text), [], header)
            self.write(str(header.relative_to(INCLUDE)), re.sub(r"\bdetail\b(?!/)", "outside", text))
        self.command(COMPILE[0], "-I.", *COMPILE[1:], "-fsyntax-only", self.write("user.cpp", BORROWED + USER))


unittest.main()
