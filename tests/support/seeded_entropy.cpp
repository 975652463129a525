// Keys, tokens and party codes come from libsodium's random source. In a test program that links this file, that source
// is a fixed stream which begins anew for each test, so a test plays the same game in every run.
#include <doctest/doctest.h>
#include <sodium.h>

#include <algorithm>
#include <mutex>
#include <random>

namespace {

std::mutex stream_lock;
std::mt19937 stream;  // NOLINT(bugprone-random-generator-seed): it is meant to be predictable

std::uint32_t next_number() {
    const std::scoped_lock held{stream_lock};
    return static_cast<std::uint32_t>(stream());
}

randombytes_implementation seeded_source{
    .implementation_name = [] { return "seeded"; },
    .random = next_number,
    .buf = [](void* bytes,
              std::size_t size) { std::generate_n(static_cast<std::uint8_t*>(bytes), size, next_number); }};

struct Reseeder final : doctest::IReporter {
    explicit Reseeder(const doctest::ContextOptions& /*options*/) { randombytes_set_implementation(&seeded_source); }

    void test_case_start(const doctest::TestCaseData& /*test*/) override {
        const std::scoped_lock held{stream_lock};
        stream = {};  // NOLINT(bugprone-random-generator-seed)
    }

    void report_query(const doctest::QueryData& /*query*/) override {}
    void test_run_start() override {}
    void test_run_end(const doctest::TestRunStats& /*stats*/) override {}
    void test_case_reenter(const doctest::TestCaseData& /*test*/) override {}
    void test_case_end(const doctest::CurrentTestCaseStats& /*stats*/) override {}
    void test_case_exception(const doctest::TestCaseException& /*error*/) override {}
    void subcase_start(const doctest::SubcaseSignature& /*subcase*/) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData& /*assertion*/) override {}
    void log_message(const doctest::MessageData& /*message*/) override {}
    void test_case_skipped(const doctest::TestCaseData& /*test*/) override {}
};

}  // namespace

DOCTEST_REGISTER_LISTENER("seeded entropy", 1, Reseeder);
