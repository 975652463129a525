#include <iostream>

#include "client/desktop/native.hpp"
#include "shared/platform/files.hpp"
#include "shared/platform/windows/win32.hpp"

namespace snake::view {

std::array<std::filesystem::path, 2> unifont_files() {
    const std::filesystem::path folder = program_folder() / "fonts";
    if (!std::filesystem::exists(folder))
        throw std::runtime_error{"The folder " + folder.string() + " is missing. Unpack the whole of the zip."};
    return {folder / "unifont.otf", folder / "unifont_upper.otf"};
}

std::vector<std::string> system_languages() {
    std::array<wchar_t, 1024> list{};
    ULONG count = 0;
    auto size = static_cast<ULONG>(list.size());
    ::GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, list.data(), &size);
    std::vector<std::string> tags;
    for (const wchar_t* tag = list.data(); *tag != 0; tag += tags.back().size() + 1)
        tags.push_back(std::filesystem::path{tag}.string());
    return tags;
}

void silently(const std::function<void()>& work) { work(); }

void report_failure(const std::string& text) {
    if (::GetFileType(::GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN) {
        ::MessageBoxW(nullptr, to_wide(text).c_str(), L"Glitch Snake", MB_ICONERROR);
    } else {
        std::cerr << "snake-client: " + text + "\n";
    }
}

}  // namespace snake::view
