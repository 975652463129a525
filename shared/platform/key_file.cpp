#include "shared/platform/key_file.hpp"

#include <system_error>

#include "shared/platform/files.hpp"

namespace snake {

KeyPair load_or_create_identity(const std::filesystem::path& file) {
    constexpr std::size_t max_file_bytes = 4096;
    if (!std::filesystem::exists(file)) {
        // Linking never replaces a file, so two programs that start at once end up with the same key.
        const std::filesystem::path draft = file.string() + "." + std::to_string(random_number());
        write_file_atomically(draft, to_hex(random_bytes<SecretKey>()) + "\n");
        std::error_code error;
        std::filesystem::create_hard_link(draft, file, error);
        std::filesystem::remove(draft);
        if (error && error != std::errc::file_exists) throw std::system_error{error, "cannot write " + file.string()};
    }
    SecretKey secret{};
    if (!from_hex(read_file(file, max_file_bytes), secret)) {
        throw std::runtime_error{file.string() + " is damaged: it should hold 64 hex digits. Restore it, or move it " +
                                 "away to get a new identity."};
    }
    return KeyPair::from_secret(secret);
}

}  // namespace snake
