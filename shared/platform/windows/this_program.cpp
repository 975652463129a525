#include "shared/platform/this_program.hpp"

#include "shared/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <psapi.h>
#include <shellapi.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <span>
#include <vector>

#include "shared/platform/background.hpp"

namespace snake {
namespace {

std::atomic<void (*)(Signal)> signal_handler{nullptr};

// It runs on a thread of its own. Once the console has closed, the process ends when this returns or after 5 s, so it
// waits for `main` to end instead.
BOOL WINAPI on_console_event(DWORD event) {
    const bool key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    signal_handler.load()(key ? Signal::interrupt : Signal::terminate);
    if (!key) ::Sleep(INFINITE);
    return TRUE;
}

void take_utf8_arguments(int& count, char**& words) {
    static std::vector<std::string> texts;
    static std::vector<char*> pointers;
    wchar_t** wide = ::CommandLineToArgvW(::GetCommandLineW(), &count);
    for (const wchar_t* word : std::span{wide, static_cast<std::size_t>(count)}) texts.push_back(to_utf8(word));
    ::LocalFree(static_cast<void*>(wide));
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    words = pointers.data();
}

void prepare_streams() {
    // The game has no console of its own, but --help should show in the one that it was started from.
    if (::GetStdHandle(STD_OUTPUT_HANDLE) == nullptr && ::AttachConsole(ATTACH_PARENT_PROCESS)) {
        for (std::FILE* stream : {stdout, stderr}) static_cast<void>(std::freopen("CONOUT$", "w", stream));
    }
    for (std::FILE* stream : {stdout, stderr}) ::_setmode(::_fileno(stream), _O_BINARY);

    static const UINT code_page = ::GetConsoleOutputCP();
    ::SetConsoleOutputCP(CP_UTF8);
    static_cast<void>(std::atexit([] { ::SetConsoleOutputCP(code_page); }));
    HANDLE output = ::GetStdHandle(STD_OUTPUT_HANDLE);
    if (DWORD mode = 0; ::GetConsoleMode(output, &mode))
        ::SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);  // for the QR code's colours
}

// Sleeps end on a grid of 15.6 ms unless a program asks for better, and Windows 11 would take that back from a hidden
// window and slow it down.
void ask_for_precise_sleep() {
    constexpr ULONG execution_speed = 1;
    constexpr ULONG timer_resolution = 4;
    ::timeBeginPeriod(1);
    PROCESS_POWER_THROTTLING_STATE never{.Version = 1, .ControlMask = execution_speed | timer_resolution};
    ::SetProcessInformation(::GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

template <class Result>
bool done_within(const std::future<Result>& work, std::chrono::milliseconds time) {
    return work.wait_for(time) == std::future_status::ready;
}

}  // namespace

void start_program(int& count, char**& words) {
    take_utf8_arguments(count, words);
    prepare_streams();
    ask_for_precise_sleep();
}

bool catch_signals(void (*handler)(Signal)) {
    signal_handler = handler;
    ::SetConsoleCtrlHandler(on_console_event, TRUE);
    return false;
}

// A console, a pipe and a file have no common way to say that they are ready, so a thread does the blocking.
std::optional<std::string> read_ready_input() {
    static std::future<std::string> reading;
    const auto read_block = [] {
        std::string block(4096, '\0');
        DWORD size = 0;
        ::ReadFile(::GetStdHandle(STD_INPUT_HANDLE), block.data(), static_cast<DWORD>(block.size()), &size, nullptr);
        return block.substr(0, size);
    };
    if (!reading.valid()) reading = in_background(read_block);
    if (!done_within(reading, {})) return "";
    std::string block = reading.get();
    if (block.empty()) return std::nullopt;
    reading = in_background(read_block);
    return block;
}

std::optional<std::size_t> write_ready_output(std::string_view text) {
    static std::future<std::optional<std::size_t>> writing;
    const bool fresh = !writing.valid();
    if (fresh && text.empty()) return 0;
    if (fresh) {
        writing = in_background([block = std::string{text}] {
            DWORD size = 0;
            const BOOL done = ::WriteFile(::GetStdHandle(STD_OUTPUT_HANDLE), block.data(),
                                          static_cast<DWORD>(block.size()), &size, nullptr);
            return done ? std::optional<std::size_t>{size} : std::nullopt;
        });
    }
    return done_within(writing, std::chrono::milliseconds{fresh ? 2 : 0}) ? writing.get() : 0;
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return ::GetConsoleMode(::GetStdHandle(STD_ERROR_HANDLE), &mode);
}

// The standard library's sleep rounds down to whole milliseconds here.
void sleep_until(Time time) {
    for (Duration left{}; (left = time - Time::clock::now()) > Duration{0};)
        ::Sleep(static_cast<DWORD>(std::chrono::ceil<std::chrono::milliseconds>(left).count()));
}

int usable_cores() {
    DWORD_PTR ours = 0;
    DWORD_PTR all = 0;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &ours, &all);
    return std::max(1, std::popcount(ours));
}

double cpu_seconds_used() {
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    ::GetProcessTimes(::GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return static_cast<double>(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user)) * 100e-9;
}

std::int64_t resident_memory_bytes() {
    PROCESS_MEMORY_COUNTERS memory{};
    ::GetProcessMemoryInfo(::GetCurrentProcess(), &memory, sizeof memory);
    return static_cast<std::int64_t>(memory.WorkingSetSize);
}

}  // namespace snake
