#include "tests/fuzz/fuzz.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "shared/platform/files.hpp"

namespace {

constexpr std::array<std::uint8_t, 4> piece_marker{0xFE, 'C', 'U', 'T'};

}  // namespace

// Writes the seeds into the folder that SNAKE_FUZZ_SEEDS names.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    const char* folder = std::getenv("SNAKE_FUZZ_SEEDS");
    if (folder == nullptr) return 0;
    int number = 0;
    for (const snake::Pieces& seed : snake::seeds()) {
        std::string input;
        for (const snake::Bytes& piece : seed) {
            input.append(piece.begin(), piece.end()).append(piece_marker.begin(), piece_marker.end());
        }
        snake::write_file_atomically(std::filesystem::path{folder} / ("seed-" + std::to_string(++number)), input);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    snake::Pieces pieces;
    for (snake::ByteView rest{data, size}; !rest.empty();) {
        const auto marker = std::ranges::search(rest, piece_marker);
        pieces.emplace_back(rest.begin(), marker.begin());
        rest = {marker.end(), rest.end()};
    }
    snake::fuzz(pieces);
    return 0;
}
