#include "shared/platform/key_file.hpp"

#include <system_error>

#include "shared/platform/files.hpp"

namespace snake {

KeyPair load_or_create_identity(const std::filesystem::path& file) {
    constexpr std::size_t max_file_bytes = 4096;
    write_file_once(file, to_hex(random_bytes<SecretKey>()) + "\n");
    SecretKey secret{};
    if (!from_hex(read_file(file, max_file_bytes), secret)) {
        throw std::runtime_error{file.string() + " is damaged: it should hold 64 hex digits. Restore it, or move it " +
                                 "away to get a new identity."};
    }
    return KeyPair::from_secret(secret);
}

}  // namespace snake
