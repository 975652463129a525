#include "client/desktop/renderer.hpp"

#include <cmath>

#include "client/desktop/bidi.hpp"
#include "client/desktop/native.hpp"
#include "shared/platform/files.hpp"

namespace snake::view {
namespace {

// The texture has a pixel for each dot. This leaves the gaps between them.
constexpr const char* dot_shader = R"(
uniform sampler2D dots;
uniform vec2 size;
uniform float lit_share;
uniform vec4 paper;

void main() {
    vec2 within = fract(gl_TexCoord[0].xy * size);
    float gap = step(lit_share, max(within.x, within.y)) * paper.a;
    gl_FragColor = vec4(mix(texture2D(dots, gl_TexCoord[0].xy).rgb, paper.rgb, gap), 1.0);
})";

// SFML always hints a font, which blurs Unifont's pixels. Rendered this many times too large and sampled at the middle
// of each pixel, they come out sharp.
constexpr int oversampling = 4;
constexpr unsigned glyph_size = glyph_height * oversampling;

int advance_of(const sf::Glyph& glyph) { return static_cast<int>(std::lround(glyph.advance / oversampling)); }

sf::Color sfml_colour(Colour colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }
sf::FloatRect sfml_rect(Rect box) { return sf::FloatRect{sf::IntRect{box.x, box.y, box.width, box.height}}; }

void add_quad(std::vector<sf::Vertex>& vertices, sf::FloatRect box, sf::FloatRect texture, sf::Color colour) {
    for (const sf::Vector2f corner : std::array<sf::Vector2f, 6>{{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}}) {
        vertices.emplace_back(
            sf::Vector2f{box.left + (corner.x * box.width), box.top + (corner.y * box.height)}, colour,
            sf::Vector2f{texture.left + (corner.x * texture.width), texture.top + (corner.y * texture.height)});
    }
}

}  // namespace

Renderer::Renderer() {
    constexpr std::size_t max_font_bytes = std::size_t{64} << 20U;
    auto face = faces_.begin();
    for (const std::filesystem::path& path : unifont_files()) {
        face->file = read_file(path, max_font_bytes);
        if (!face++->load()) throw std::runtime_error{"The font " + path.string() + " cannot be read."};
    }
    if (!shader_.loadFromMemory(dot_shader, sf::Shader::Fragment)) throw std::runtime_error{"The game needs OpenGL 2."};
    shader_.setUniform("dots", sf::Shader::CurrentTexture);
}

const Renderer::Line& Renderer::line_of(std::string_view text) {
    const auto [entry, added] = lines_.try_emplace(std::string{text});
    Line& line = entry->second;
    if (!added) return line;
    line.glyphs = visual_order(text);
    for (const char32_t glyph : line.glyphs)
        line.width += advance_of(face_of(glyph).font.getGlyph(glyph, glyph_size, false));
    return line;
}

void Renderer::draw(sf::RenderTarget& target, const Picture& picture) {
    const sf::FloatRect white{1, 1, 0, 0};  // SFML keeps a white corner in a font's texture, for underlines
    target.setView(sf::View{sfml_rect({0, 0, picture.size.x, picture.size.y})});
    target.clear(sfml_colour(picture.palette->paper));
    draw_board(target, picture);
    for (const Mark& mark : picture.marks) {
        if (mark.text.empty()) {
            add_quad(vertices_, sfml_rect(mark.area), white, sfml_colour(mark.colour));
        } else {
            add_text(target, mark);
        }
    }
    flush(target);

    // SFML keeps every glyph that it has ever drawn, and chat may bring any number of glyphs and of lines.
    constexpr unsigned largest_atlas = 4096;
    constexpr std::size_t most_lines = 4096;
    for (Face& face : faces_) {
        if (face.font.getTexture(glyph_size).getSize().x >= largest_atlas) face.load();
    }
    if (lines_.size() > most_lines) lines_.clear();
}

void Renderer::draw_board(sf::RenderTarget& target, const Picture& picture) {
    const DotLayer& layer = picture.board;
    if (layer.area.width <= 0 || layer.area.height <= 0) return;
    const sf::Vector2u size{sf::Vector2i{layer.dots.size().x, layer.dots.size().y}};
    if (dots_.getSize() != size && !dots_.create(size.x, size.y))
        throw std::runtime_error{"The board is too large to draw."};
    dots_.update(reinterpret_cast<const sf::Uint8*>(layer.dots.colours().data()));

    const auto pitch = static_cast<float>(layer.pitch);
    const sf::FloatRect pixels = sfml_rect({layer.scroll.x, layer.scroll.y, layer.area.width, layer.area.height});
    add_quad(vertices_, sfml_rect(layer.area),
             {pixels.left / pitch, pixels.top / pitch, pixels.width / pitch, pixels.height / pitch}, sf::Color::White);
    shader_.setUniform("size", sf::Vector2f{size});
    shader_.setUniform("lit_share", 1 - (static_cast<float>(gap_of(*picture.palette, layer.pitch)) / pitch));
    shader_.setUniform("paper", sf::Glsl::Vec4{sfml_colour(faded(picture.palette->paper, gap_opacity(layer.pitch)))});
    target.draw(vertices_.data(), vertices_.size(), sf::Triangles,
                {sf::BlendNone, sf::Transform::Identity, &dots_, &shader_});
    vertices_.clear();
}

void Renderer::add_text(sf::RenderTarget& target, const Mark& mark) {
    constexpr float ascent = 14 * oversampling;
    sf::FloatRect pen = sfml_rect(mark.area);
    const Line& line = line_of(mark.text);
    const float scale = pen.height / glyph_size;
    const float across = std::min(scale, pen.width / static_cast<float>(std::max(1, line.width * oversampling)));
    for (const char32_t code : line.glyphs) {
        if (&face_of(code) != batch_face_) flush(target);
        batch_face_ = &face_of(code);
        const sf::Glyph& glyph = batch_face_->font.getGlyph(code, glyph_size, false);
        const sf::FloatRect texture{glyph.textureRect};
        sf::FloatRect box{pen.left + (std::floor(glyph.bounds.left) * across),
                          pen.top + ((ascent + std::floor(glyph.bounds.top)) * scale), texture.width * across,
                          texture.height * scale};
        add_quad(vertices_, box, texture, sfml_colour(mark.colour));
        box.left += 1 - (across * oversampling);  // a stroke that is condensed to under a pixel could be missed
        if (across * oversampling < 1) add_quad(vertices_, box, texture, sfml_colour(mark.colour));
        pen.left += static_cast<float>(advance_of(glyph) * oversampling) * across;
    }
}

void Renderer::flush(sf::RenderTarget& target) {
    // SFML 2.5 has no other way to keep enlarged glyphs sharp.
    auto& glyphs = const_cast<sf::Texture&>(batch_face_->font.getTexture(glyph_size));
    glyphs.setSmooth(false);
    target.draw(vertices_.data(), vertices_.size(), sf::Triangles, &glyphs);
    vertices_.clear();
}

}  // namespace snake::view
