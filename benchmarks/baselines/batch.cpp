// batch LAYOUT TABLE [PIECE]: the distance for each row, on a board with no blocked squares.
// Each layout has a loop of its own, which knows the columns and their spelling.
#include <array>

#include "board.hpp"
#include "plane.hpp"

const char* table;

template <class F>
[[gnu::noinline, gnu::flatten]] void answer(F distance) {
    for_each_row(table, [&](Cells& cells) { out.line(distance(cells)); });
}

// Reads two cells, and passes them on in order.
template <class F>
auto with_pair(Cells& cells, F use) {
    int64_t first = cells.integer();
    return use(first, cells.integer());
}

// Reads x1,y1,x2,y2 on a board whose sides are 5 or more. Only a corner's diagonal differs there.
int64_t knight_on_board(Cells& cells, int64_t width, int64_t height) {
    int64_t x1 = cells.integer(), y1 = cells.integer(), x2 = cells.integer(), y2 = cells.integer();
    auto is_corner = [&](int64_t x, int64_t y) {
        return (x == 1 || x == width) && (y == 1 || y == height);
    };
    bool is_diagonal = std::abs(x2 - x1) == 1 && std::abs(y2 - y1) == 1;
    return is_diagonal && (is_corner(x1, y1) || is_corner(x2, y2)) ? 4 : knight(x2 - x1, y2 - y1);
}

void named_pieces() {
    std::array<std::string_view, 4> names{"knight", "camel", "zebra", "giraffe"};
    std::array<Leaper, 4> leapers{{{1, 2}, {1, 3}, {2, 3}, {1, 4}}};
    answer([&](Cells& cells) {
        const Leaper& leaper =
            leapers.at(std::ranges::find(names, cells.until(',')) - names.begin());
        return with_pair(cells, [&](int64_t x, int64_t y) { return leaper.distance(x, y); });
    });
}

// All pairs of the chessboard are searched once. `read_square` gives 8y + x.
template <class F>
void chessboard(const char* piece, F read_square) {
    Board board(piece, "8x8");
    int8_t pairs[64][64];
    for (int from = 0; from < 64; ++from) {
        auto field = field_from(board, board.index(from % 8, from / 8));
        for (int to = 0; to < 64; ++to) pairs[from][to] = field[board.index(to % 8, to / 8)];
    }
    answer([&](Cells& cells) {
        int from = read_square(cells);
        return pairs[from & 63][read_square(cells) & 63];
    });
}

// The knight on a strip 3 wide, away from its end: past SETTLED, 4 more rows take 2 more moves.
void strip() {
    constexpr int SETTLED = 32, MIDDLE = 2 * SETTLED;
    Board board("1,2", "3x" + std::to_string(2 * MIDDLE));
    std::vector<int> fields[3];
    for (int x = 0; x < 3; ++x) fields[x] = field_from(board, board.index(x, MIDDLE));
    answer([&](Cells& cells) {
        int64_t x1 = cells.integer(), y1 = cells.integer(), x2 = cells.integer();
        int64_t rows = std::abs(cells.integer() - y1);
        int64_t periods = std::max<int64_t>(rows - SETTLED, 0) / 4;
        return 2 * periods + fields[x1 - 1][board.index(x2 - 1, MIDDLE + rows - 4 * periods)];
    });
}

// A far target is mostly (3,1) and one of its neighbours, (3,-1) or (1,3). All but SPARE of each
// are taken off, and a table answers for the rest.
void gnu() {
    constexpr int SPARE = 4, RADIUS = 8 * (SPARE + 1);
    std::string side = std::to_string(2 * RADIUS + 1);
    Board board("1,2+1,3", side + "x" + side);
    auto field = field_from(board, board.index(RADIUS, RADIUS));
    auto distance = [&](int64_t dx, int64_t dy) {
        int64_t x = std::max(std::abs(dx), std::abs(dy)), y = std::min(std::abs(dx), std::abs(dy));
        bool is_steep = 3 * y > x;
        int64_t own = std::max<int64_t>((is_steep ? (3 * x - y) / 8 : (x + 3 * y) / 6) - SPARE, 0);
        int64_t other =
            std::max<int64_t>((is_steep ? (3 * y - x) / 8 : (x - 3 * y) / 6) - SPARE, 0);
        x -= 3 * own + (is_steep ? 1 : 3) * other, y -= own + (is_steep ? 3 : -1) * other;
        return own + other + field[board.index(RADIUS + x, RADIUS + y)];
    };
    answer([&](Cells& cells) { return with_pair(cells, distance); });
}

