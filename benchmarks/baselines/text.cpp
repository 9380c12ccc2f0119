// The knight on the plane, where reading and writing are nearly all of the work.
//   text route N         the route from 0,0 to 2N,N
//   text check FILE      whether the route in FILE, from 0,0, is a shortest one
//   text csv|map RADIUS  the distances within RADIUS of 0,0, for a RADIUS under 10,000
#include <string>
#include <vector>

#include "io.hpp"
#include "plane.hpp"

void check(const char* path) {
    int64_t x = 0, y = 0, moves = -1;
    bool is_legal = true;
    auto step = [&](Cells& cells) {
        int64_t to_x = cells.integer(), to_y = cells.integer();
        is_legal &= ++moves == 0 ? to_x == 0 && to_y == 0 : std::abs((to_x - x) * (to_y - y)) == 2;
        x = to_x, y = to_y;
    };
    for_each_row(path, step, Header::absent);
    out.put(!is_legal ? "illegal\n" : moves > knight(x, y) ? "longer\n" : "shortest\n");
}

// Each distance is spelled once, and is then copied as one word.
class MapRows {
    struct Word {
        char text[7];
        uint8_t length;
    };
    std::vector<Word> words;
    std::vector<int> half_row;

public:
    // `format` takes a width and a distance.
    MapRows(int radius, const char* format, int width) : words(radius + 4), half_row(radius + 1) {
        for (int moves = 0; Word& word : words)
            word.length = std::snprintf(word.text, sizeof word.text, format, width, moves++);
    }

    void print(int y) {
        int radius = half_row.size() - 1;
        for (int x = 0; x <= radius; ++x) half_row[x] = knight(x, y);
        char* at = out.at;
        auto copy = [&at, words = words.data()](int moves) {
            std::memcpy(at, &words[moves], sizeof(Word));
            at += words[moves].length;
        };
        std::for_each(half_row.rbegin(), half_row.rend() - 1, copy);
        std::ranges::for_each(half_row, copy);
        out.at = at;
    }
};

void map_as_csv(int radius) {
    MapRows rows(radius, "%*d,", 1);
    for (int y = -radius; y <= radius; ++y) rows.print(y), --out.at, out.end_line();
}

void map_with_axes(int radius) {
    int label = std::to_string(-radius).size(), cell = label + 1;
    MapRows rows(radius, "%*d", cell);
    for (int y = radius; y >= -radius; --y) {
        out.at += std::sprintf(out.at, "%*d |", label, y);
        rows.print(y), out.end_line();
    }
    out.put(std::string(cell, ' ') + '+' + std::string(cell * (2 * radius + 1), '-')),
        out.end_line();
    out.put(std::string(cell + 1, ' '));
    for (int x = -radius; x <= radius; ++x) out.at += std::sprintf(out.at, "%*d", cell, x);
    out.end_line();
}

int main(int, char** args) {
    std::string_view job = args[1];
    int64_t size = std::atoll(args[2]);
    if (job == "route")
        for (int64_t i = 0; i <= size; ++i) out.pair(2 * i, i), out.end_line();
    else if (job == "check")
        check(args[2]);
    else if (job == "csv")
        map_as_csv(size);
    else if (job == "map")
        map_with_axes(size);
    else
        fail("no such job");
}
