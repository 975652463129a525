// Owns an open file, pipe or socket. A handle of Windows fits in an int too, which its documentation promises.
#pragma once

#include <string>
#include <system_error>
#include <utility>

namespace snake {

// Why this thread's last failed call to the system failed.
std::error_code last_system_error();

void close_descriptor(int number);
void close_socket(int number);

template <void (*close)(int)>
class Owned {
public:
    // Takes what a call such as `open` returned. If that failed, throws std::system_error with `failure` and the cause.
    Owned(int number, const std::string& failure) : number_{number} {
        if (number < 0) throw std::system_error{last_system_error(), failure};
    }
    Owned(Owned&& other) noexcept : number_{other.release()} {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Owned() {
        if (number_ >= 0) close(number_);
    }

    [[nodiscard]] int number() const { return number_; }

    // The caller closes it from now on.
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

// Between our int and a library's type for a socket, which is an int too on Linux.
template <class To, class From>
To socket_cast(From socket) {
    return static_cast<To>(socket);
}

using Descriptor = Owned<close_descriptor>;
using Socket = Owned<close_socket>;

}  // namespace snake
