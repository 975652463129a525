#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int count, char** words) {
    doctest::Context context{count, words};
    // In CI a test runs even if what it needs is missing, and so fails.
    if (const char* ci = std::getenv("CI"); ci != nullptr && *ci != '\0') context.setOption("no-skip", true);
    return context.run();
}