void knights_as_csv() {
    int64_t line = 1;
    out.put("line,a,b,board,from_x,from_y,to_x,to_y,distance\n");
    answer([&](Cells& cells) {
        int64_t x = cells.integer(), y = cells.integer();
        out.number(++line), out.put(",1,2,plane,0,0,"), out.pair(x, y), out.put(',');
        return knight(x, y);
    });
}

void knights_as_jsonl() {
    int64_t line = 1;
    for_each_row(table, [&](Cells& cells) {
        int64_t x = cells.integer(), y = cells.integer();
        out.put(R"({"line":)"), out.number(++line);
        out.put(R"(,"a":1,"b":2,"board":"plane","from_x":0,"from_y":0,"to_x":)"), out.number(x);
        out.put(R"(,"to_y":)"), out.number(y);
        out.put(R"(,"distance":)"), out.number(knight(x, y));
        out.put('}'), out.end_line();
    });
}

int main(int count, char** args) {
    std::string_view layout = args[1];
    const char* piece = count > 3 ? args[3] : "1,2";
    table = args[2];

    if (layout == "knight") {
        answer([](Cells& cells) {
            int64_t x = cells.integer();
            return knight(x, cells.integer());
        });
    } else if (layout == "decorated") {
        answer([](Cells& cells) {
            int64_t x = cells.integer<true>();
            return knight(x, cells.integer<true>());
        });
    } else if (layout == "leaper") {
        Leap leap = leaps_of(piece).back();
        Leaper leaper(leap.dx, leap.dy);
        answer([&](Cells& cells) {
            return with_pair(cells, [&](int64_t x, int64_t y) { return leaper.distance(x, y); });
        });
    } else if (layout == "leapers") {
        answer([](Cells& cells) {
            int64_t a = cells.integer(), b = cells.integer(), x = cells.integer();
            return Leaper(a, b).distance(x, cells.integer());
        });
    } else if (layout == "floats") {
        answer([](Cells& cells) {
            double x = cells.parse<double>();
            return knight(x, cells.parse<double>());
        });
    } else if (layout == "quoted") {
        answer([](Cells& cells) {
            if (*cells.at == '"') ++cells.at, cells.until('"');
            cells.until(',');
            return with_pair(cells, knight);
        });
    } else if (layout == "side") {
        answer([](Cells& cells) {
            int64_t side = cells.integer();
            return knight_on_board(cells, side, side);
        });
    } else if (layout == "sides") {
        answer([](Cells& cells) {
            int64_t width = cells.integer();
            return knight_on_board(cells, width, cells.integer());
        });
    } else if (layout == "chessboard") {
        chessboard(piece, [](Cells& cells) {
            const char* digits = std::exchange(cells.at, cells.at + 4);
            return 8 * (digits[2] - '1') + digits[0] - '1';
        });
    } else if (layout == "chess-names") {
        chessboard(piece, [](Cells& cells) {
            const char* name = std::exchange(cells.at, cells.at + 3);
            return 8 * (name[1] - '1') + name[0] - 'a';
        });
    } else if (layout == "piece-names") {
        named_pieces();
    } else if (layout == "strip") {
        strip();
    } else if (layout == "gnu") {
        gnu();
    } else if (layout == "csv") {
        knights_as_csv();
    } else if (layout == "jsonl") {
        knights_as_jsonl();
    } else {
        fail("no such layout");
    }
}
