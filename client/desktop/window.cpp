#include "client/desktop/window.hpp"

#include <fontconfig/fontconfig.h>

#include <SFML/Graphics.hpp>
#include <clocale>
#include <cmath>

#include "client/desktop/display.hpp"
#include "client/desktop/events.hpp"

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

std::string unifont_file() {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted{
        FcNameParse(reinterpret_cast<const FcChar8*>("Unifont")), FcPatternDestroy};
    const std::unique_ptr<FcObjectSet, void (*)(FcObjectSet*)> asked{FcObjectSetBuild(FC_FILE, nullptr),
                                                                     FcObjectSetDestroy};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> found{FcFontList(nullptr, wanted.get(), asked.get()),
                                                                 FcFontSetDestroy};
    FcChar8* file = nullptr;
    if (!found || found->nfont == 0 || FcPatternGetString(found->fonts[0], FC_FILE, 0, &file) != FcResultMatch) {
        throw std::runtime_error{"The font GNU Unifont is not installed. Its Debian package is fonts-unifont."};
    }
    return reinterpret_cast<const char*>(file);
}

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

struct Window::Parts {
    void open(bool full);
    void set_icon(const Palette& palette);
    void draw_board(const Picture& picture);
    void draw_marks(const Picture& picture);

    sf::RenderWindow window;
    std::string font_file = unifont_file();
    sf::Font font;
    sf::Shader shader;
    sf::Texture dots;
    std::vector<sf::Vertex> vertices;
    EventTranslator translator;
    sf::Vector2u windowed_size;
    bool full_screen = false;
    const Palette* icon_palette = nullptr;
};

void Window::Parts::open(bool full) {
    full_screen = full;
    icon_palette = nullptr;
    translator = {};
    std::streambuf* errors = sf::err().rdbuf(nullptr);  // the lack of vsync is no news: the main loop keeps time
    window.create(full ? sf::VideoMode::getDesktopMode() : sf::VideoMode{windowed_size.x, windowed_size.y},
                  "Glitch Snake", full ? sf::Style::Fullscreen : sf::Style::Default);
    if (!full) {  // SFML 2.5 takes the screen's width for its height when it centres a window
        const sf::VideoMode screen = sf::VideoMode::getDesktopMode();
        const sf::Vector2i spare =
            sf::Vector2i{sf::Vector2u{screen.width, screen.height}} - sf::Vector2i{windowed_size};
        window.setPosition({std::max(0, spare.x / 2), std::max(0, spare.y / 2)});
    }
    window.setVerticalSyncEnabled(true);
    sf::err().rdbuf(errors);
}

void Window::Parts::set_icon(const Palette& palette) {
    constexpr int side = 64;
    constexpr int pitch = 16;
    Dots icon;
    icon.reset({side, side}, palette.paper);
    food_sprite.for_each_dot([&](Point dot) {
        const Point corner = (dot * pitch) + Point{1 + (pitch / 2), 1 + (pitch / 2)};
        for (int y = 0; y < pitch - 2; ++y) {
            for (int x = 0; x < pitch - 2; ++x) icon.at(corner + Point{x, y}) = palette.food;
        }
    });
    window.setIcon(side, side, reinterpret_cast<const sf::Uint8*>(icon.colours().data()));
    icon_palette = &palette;
}

void Window::Parts::draw_board(const Picture& picture) {
    const DotLayer& layer = picture.board;
    if (layer.area.width <= 0 || layer.area.height <= 0) return;
    const sf::Vector2u size{sf::Vector2i{layer.dots.size().x, layer.dots.size().y}};
    if (dots.getSize() != size && !dots.create(size.x, size.y))
        throw std::runtime_error{"The board is too large to draw."};
    dots.update(reinterpret_cast<const sf::Uint8*>(layer.dots.colours().data()));

    const auto pitch = static_cast<float>(layer.pitch);
    const sf::FloatRect pixels = sfml_rect({layer.scroll.x, layer.scroll.y, layer.area.width, layer.area.height});
    vertices.clear();
    add_quad(vertices, sfml_rect(layer.area),
             {pixels.left / pitch, pixels.top / pitch, pixels.width / pitch, pixels.height / pitch}, sf::Color::White);
    shader.setUniform("size", sf::Vector2f{size});
    shader.setUniform("lit_share", 1 - (static_cast<float>(gap_of(*picture.palette, layer.pitch)) / pitch));
    const float gap_strength = layer.pitch > 4 ? 1 : pitch * pitch / 25;  // full gaps would wash small dots out
    shader.setUniform("paper", sf::Glsl::Vec4{sfml_colour(faded(picture.palette->paper, gap_strength))});
    window.draw(vertices.data(), vertices.size(), sf::Triangles,
                {sf::BlendNone, sf::Transform::Identity, &dots, &shader});
}

