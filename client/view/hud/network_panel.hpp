// The connection's quality: ping and signal bars while it is bad, and the full statistics on request.
#pragma once

#include "client/netcode/options.hpp"
#include "client/view/paint/canvas.hpp"

namespace snake::view {

class NetworkPanel {
public:
    // The figures change twice a second, so that they can be read.
    void update(const NetworkStats& stats, Duration elapsed);

    void draw_line(Canvas& canvas, Rect line, ConnectionState state) const;

    // Takes its room off the bottom of `column`.
    void draw_figures(Canvas& canvas, Rect& column) const;

private:
    NetworkStats shown_;
    Duration age_{};
    int frames_ = 0;
    double frame_rate_ = 0;
    double up_bytes_per_second_ = 0;
    double down_bytes_per_second_ = 0;
};

}  // namespace snake::view
