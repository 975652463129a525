#include "shared/platform/processes.hpp"

#include "shared/platform/windows/win32.hpp"

#include <algorithm>
#include <array>

#include "shared/protocol/keys.hpp"

namespace snake {
namespace {

constexpr DWORD pipe_bytes = 65'536;
constexpr UINT killed_status = 0xDEAD;

// As the C runtime splits a command line: backslashes count double before a quote, and only there.
std::string quoted_word(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        if (letter == '"') quoted.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        quoted += letter;
    }
    return quoted.append(backslashes, '\\') + '"';
}

// All in it are killed when its handle closes, even if we are killed ourselves.
Descriptor make_job(const std::string& failure) {
    Descriptor job{number_of(::CreateJobObjectW(nullptr, nullptr)), failure};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    ::SetInformationJobObject(handle_of(job), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

Descriptor errors_for_child(const std::string& failure) {
    HANDLE self = ::GetCurrentProcess();
    HANDLE copy = nullptr;
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    if (!::DuplicateHandle(self, ::GetStdHandle(STD_ERROR_HANDLE), self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS))
        copy = ::CreateFileW(L"NUL", GENERIC_WRITE, FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, nullptr);
    return {number_of(copy), failure};
}

// It inherits its three streams alone, or it would hold our sockets and its rivals' pipes open. In a group of its own,
// it does not hear our Ctrl-C.
Descriptor start_in(const Descriptor& job, std::wstring command, std::array<HANDLE, 3> streams,
                    const std::string& failure) {
    SIZE_T size = 0;
    ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    Bytes space(size);
    const STARTUPINFOW plain{.cb = sizeof(STARTUPINFOEXW),
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams[0],
                             .hStdOutput = streams[1],
                             .hStdError = streams[2]};
    STARTUPINFOEXW start{plain, reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(space.data())};
    ::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&::DeleteProcThreadAttributeList)> owner{
        start.lpAttributeList, &::DeleteProcThreadAttributeList};
    ::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr);
    PROCESS_INFORMATION child{};
    if (!::CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE,
                          EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP, nullptr, nullptr,
                          &start.StartupInfo, &child)) {
        throw std::system_error{last_system_error(), failure};
    }
    ::AssignProcessToJobObject(handle_of(job), child.hProcess);
    ::ResumeThread(child.hThread);
    ::CloseHandle(child.hThread);
    return {number_of(child.hProcess), failure};
}

}  // namespace

// Our end of a pipe, with at most one read or write under way. It is a named pipe, since no other can be awaited with a
// time limit.
class PipeEnd {
public:
    PipeEnd(DWORD direction, const std::string& failure)
        : name_{LR"(\\.\pipe\glitch-snake-)" + std::to_wstring(random_number())},
          pipe_{number_of(::CreateNamedPipeW(name_.c_str(),
                                             direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                             PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr)),
                failure},
          event_{number_of(::CreateEventW(nullptr, TRUE, FALSE, nullptr)), failure} {}
    PipeEnd(const PipeEnd&) = delete;
    PipeEnd& operator=(const PipeEnd&) = delete;

    ~PipeEnd() {
        if (!busy_) return;
        DWORD size = 0;
        ::CancelIoEx(handle_of(pipe_), &transfer_);
        ::GetOverlappedResult(handle_of(pipe_), &transfer_, &size, TRUE);
    }

    [[nodiscard]] Descriptor open_other_end(DWORD access, const std::string& failure) const {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        return {number_of(::CreateFileW(name_.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr)), failure};
    }

    // These do nothing while a transfer is under way. False if the other end has closed.
    bool begin_read() {
        return busy_ || begun(::ReadFile(handle_of(pipe_), block_.data(), pipe_bytes, nullptr, next()));
    }
    bool begin_write(const std::string& text) {
        if (busy_) return true;
        const auto size = static_cast<DWORD>(text.copy(block_.data(), block_.size()));
        return begun(::WriteFile(handle_of(pipe_), block_.data(), size, nullptr, next()));
    }

    // The bytes of a transfer that has ended, and none while it goes on. A failure shows when the next one begins.
    std::string_view finish() {
        DWORD size = 0;
        if (!busy_) return {};
        if (!::GetOverlappedResult(handle_of(pipe_), &transfer_, &size, FALSE) &&
            ::GetLastError() == ERROR_IO_INCOMPLETE)
            return {};
        busy_ = false;
        return {block_.data(), size};
    }

    [[nodiscard]] HANDLE event() const { return handle_of(event_); }

private:
    OVERLAPPED* next() { return &(transfer_ = {.hEvent = event()}); }
    bool begun(BOOL done) { return busy_ = done || ::GetLastError() == ERROR_IO_PENDING; }

    std::wstring name_;
    Descriptor pipe_;
    Descriptor event_;
    OVERLAPPED transfer_{};
    std::array<char, pipe_bytes> block_{};
    bool busy_ = false;
};

struct ChildProcess::Parts {
    Parts(const std::wstring& command, const std::string& failure)
        : input{std::in_place, PIPE_ACCESS_OUTBOUND, failure},
          output{PIPE_ACCESS_INBOUND, failure},
          job{make_job(failure)},
          process{start_in(job, command,
                           {handle_of(input->open_other_end(GENERIC_READ | FILE_WRITE_ATTRIBUTES, failure)),
                            handle_of(output.open_other_end(GENERIC_WRITE | FILE_READ_ATTRIBUTES, failure)),
                            handle_of(errors_for_child(failure))},
                           failure)} {}

    std::optional<PipeEnd> input;
    PipeEnd output;
    Descriptor job;
    Descriptor process;
};

ChildProcess::ChildProcess(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) command += (command.empty() ? "" : " ") + quoted_word(word);
    parts_ = std::make_unique<Parts>(to_wide(command), "cannot start " + words.at(0));
}

ChildProcess::~ChildProcess() {
    if (parts_) end();
}

bool ChildProcess::exchange(std::string& unsent, std::string& received, Time until) {
    if (parts_->input && !unsent.empty() && !parts_->input->begin_write(unsent)) close_input();
    if (!parts_->input) unsent.clear();
    if (!parts_->output.begin_read()) return false;
    const std::array<HANDLE, 2> events{parts_->output.event(), unsent.empty() ? nullptr : parts_->input->event()};
    const auto wait = std::chrono::ceil<std::chrono::milliseconds>(std::max(Duration{0}, until - Time::clock::now()));
    ::WaitForMultipleObjects(unsent.empty() ? 1 : 2, events.data(), FALSE, static_cast<DWORD>(wait.count()));
    if (parts_->input) unsent.erase(0, parts_->input->finish().size());
    received += parts_->output.finish();
    return true;
}

void ChildProcess::close_input() { parts_->input.reset(); }

// A process that exits closes its pipes a moment before it has a status.
std::string ChildProcess::end() {
    constexpr DWORD moment_ms = 50;
    const std::unique_ptr<Parts> parts = std::move(parts_);
    ::WaitForSingleObject(handle_of(parts->process), moment_ms);
    ::TerminateJobObject(handle_of(parts->job), killed_status);
    ::TerminateProcess(handle_of(parts->process), killed_status);  // in case it could not be put in the job
    ::WaitForSingleObject(handle_of(parts->process), INFINITE);
    DWORD status = 0;
    ::GetExitCodeProcess(handle_of(parts->process), &status);
    return status == killed_status ? "closed its output or was killed" : "exited with status " + std::to_string(status);
}

}  // namespace snake
