// Hands pictures to page/display.js, in a few calls a frame.
#pragma once

#include <emscripten/val.h>

#include <map>

#include "client/view/paint/picture.hpp"

namespace snake::web {

class Painter {
public:
    explicit Painter(emscripten::val display) : display_{std::move(display)} {}

    int text_width(std::string_view text);
    void show(const view::Picture& picture);

private:
    void show_board(const view::DotLayer& layer, const view::Palette& palette);

    emscripten::val display_;
    std::map<std::string, int, std::less<>> widths_;  // a layout measures the same lines in every frame
    std::vector<std::int32_t> numbers_;
};

}  // namespace snake::web
