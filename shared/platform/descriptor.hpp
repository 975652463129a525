// Owns a file descriptor.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

namespace snake {

class Descriptor {
public:
    // Takes what a call such as `open` returned. If that failed, throws std::system_error with `failure` and the cause.
    Descriptor(int number, const std::string& failure) : number_{number} {
        if (number < 0) throw std::system_error{errno, std::generic_category(), failure};
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { ::close(number_); }

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

}  // namespace snake
