#include "shared/platform/windows/win32.hpp"

#include <sddl.h>
#include <shlobj.h>

#include <array>
#include <memory>

#include "shared/platform/file_calls.hpp"

namespace snake {
namespace {

// Full access for this user, and none that the folder would hand down.
PSECURITY_DESCRIPTOR make_owner_only() {
    HANDLE token = nullptr;
    alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    DWORD size = 0;
    wchar_t* id = nullptr;
    PSECURITY_DESCRIPTOR rights = nullptr;
    if (!::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token) ||
        !::GetTokenInformation(token, TokenUser, user.data(), user.size(), &size) ||
        !::ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &id) ||
        !::ConvertStringSecurityDescriptorToSecurityDescriptorW((L"D:P(A;;FA;;;" + std::wstring{id} + L")").c_str(),
                                                                SDDL_REVISION_1, &rights, nullptr)) {
        throw std::system_error{last_system_error(), "cannot tell which user this is"};
    }
    ::LocalFree(id);
    ::CloseHandle(token);
    return rights;
}

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* path = nullptr;
    const HRESULT result = ::SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &path);
    const std::unique_ptr<wchar_t, decltype(&::CoTaskMemFree)> owner{path, &::CoTaskMemFree};
    if (FAILED(result)) throw std::system_error{result, std::system_category(), "cannot find the user's AppData"};
    return std::filesystem::path{path} / "glitch-snake";
}

OVERLAPPED at_offset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    return place;
}

}  // namespace

std::error_code last_system_error() { return {static_cast<int>(::GetLastError()), std::system_category()}; }
void close_descriptor(int number) { ::CloseHandle(LongToHandle(number)); }

int file_calls::open(const std::filesystem::path& path, LockedFile::Access access, Readers readers) {
    static const auto owner_only = make_owner_only();
    constexpr std::array<DWORD, 3> creation{OPEN_EXISTING, OPEN_ALWAYS, CREATE_NEW};
    SECURITY_ATTRIBUTES security{sizeof security, readers == Readers::owner ? owner_only : nullptr, FALSE};
    return number_of(::CreateFileW(path.c_str(), access == LockedFile::Access::read ? GENERIC_READ : GENERIC_WRITE,
                                   FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &security,
                                   creation[static_cast<std::size_t>(access)], FILE_ATTRIBUTE_NORMAL, nullptr));
}

std::ptrdiff_t file_calls::read(const Descriptor& file, std::span<char> buffer) {
    DWORD size = 0;
    const BOOL done = ::ReadFile(handle_of(file), buffer.data(), static_cast<DWORD>(buffer.size()), &size, nullptr);
    return done || ::GetLastError() == ERROR_BROKEN_PIPE ? std::ptrdiff_t{size} : -1;
}

std::ptrdiff_t file_calls::append(const Descriptor& file, std::span<const std::byte> bytes) {
    OVERLAPPED end = at_offset(UINT64_MAX);
    DWORD size = 0;
    const BOOL done = ::WriteFile(handle_of(file), bytes.data(), static_cast<DWORD>(bytes.size()), &size, &end);
    return done ? std::ptrdiff_t{size} : -1;
}

bool file_calls::make_empty(const Descriptor& file) {
    return ::SetFilePointerEx(handle_of(file), {}, nullptr, FILE_BEGIN) && ::SetEndOfFile(handle_of(file));
}

bool file_calls::flush_to_disk(const Descriptor& file) { return ::FlushFileBuffers(handle_of(file)); }

// A file cannot be replaced while anyone has it open, as a virus scanner does for a moment after each change.
bool file_calls::replace(const std::filesystem::path& from, const std::filesystem::path& to) {
    for (int tries_left = 20; !::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING); --tries_left) {
        if (tries_left == 0) return false;
        ::Sleep(10);
    }
    return true;
}

// Nobody else can read the bytes that are locked, so the lock is on one far past the end.
bool file_calls::lock(const Descriptor& file, bool wait) {
    OVERLAPPED far_off = at_offset(std::uint64_t{1} << 62U);
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
    return ::LockFileEx(handle_of(file), flags, 0, 1, 0, &far_off) || ::GetLastError() != ERROR_LOCK_VIOLATION;
}

std::optional<LockedFile> lock_folder(const std::filesystem::path& folder) {
    return LockedFile::open(folder / "folder.lock", LockedFile::Access::append);
}

std::uint64_t disk_usage(const std::filesystem::path& path) {
    constexpr std::uint64_t cluster_bytes = 4096;  // NTFS's usual
    std::error_code gone;
    const std::uint64_t size = std::filesystem::file_size(path, gone);
    return gone ? 0 : (size + cluster_bytes - 1) / cluster_bytes * cluster_bytes;
}

// An administrator's elevated program is still the same user here.
void give_to_owner_of(const std::filesystem::path& /*folder*/, const std::filesystem::path& /*inner*/) {}

std::size_t raise_open_file_limit() { return std::size_t{1} << 24U; }

std::filesystem::path program_folder() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, L'\0');
    path.resize(::GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
    return std::filesystem::path{path}.parent_path();
}

std::filesystem::path user_config_folder() { return known_folder(FOLDERID_RoamingAppData); }
std::filesystem::path user_data_folder() { return known_folder(FOLDERID_LocalAppData); }

}  // namespace snake
