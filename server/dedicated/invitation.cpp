#include "server/dedicated/invitation.hpp"

#include <array>

#include <qrcodegen.hpp>

namespace snake {

std::string invitation_text(const std::string& link) {
    constexpr int quiet_zone = 4;
    constexpr std::array blocks{"█", "▄", "▀", " "};  // the light modules are the ink
    const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::LOW);
    std::string text = "\n";
    for (int y = -quiet_zone; y < code.getSize() + quiet_zone; y += 2) {
        text += "  \x1b[97;40m";
        for (int x = -quiet_zone; x < code.getSize() + quiet_zone; ++x) {
            text += blocks[(code.getModule(x, y) ? 1U : 0U) + (code.getModule(x, y + 1) ? 2U : 0U)];
        }
        text += "\x1b[0m\n";
    }
    return text + "\nSend this link to your friends: " + link + "\n\n";
}

}  // namespace snake