void Window::Parts::draw_marks(const Picture& picture) {
    constexpr float ascent = 14 * oversampling;
    const sf::FloatRect white{1, 1, 0, 0};  // SFML keeps a white corner in a font's texture, for underlines
    vertices.clear();
    for (const Mark& mark : picture.marks) {
        const sf::FloatRect box = sfml_rect(mark.area);
        if (mark.glyph == 0) {
            add_quad(vertices, box, white, sfml_colour(mark.colour));
            continue;
        }
        const sf::Glyph& glyph = font.getGlyph(mark.glyph, glyph_size, false);
        const sf::FloatRect texture{glyph.textureRect};
        const float scale = box.height / glyph_size;
        add_quad(vertices,
                 {box.left + (std::floor(glyph.bounds.left) * scale),
                  box.top + ((ascent + std::floor(glyph.bounds.top)) * scale), texture.width * scale,
                  texture.height * scale},
                 texture, sfml_colour(mark.colour));
    }
    // SFML 2.5 has no other way to keep enlarged glyphs sharp.
    auto& glyphs = const_cast<sf::Texture&>(font.getTexture(glyph_size));
    glyphs.setSmooth(false);
    window.draw(vertices.data(), vertices.size(), sf::Triangles, &glyphs);

    // SFML keeps every glyph that it has ever drawn, and chat may bring any number.
    constexpr unsigned largest_atlas = 4096;
    if (glyphs.getSize().x >= largest_atlas) font.loadFromFile(font_file);
}

Window::Window(Point size, bool full_screen) {
    static_cast<void>(std::setlocale(LC_CTYPE, ""));  // for dead keys and the compose key
    require_display();
    parts_ = std::make_unique<Parts>();
    const std::string& font = parts_->font_file;
    if (!parts_->font.loadFromFile(font)) throw std::runtime_error{"The font " + font + " cannot be read."};
    const sf::VideoMode screen = sf::VideoMode::getDesktopMode();
    parts_->windowed_size = {std::min(static_cast<unsigned>(size.x), screen.width),
                             std::min(static_cast<unsigned>(size.y), screen.height)};
    parts_->open(full_screen);
    if (!parts_->shader.loadFromMemory(dot_shader, sf::Shader::Fragment))
        throw std::runtime_error{"The game needs OpenGL 2."};
    parts_->shader.setUniform("dots", sf::Shader::CurrentTexture);
}

Window::~Window() = default;

std::vector<UserInput> Window::poll() {
    std::vector<UserInput> inputs;
    for (sf::Event event{}; parts_->window.pollEvent(event);) parts_->translator.translate(event, inputs);
    const auto into_picture = [this](Point& at) {
        const sf::Vector2i mapped{parts_->window.mapPixelToCoords({at.x, at.y})};
        at = {mapped.x, mapped.y};
    };
    for (UserInput& input : inputs) {
        if (auto* move = std::get_if<PointerMove>(&input)) into_picture(move->at);
        if (auto* click = std::get_if<Click>(&input)) into_picture(click->at);
    }
    return inputs;
}

void Window::show(const Picture& picture) {
    if (picture.palette != parts_->icon_palette) parts_->set_icon(*picture.palette);
    parts_->window.setView(sf::View{sfml_rect({0, 0, picture.size.x, picture.size.y})});
    parts_->window.clear(sfml_colour(picture.palette->paper));
    parts_->draw_board(picture);
    parts_->draw_marks(picture);
    parts_->window.display();
}

void Window::set_full_screen(bool full_screen) {
    // The new window would take a key that is still held for a fresh press, and switch back.
    if (full_screen == parts_->full_screen || parts_->translator.last_key_held()) return;
    if (full_screen) parts_->windowed_size = parts_->window.getSize();
    parts_->open(full_screen);
}

// The layout needs some room. A smaller window shows the same picture, shrunk.
Point Window::size() const {
    const sf::Vector2i size{parts_->window.getSize()};
    return {std::max(size.x, smallest_window.x), std::max(size.y, smallest_window.y)};
}

GlyphWidth Window::glyph_width() const {
    return [font = &parts_->font](char32_t glyph) {
        return static_cast<int>(std::lround(font->getGlyph(glyph, glyph_size, false).advance / oversampling));
    };
}

}  // namespace snake::view
