// Boards as flat arrays, and breadth-first search on them. Squares count from 0 here.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "io.hpp"

struct Leap {
    int dx, dy;
    auto operator<=>(const Leap&) const = default;
};

// The moves of a piece written "a,b", or "a,b+c,d" for a union.
inline std::vector<Leap> leaps_of(const char* piece) {
    std::vector<Leap> leaps;
    for (int a, b, used; std::sscanf(piece, "%d,%d%n", &a, &b, &used) == 2; piece += used)
        for (int dx : {a, -a})
            for (int dy : {b, -b}) leaps.insert(leaps.end(), {{dx, dy}, {dy, dx}});
    std::ranges::sort(leaps);
    leaps.erase(std::unique(leaps.begin(), leaps.end()), leaps.end());
    return leaps;
}

// A blocked margin as wide as the longest leap surrounds the board, so a move is one addition.
struct Board {
    int width, height, margin = 0, stride;
    std::vector<Leap> leaps;
    std::vector<int> offsets;
    std::string grid;  // Lines of '.' and '#'. An empty board has none.

    // `shape` is "WxH", or the path of a grid.
    Board(const char* piece, const std::string& shape) : leaps(leaps_of(piece)) {
        if (std::sscanf(shape.c_str(), "%dx%d", &width, &height) != 2) read_grid(shape.c_str());
        for (Leap leap : leaps) margin = std::max(margin, leap.dx);
        stride = (width + margin + 7) / 8 * 8;  // In an array of bits, each row starts a byte.
        for (Leap leap : leaps) offsets.push_back(leap.dy * stride + leap.dx);
    }

    int size() const { return (height + 2 * margin + 1) * stride; }
    int index(int x, int y) const { return (y + margin + 1) * stride + x; }
    int x_of(int square) const { return square % stride; }
    int y_of(int square) const { return square / stride - margin - 1; }
    int last() const { return index(width - 1, height - 1); }
    bool is_free(int x, int y) const { return grid.empty() || grid[y * (width + 1) + x] == '.'; }

    template <class T>
    std::vector<T> filled(T free, T blocked) const {
        std::vector<T> squares(size(), blocked);
        for (int y = 0; y < height; ++y) {
            T* row = &squares[index(0, y)];
            for (int x = 0, end = width; x < end; ++x) row[x] = is_free(x, y) ? free : blocked;
        }
        return squares;
    }

    // Reads "x,y," counted from 1.
    int read_square(Cells& cells) const {
        int x = cells.integer() - 1;
        return index(x, cells.integer() - 1);
    }

private:
    void read_grid(const char* path) {
        std::FILE* file = open_file(path);
        std::fseek(file, 0, SEEK_END);
        grid.resize(std::ftell(file));
        std::rewind(file);
        if (std::fread(grid.data(), 1, grid.size(), file) != grid.size()) fail("cannot read");
        width = grid.find('\n'), height = grid.size() / (width + 1);
    }
};

constexpr int UNREACHED = -1, BLOCKED = -2;

// Each square's distance from `start`. The search ends with the layer that holds `goal`.
template <class T = int>
std::vector<T> field_from(const Board& board, int start, int goal = -1) {
    std::vector<T> field = board.filled<T>(UNREACHED, BLOCKED);
    std::vector<int> layer{start}, next;
    field[start] = 0;
    for (T moves = 1; !layer.empty() && (goal < 0 || field[goal] < 0); ++moves) {
        for (int square : layer)
            for (int offset : board.offsets)
                if (int to = square + offset; field[to] == UNREACHED)
                    field[to] = moves, next.push_back(to);
        layer.swap(next), next.clear();
    }
    return field;
}

// The same for a rook, on a board made for the piece 0,1. A ride ends at a square that an earlier
// layer reached, since that square's own ride covered the rest of the line.
inline std::vector<int> rook_field_from(const Board& board, int start, int goal = -1) {
    std::vector<int> field = board.filled<int>(UNREACHED, BLOCKED), layer{start}, next;
    field[start] = 0;
    for (int moves = 1; !layer.empty() && (goal < 0 || field[goal] < 0); ++moves) {
        for (int square : layer)
            for (int step : board.offsets)
                for (int to = square + step; field[to] == UNREACHED || field[to] == moves;
                     to += step)
                    if (field[to] == UNREACHED) field[to] = moves, next.push_back(to);
        layer.swap(next), next.clear();
    }
    return field;
}

// One bit for each of 256 searches that run side by side.
using Searches = uint64_t __attribute__((vector_size(32)));
constexpr int SEARCHES = 256;

inline bool any(Searches bits) { return bits[0] | bits[1] | bits[2] | bits[3]; }

inline Searches only(int search) {
    Searches bits{};
    bits[search / 64] = uint64_t{1} << search % 64;
    return bits;
}
