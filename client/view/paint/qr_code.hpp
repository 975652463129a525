// A link as a QR code, for a phone's camera.
#pragma once

#include "client/view/paint/canvas.hpp"

namespace snake::view {

class QrCode {
public:
    // As large as fits the middle of `box`, with the blank margin that readers need.
    void draw(Canvas& canvas, Rect box, const std::string& link);

private:
    std::string link_;
    std::string art_;  // of a Sprite. Encoding takes milliseconds, so it is done only when the link changes
};

}  // namespace snake::view
