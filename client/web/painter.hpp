// Hands pictures to page/layers.js, as far as they have changed.
#pragma once

#include <emscripten/val.h>

#include <map>

#include "client/view/paint/picture.hpp"

namespace snake::web {

class Painter {
public:
    explicit Painter(emscripten::val layers) : layers_{std::move(layers)} {}

    int text_width(std::string_view text);
    void show(const view::Picture& picture, const view::Picture& before);

private:
    void show_marks(const std::vector<view::Mark>& marks);

    emscripten::val layers_;
    std::map<std::string, int, std::less<>> widths_;  // a layout measures the same lines in every frame
    std::vector<std::int32_t> numbers_;
};

}  // namespace snake::web
