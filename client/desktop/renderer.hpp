// Draws a Picture with SFML: the board as one textured quad, and the marks as batches of triangles.
#pragma once

#include <SFML/Graphics.hpp>
#include <unordered_map>

#include "client/view/paint/picture.hpp"

namespace snake::view {

class Renderer {
public:
    // Throws std::runtime_error without Unifont or OpenGL 2.
    Renderer();

    void draw(sf::RenderTarget& target, const Picture& picture);
    int text_width(std::string_view text) { return line_of(text).width; }

private:
    // Unifont comes as two files: Unicode's first plane, and the rest, where the emoji are.
    struct Face {
        bool load() { return font.loadFromMemory(file.data(), file.size()); }

        std::string file;  // its content, since SFML cannot open every path on Windows
        sf::Font font{};
    };

    struct Line {
        std::u32string glyphs;
        int width = 0;
    };

    Face& face_of(char32_t glyph) { return faces_[glyph > 0xFFFF ? 1 : 0]; }
    const Line& line_of(std::string_view text);
    void draw_board(sf::RenderTarget& target, const Picture& picture);
    void add_text(sf::RenderTarget& target, const Mark& mark);
    void flush(sf::RenderTarget& target);

    std::array<Face, 2> faces_;
    std::unordered_map<std::string, Line> lines_;  // a cache
    sf::Shader shader_;
    sf::Texture dots_;
    std::vector<sf::Vertex> vertices_;
    Face* batch_face_ = faces_.data();  // whose texture `vertices_` use
};

}  // namespace snake::view
