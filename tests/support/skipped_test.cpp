// For skipping.sh.
#include <doctest/doctest.h>

TEST_CASE("a test that lacks its tool" * doctest::skip()) { FAIL("the tool is missing"); }
