// Every screen in every language, and in a pseudo-language that is longer than any.
#include <regex>

#include "client/desktop/catalogues.hpp"
#include "shared/game/map.hpp"
#include "shared/platform/files.hpp"
#include "tests/view/tour.hpp"

namespace snake::view {
namespace {

constexpr std::array shipped{"ar", "de", "es", "fr", "ja", "pt-BR", "ru", "zh-Hans"};
constexpr std::string_view accent = "\u0301";

// Every sentence of the template, as its own translation.
Catalogue template_catalogue() { return Catalogue::read(read_file(SNAKE_ENGLISH_MO, std::size_t{1} << 20U)); }

// Doubles letters until it is 40% longer, and puts an accent on each, so that a bare letter was never translated.
std::string stretched(std::string_view english) {
    std::string text;
    int owed = 4;  // in fifths of a letter
    bool in_placeholder = false;
    for (const std::string_view one : split_characters(english)) {
        in_placeholder = one == "{" || (in_placeholder && !text.ends_with('}'));
        if (!in_placeholder) owed += 2;
        if (in_placeholder || one.size() > 1 || std::isalpha(one[0]) == 0) {
            text += one;
            continue;
        }
        for (owed += 5; owed >= 5; owed -= 5) text.append(one).append(accent);
    }
    return text;
}

std::shared_ptr<const Catalogue> pseudo_language() {
    Catalogue catalogue = template_catalogue();
    for (auto& [key, forms] : catalogue.forms) std::ranges::transform(forms, forms.begin(), stretched);
    return std::make_shared<Catalogue>(catalogue);
}

// The first word in bare Latin letters that is no name, link, code or key. The tour's own names are Greek.
std::string untranslated_word(const std::string& transcript) {
    static const std::regex data{
        R"(GLITCH SNAKE|SNAKE|http:\S+(\n\S*[/#=]\S*)*|\b[B-Z]{6}\b|[0-9a-f]{8,}|\bbot\b(\W+\w+)?|WASD|IJKL|Start|Back)"
        "|English|Deutsch|Español|Français|Português|Brasil|(arena|survival|tron|daily|paint|hill)(?=\u2069|\n)"};
    static const std::regex word{"[A-Za-z]{2,}(?!\u0301)"};
    const std::string rest = std::regex_replace(transcript, data, " ");
    std::smatch found;
    return std::regex_search(rest, found, word) ? found.str() : "";
}

// Returns what is wrong, by screen.
std::set<std::string> faults_on_tour(std::shared_ptr<const Catalogue> catalogue, const Surface& surface,
                                     const Surface& television, bool is_pseudo) {
    std::set<std::string> faults;
    const auto look = [&](const std::string& screen, const Gamer& gamer) {
        if (!gamer.cut_text.empty()) faults.insert(screen + " cuts " + gamer.cut_text);
        for (const auto& [box, colour, text] : gamer.picture.marks) {
            const bool inside =
                box.x >= 0 && box.y >= 0 && box.right() <= gamer.picture.size.x && box.bottom() <= gamer.picture.size.y;
            if (!text.empty() && !inside) faults.insert(joined({screen, "spills", text}, " "));
        }
        if (gamer.sees("{")) faults.insert(screen + " leaves a placeholder in " + gamer.picture.transcript);
        if (const std::string word = is_pseudo ? untranslated_word(gamer.picture.transcript) : ""; !word.empty())
            faults.insert(screen + " does not translate " + word);
    };
    const Tour tour{std::move(catalogue), surface, television, look};
    for (const auto part : {&Tour::menus, &Tour::alone, &Tour::refusals, &Tour::party}) (tour.*part)();
    return faults;
}

std::string listed(const std::set<std::string>& faults) { return joined({faults.begin(), faults.end()}, "\n"); }

std::string name_of_language(const std::vector<std::string>& wishes) {
    const auto catalogue = built_in_catalogue(wishes);
    return catalogue ? std::string{catalogue->find("own name|English")} : "English";
}

// While it lives, `tr` speaks that language.
struct Speaking {
    explicit Speaking(std::shared_ptr<const Catalogue> catalogue) { use_catalogue(std::move(catalogue)); }
    Speaking(const Speaking&) = delete;
    Speaking& operator=(const Speaking&) = delete;
    ~Speaking() { use_catalogue(nullptr); }
};

}  // namespace

TEST_CASE("in a language 40% longer, no screen cuts a text or bypasses the catalogue") {
    CHECK(count_characters(stretched("PLAY WITH FRIENDS")) == 24);
    CHECK(untranslated_word(stretched("Round {number}").substr(0, 9) + " of 2") == "of");
    CHECK(listed(faults_on_tour(pseudo_language(), phone_surface(), surface_of({1920, 1080}), true)) == "");
    CHECK(listed(faults_on_tour(pseudo_language(), surface_of({1280, 720}), surface_of({1280, 720}), true)) == "");
}

TEST_CASE("each language fits a phone and a big screen") {
    for (const std::string tag : shipped) {
        CAPTURE(tag);
        REQUIRE(built_in_catalogue({tag}) != nullptr);
        CHECK(listed(faults_on_tour(built_in_catalogue({tag}), surface_of({720, 1280}, 2, true),
                                    surface_of({1920, 1080}), false)) == "");
    }
}

TEST_CASE("text that cannot fit is cut short, and the canvas says so") {
    Picture picture;
    Canvas canvas{picture, surface_of({1280, 720})};
    canvas.text({0, 0, 60, 20}, "Ten letter", {});
    CHECK((picture.marks.back().text == "Ten letter" && picture.marks.back().area.width == 60));
    CHECK(canvas.cut_text().empty());
    canvas.text({0, 0, 30, 20}, "Ten letter", {});
    Rect area{0, 0, 30, 20};
    canvas.paragraph(area, "One line only", {});
    CHECK(canvas.cut_text() == "Ten letter\nOne line only\n");
}

TEST_CASE("every name and notice is in the template") {
    const Catalogue known = template_catalogue();
    const auto check = [&](const std::string& kind, std::string_view name) {
        CHECK_MESSAGE(known.forms.contains(kind + std::string{name}), kind << name);
    };
    const auto check_all = [&](const std::string& kind, const auto& all) {
        for (const auto& one : all) check(kind, name_of(one));
    };
    check_all("mode|", all_modes);
    check_all("pickup|", all_pickup_kinds);
    check_all("colour|", all_colour_wishes);
    check_all("bots|", all_strengths);
    check_all("speed|", all_speeds);
    check_all("guard|", all_guard_levels);
    check_all("theme|", all_themes);
    check_all("glitches|", all_glitch_strengths);
    for (const Mode mode : all_modes) check("", traits_of(mode).goal);
    for (const Map& map : built_in_maps()) check("map|", map.name);
    for (const std::string_view phrase : set_phrases) check("phrase|", phrase);
    for (std::size_t team = 0; team < max_teams; ++team) check("team|", team_name(team));
    for (int code = 0; code <= static_cast<int>(last_of(NoticeCode{})); ++code)
        check("", wording_of(static_cast<NoticeCode>(code)).one);
}

TEST_CASE("the first wish that the game has is its language, from whatever region") {
    CHECK(name_of_language({"auto", "es-MX"}) == "Español");
    CHECK(name_of_language({"auto", "it_IT.UTF-8", "de_AT.UTF-8@euro", "fr"}) == "Deutsch");
    CHECK(name_of_language({"PT_br"}) == "Português (Brasil)");
    CHECK(name_of_language({"zh_CN"}) == "简体中文");
    CHECK(name_of_language({"en-GB", "fr"}) == "English");
    CHECK(name_of_language({"auto", "", "C.UTF-8", "est"}) == "English");
}

TEST_CASE("a count takes the plural form of its language") {
    const auto forms_for = [](const char* tag, std::initializer_list<int> counts) {
        const Catalogue numbered{{{"", {"0", "1", "2", "3", "4", "5"}}}, built_in_catalogue({tag})->plural_rule};
        std::string forms;
        for (const int count : counts) forms += numbered.find("", count);
        return forms;
    };
    CHECK(forms_for("ru", {0, 1, 2, 4, 5, 11, 12, 21, 22, 111}) == "2011222012");
    CHECK(forms_for("ar", {0, 1, 2, 3, 10, 11, 99, 100, 102, 103}) == "0123344553");
    CHECK(forms_for("fr", {0, 1, 2}) == "001");
    CHECK(forms_for("de", {0, 1, 2}) == "101");
    CHECK(forms_for("ja", {0, 1, 2}) == "000");
    const Speaking russian{built_in_catalogue({"ru"})};
    CHECK(trn("{count} point", "{count} points", 22) == "22 очка");
}

TEST_CASE("a sentence that the catalogue lacks is in English, without its context") {
    const Speaking spanish{built_in_catalogue({"es"})};
    CHECK(tr("Not in any {what}", {{"what", "catalogue"}}) == "Not in any catalogue");
    CHECK(trn("{count} egg", "{count} eggs", 2) == "2 eggs");
    CHECK(tr_name("map", "Höhle") == "Höhle");
    CHECK(tr_name("map", "garden") == "jardín");
}

TEST_CASE("the dot font has accents, and Unifont stands in for other scripts") {
    const auto marks_of = [](std::string_view words) {
        Picture picture;
        Canvas canvas{picture, surface_of({1280, 720})};
        canvas.dot_text({0, 0, 600, 70}, words, Type::large, {});
        return picture.marks;
    };
    CHECK(marks_of("Höhle") == marks_of("HO\u0308HLE"));
    CHECK(marks_of("Höhle").size() == marks_of("Hohle").size() + 8);
    CHECK(marks_of("пещера").front().text == "ПЕЩЕРА");
    CHECK(marks_of("洞窟").front().area.height == 64);  // its capitals are 40 high, and the dots 42
}

TEST_CASE("a language chosen in the settings shows at once and is saved, and the log stays English") {
    Venue venue;
    Gamer gamer{venue};
    for (const char* row : {"MORE", "SETTINGS", "LANGUAGE", "Español"}) gamer.choose(row);
    CHECK(gamer.sees("AJUSTES"));
    CHECK(read_settings(gamer.folder / "client.toml").language == "es");
    gamer.app.open(join_screen(gamer.app));
    gamer.enter("host:0");
    CHECK(gamer.sees("El puerto de \"host:0\""));
    CHECK(gamer.log == "The port in \"host:0\" must be a number from 1 to 65535.\n");

    write_file_atomically(gamer.folder / "client.toml", "[player]\nlanguage = \"Spanish\"\n");
    CHECK_THROWS_WITH(read_settings(gamer.folder / "client.toml"), doctest::Contains{"a tag such as \"es\""});
}

TEST_CASE("a set phrase reaches each player in their own language") {
    Venue venue;
    Gamer host{venue, "Ann"};
    const std::string link = host.host();
    Gamer guest{venue, "Yuki"};
    guest.join(link);
    guest.await_text("READY");
    guest.app.set(&ClientSettings::language, std::string{"ja"});
    host.choose("PHRASES");
    host.choose("Hello!");
    guest.await_text("こんにちは！");
    host.await_text("Ann: Hello!");
}

TEST_CASE("in Arabic the menus run from the right, and the board and the steering do not turn") {
    const auto playing_in = [](const std::string& tag) {
        Venue venue;
        Gamer gamer{venue};
        gamer.app.set(&ClientSettings::language, tag);
        gamer.app.set(&ClientSettings::touch_pad, true);
        gamer.app.set(&ClientSettings::glitches, GlitchStrength::off);
        gamer.app.open(settings_screen(gamer.app));
        gamer.frame();
        const bool raises_at_left = gamer.reach(tr("VOLUME") + ">").area.x < gamer.reach(tr("VOLUME") + "<").area.x;
        CHECK(raises_at_left == (tag == "ar"));
        gamer.press({"Down", "Down", raises_at_left ? "Left" : "Right", "Escape", "Enter"});
        CHECK(gamer.app.settings().volume == 80);
        gamer.await([&] { return gamer.sees(tr("HUNGER")); });
        return std::tuple{gamer.picture.board.area, gamer.reach(tr("control|left")).area,
                          gamer.reach(tr("control|right")).area};
    };
    CHECK((playing_in("ar") == playing_in("en")));
}

}  // namespace snake::view
