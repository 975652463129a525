// Owns a file descriptor.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

namespace snake {

class Descriptor {
public:
    // Takes what a call such as `open` returned. If that failed, throws std::system_error with `failure` and the cause.
    Descriptor(int number, const std::string& failure) : number_{number} {
        if (number < 0) throw std::system_error{errno, std::generic_category(), failure};
    }
    Descriptor(Descriptor&& other) noexcept : number_{other.release()} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }

    [[nodiscard]] int number() const { return number_; }

    // The caller closes it from now on.
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

}  // namespace snake
