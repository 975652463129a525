// Keeps port 7400 mapped, on a lease short enough for a test to see it renewed, until its input ends.
// Only upnp.sh runs it, inside its closed namespaces.
#include <iostream>
#include <limits>

#include "shared/platform/port_mapper.hpp"

int main() {
    snake::PortMapper mapper{{.server = {snake::any_ip, 7400}, .lease = std::chrono::seconds{8}}};
    mapper.set_open(true);
    std::cin.ignore(std::numeric_limits<std::streamsize>::max());
}
