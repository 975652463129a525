// Plays the other parts in the tests of Windows.
//   stand-in echo WORD...    prints each word on a line, then copies its input to its output, and exits with status 3
//   stand-in player          a program for --match and --player, which always answers "up"
//   stand-in close PROGRAM   tells each process of that name that its console has been closed
//   stand-in dragged         succeeds if the game's window is being dragged
#include "shared/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <tlhelp32.h>

#include <bit>
#include <iostream>
#include <span>
#include <vector>

#include "shared/platform/this_program.hpp"

namespace snake {
namespace {

int echo(std::span<const std::string> words) {
    ::_setmode(::_fileno(stdin), _O_BINARY);
    for (const std::string& word : words) std::cout << word << '\n';
    for (std::string line; std::getline(std::cin, line);) std::cout << line << '\n';
    return 3;
}

int play() {
    for (std::string line; std::getline(std::cin, line);) {
        if (line.find(R"("type":"step")") != std::string::npos) std::cout << "up\r\n" << std::flush;
    }
    return 0;
}

// As Windows does it: a new thread in the process calls the handlers, and the process is killed once they return.
int close_console(const std::string& program) {
    const auto call_handlers =
        std::bit_cast<LPTHREAD_START_ROUTINE>(::GetProcAddress(::GetModuleHandleW(L"kernelbase"), "CtrlRoutine"));
    HANDLE processes = ::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32W entry{.dwSize = sizeof entry};
    for (BOOL more = ::Process32FirstW(processes, &entry); more; more = ::Process32NextW(processes, &entry)) {
        if (to_utf8(entry.szExeFile) != program) continue;
        HANDLE process = ::OpenProcess(PROCESS_ALL_ACCESS, FALSE, entry.th32ProcessID);
        HANDLE thread = ::CreateRemoteThread(process, nullptr, 0, call_handlers,
                                             std::bit_cast<void*>(std::uintptr_t{CTRL_CLOSE_EVENT}), 0, nullptr);
        ::WaitForSingleObject(thread, 5000);
        ::TerminateProcess(process, 1);
    }
    return 0;
}

bool dragged() {
    GUITHREADINFO thread{.cbSize = sizeof thread};
    return ::GetGUIThreadInfo(::GetWindowThreadProcessId(::FindWindowW(nullptr, L"Glitch Snake"), nullptr), &thread) &&
           (thread.flags & GUI_INMOVESIZE) != 0;
}

}  // namespace
}  // namespace snake

int main(int count, char** raw) try {
    snake::start_program(count, raw);
    const std::vector<std::string> words{raw + 1, raw + count};
    if (words.at(0) == "echo") return snake::echo(std::span{words}.subspan(1));
    if (words.at(0) == "player") return snake::play();
    if (words.at(0) == "close") return snake::close_console(words.at(1));
    return words.at(0) == "dragged" && snake::dragged() ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
