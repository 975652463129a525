// What the files for Windows share. Text is UTF-8 everywhere but in a call to the system.
#pragma once

#include <winsock2.h>  // before windows.h, as it demands

#include <windows.h>

#include <filesystem>

#include "shared/platform/descriptor.hpp"

namespace snake {

inline HANDLE handle_of(const Descriptor& descriptor) { return LongToHandle(descriptor.number()); }
inline int number_of(HANDLE handle) { return handle == nullptr ? -1 : HandleToLong(handle); }

inline std::wstring to_wide(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(static_cast<std::size_t>(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
    return wide;
}

inline std::string to_utf8(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(
        static_cast<std::size_t>(::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                                       text.data(), static_cast<int>(text.size()), nullptr, nullptr)));
    return text;
}

}  // namespace snake
