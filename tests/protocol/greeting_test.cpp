// The query, its reply and the refusal of a hello are the same in every version, so that each side can tell the other
// which is older. These are the bytes of the first release. If one fails, mend the change and not the test.
#include <doctest/doctest.h>

#include "shared/protocol/codec.hpp"
#include "shared/protocol/messages.hpp"

namespace snake {

TEST_CASE("the query and its reply never change") {
    CHECK(to_hex(write_query({1, 300}, 16)) == "ffff47534e4b3f01ac02000000000000");
    const ServerInfo info{1, 300, 0xC00C1E, "Den", true, 3, 256, {{"arena", Mode::arena, 3, 16}}};
    const Bytes reply = write_reply(info, full_query_bytes).value();
    CHECK(to_hex(reply) == "ffff47534e4b2101ac029e9880060344656e0103800201056172656e61000310");
    CHECK(read_reply(reply) == info);
}

TEST_CASE("a hello begins with its version, and its refusal never changes") {
    CHECK(encode(Hello{}).front() == protocol_version);
    CHECK(to_hex(encode(HelloReply{HelloRefusal{Reason::version, "No."}})) == "0104034e6f2e");
}

}  // namespace snake
