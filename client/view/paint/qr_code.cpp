#include "client/view/paint/qr_code.hpp"

#include <qrcodegen.hpp>

namespace snake::view {
namespace {

std::string qr_art(const std::string& link) {
    const auto code = qrcodegen::QrCode::encodeText(link.c_str(), qrcodegen::QrCode::Ecc::LOW);
    std::string art;
    for (int y = 0; y < code.getSize(); ++y) {
        if (y > 0) art += ' ';
        for (int x = 0; x < code.getSize(); ++x) art += code.getModule(x, y) ? '#' : '.';
    }
    return art;
}

}  // namespace

void QrCode::draw(Canvas& canvas, Rect box, const std::string& link) {
    canvas.picture().transcript.append(link) += '\n';
    constexpr int margin = 4;
    constexpr std::size_t longest_link = 2900;  // the largest QR code holds little more
    if (link.size() > longest_link) return;
    if (std::exchange(link_, link) != link) art_ = qr_art(link);
    const Sprite code{art_};
    const int side = code.size().x + (2 * margin);
    const int pitch = std::max(1, std::min(box.width, box.height) / side);
    const Rect card = box.centred({side * pitch, side * pitch});
    const auto unturned = canvas.as_drawn(card);
    canvas.fill(card, lcd_palette.light);  // dark on light in either palette, since some readers need that
    code.for_each_dot([&](Point dot) {
        const Point at = card.corner() + ((dot + Point{margin, margin}) * pitch);
        canvas.fill({at.x, at.y, pitch, pitch}, lcd_palette.ink);
    });
}

}  // namespace snake::view
