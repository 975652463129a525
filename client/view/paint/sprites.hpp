// The game's art: small pictures of dots, written as rows of `#` and `.` with a space between rows.
#pragma once

#include <array>
#include <string_view>

#include "client/view/paint/geometry.hpp"

namespace snake::view {

class Sprite {
public:
    constexpr explicit Sprite(std::string_view art)
        : art_{art},
          width_{static_cast<int>(art.find(' '))},
          height_{static_cast<int>(art.size() + 1) / (width_ + 1)} {}

    [[nodiscard]] constexpr Point size() const { return {width_, height_}; }
    [[nodiscard]] constexpr bool lit(int x, int y) const {
        const int place = (y * (width_ + 1)) + x;
        return art_[static_cast<std::size_t>(place)] == '#';
    }

    void for_each_dot(auto&& visit) const {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) {
                if (lit(x, y)) visit(Point{x, y});
            }
        }
    }

private:
    std::string_view art_;
    int width_;
    int height_;
};

inline constexpr Sprite portal_sprite{"..#####.. ......... #.......# .#.....#. #.......# ......... ..#####.."};
inline constexpr Sprite food_sprite{".#. #.# .#."};
inline constexpr Sprite bold_food_sprite{"..#.. .###. ##.## .###. ..#.."};  // on the board, to be seen across a room
inline constexpr Sprite flag_sprite{"###..... ######.. ######## ######.. ###..... #....... #....... #....... #......."};
inline constexpr Sprite heart_sprite{".##.##. ####### ####### .#####. ..###.. ...#..."};
inline constexpr Sprite crown_sprite{"#.#.# ##### #####"};

inline constexpr Sprite burst_sprite{
    ".....#..... .#...#...#. ..#.....#.. ....###.... ...#...#... ##.#...#.## ...#...#... ....###.... ..#.....#.. "
    ".#...#...#. .....#....."};

inline constexpr std::array bug_sprites{
    Sprite{"#.#..#.# .######. ######## #.#..#.#"}, Sprite{"##.#.#.. #.#####. ######## ..#.#.#."},
    Sprite{".#....#. ##.##.## .######. #..##..#"}, Sprite{"......## #.##.#.# ######## .#.#.#.."},
    Sprite{"..####.. ##.##.## ######## #.#..#.#"},
};

// In the order of Direction.
inline constexpr std::array arrow_sprites{
    Sprite{"...#... ..###.. .#####. #######"}, Sprite{"#... ##.. ###. #### ###. ##.. #..."},
    Sprite{"####### .#####. ..###.. ...#..."}, Sprite{"...# ..## .### #### .### ..## ...#"}};

// To the left and to the right.
inline constexpr std::array turn_sprites{Sprite{"..#..... .##..... #######. .####### ..#...## ......## ......##"},
                                         Sprite{".....#.. .....##. .####### #######. ##...#.. ##...... ##......"}};

// A snake's skin: three dots across, repeating along its body. Each player's colour has its own.
inline constexpr Sprite solid_skin{"# # #"};
inline constexpr std::array player_skins{
    Sprite{"#### #.#. ####"}, Sprite{"##.. #### ..##"}, Sprite{"###. ###. ###."},       Sprite{"###### #....# ######"},
    Sprite{"#.#. #### #.#."}, Sprite{"###. .### #.##"}, Sprite{"####.. ###### ####.."}, Sprite{".### ###. .###"},
    Sprite{"#. .# #."},       Sprite{"###. #... ###."}, Sprite{"###### ###### ###..."}, Sprite{"#. #. #."},
};

// Stripes, links, a zigzag and a comb: unlike each other for those who cannot tell the colours apart.
inline constexpr std::array team_skins{Sprite{"##. ##. ##."}, Sprite{"###### #...## ######"}, Sprite{"##.. #### ..##"},
                                       Sprite{"#.#. #### #.#."}};

}  // namespace snake::view
