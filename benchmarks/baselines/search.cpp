// search QUESTION PIECE BOARD: questions that one breadth-first search answers.
//   astar, distance, rook, count, routes   between the first corner and the last
//   growth ... N TERMS                     the squares at distance N from the middle of the board
#include <gmpxx.h>

#include "board.hpp"
#include "plane.hpp"

// One bit a square keeps a large board's working rows in the cache.
int distance(const Board& board) {
    std::vector<uint8_t> unseen(board.size() / 8);
    for (int y = 0; y < board.height; ++y) {
        uint8_t* row = &unseen[board.index(0, y) / 8];
        int whole_bytes = board.width / 8;
        if (board.grid.empty()) {
            std::fill_n(row, whole_bytes, 0xff);
        } else {
            // Bit 3 tells '.' from '#', and the product gathers it from eight characters.
            for (int i = 0; i < whole_bytes; ++i) {
                uint64_t text;
                std::memcpy(&text, &board.grid[y * (board.width + 1) + 8 * i], 8);
                row[i] = (text >> 3 & 0x0101010101010101) * 0x0102040810204080 >> 56;
            }
        }
        for (int x = 8 * whole_bytes; x < board.width; ++x)
            row[x / 8] |= board.is_free(x, y) << x % 8;
    }
    auto is_unseen = [bits = unseen.data()](unsigned at) { return bits[at / 8] >> at % 8 & 1; };
    auto see = [bits = unseen.data()](unsigned at) { bits[at / 8] ^= 1 << at % 8; };

    // With a fixed number of moves the loop unrolls.
    int offsets[8] = {}, moves = 0;
    if (board.offsets.size() > 8) fail("the piece must be one leaper");
    std::ranges::copy(board.offsets, offsets);
    std::vector<int> layer{board.index(0, 0)}, next;
    for (see(layer[0]); is_unseen(board.last()); ++moves, layer.swap(next), next.clear()) {
        if (layer.empty()) return UNREACHED;
        for (int square : layer)
            for (int offset : offsets)
                if (int to = square + offset; is_unseen(to)) see(to), next.push_back(to);
    }
    return moves;
}

// A* for the knight, on the grid's own text. Every move changes colour, so an estimate is `level`
// or 2 more, and two stacks are the queue.
int knight_astar(Board& board) {
    using Square = std::pair<int, int>;
    int last_x = board.width - 1, last_y = board.height - 1;
    auto mark = [&](int x, int y) -> char& { return board.grid[y * (board.width + 1) + x]; };
    std::vector<Square> at_level{{0, 0}}, above_level;
    for (int level = knight(last_x, last_y); !at_level.empty(); level += 2) {
        while (!at_level.empty()) {
            auto [x, y] = at_level.back();
            at_level.pop_back();
            if (x == last_x && y == last_y) return level;
            if (std::exchange(mark(x, y), '#') != '.') continue;
            int bound = knight(last_x - x, last_y - y);
            for (auto [dx, dy] : board.leaps)
                if (int u = x + dx, v = y + dy;
                    u >= 0 && u <= last_x && v >= 0 && v <= last_y && mark(u, v) == '.')
                    (knight(last_x - u, last_y - v) < bound ? at_level : above_level)
                        .emplace_back(u, v);
        }
        at_level.swap(above_level);
    }
    return UNREACHED;
}

// Walks down the distances to the target, so only squares on a shortest route hold a count.
// A layer's counts have one length, and lie side by side in one array.
mpz_class count(const Board& board) {
    int start = board.index(0, 0);
    std::vector<int> field = field_from(board, board.last(), start), layer{start}, next;
    std::vector<mp_limb_t> counts{1}, sums;
    // A square of the next layer holds FIRST_SLOT - slot in place of its distance.
    constexpr int FIRST_SLOT = BLOCKED - 1;
    size_t limbs = 1;
    for (int left = field[start]; left > 0; --left) {
        // Four spare bits leave room for a sum of 16 counts.
        mp_limb_t top = 0;
        for (size_t i = limbs - 1; i < counts.size(); i += limbs) top |= counts[i];
        size_t next_limbs = limbs + (top >> (GMP_LIMB_BITS - 4) != 0);

        for (size_t i = 0; i < layer.size(); ++i)
            for (int offset : board.offsets) {
                const mp_limb_t* own = &counts[i * limbs];
                if (int& mark = field[layer[i] + offset]; mark == left - 1) {
                    mark = FIRST_SLOT - next.size(), next.push_back(layer[i] + offset);
                    sums.insert(sums.end(), own, own + limbs);
                    if (next_limbs > limbs) sums.push_back(0);
                } else if (mark <= FIRST_SLOT) {
                    mp_limb_t* sum = &sums[(FIRST_SLOT - mark) * next_limbs];
                    mpn_add(sum, sum, next_limbs, own, limbs);
                }
            }
        for (int square : next) field[square] = BLOCKED;
        layer.swap(next), next.clear(), counts.swap(sums), sums.clear(), limbs = next_limbs;
    }
    mpz_t total;
    return mpz_class(mpz_roinit_n(total, counts.data(), limbs));
}

// Prints every shortest route. Routes that begin alike share the text of their beginning.
struct Routes {
    const Board& board;
    std::vector<int> field = field_from(board, board.last(), board.index(0, 0));
    std::vector<std::string> names = std::vector<std::string>(board.size());
    std::string line;

    void print_from(int square) {
        std::string& name = names[square];
        if (name.empty())
            name = std::to_string(board.x_of(square) + 1) + ',' +
                   std::to_string(board.y_of(square) + 1);
        size_t before = line.size();
        line += name;
        if (field[square] == 0) {
            out.put(line), out.end_line();
        } else {
            line += ' ';
            for (int offset : board.offsets)
                if (field[square + offset] == field[square] - 1) print_from(square + offset);
        }
        line.resize(before);
    }
};

// Counts the first shells, and extends the last two in a straight line. This proves nothing.
int64_t growth(const Board& board, int64_t n, int terms) {
    std::vector<int64_t> shells(terms);
    std::vector<char> unseen = board.filled<char>(true, false);
    std::vector<int> layer{board.index(board.width / 2, board.height / 2)}, next;
    unseen[layer[0]] = false;
    for (int64_t& shell : shells) {
        shell = layer.size();
        for (int square : layer)
            for (int offset : board.offsets)
                if (int to = square + offset; unseen[to]) unseen[to] = false, next.push_back(to);
        layer.swap(next), next.clear();
    }
    return shells[terms - 1] + (n - (terms - 1)) * (shells[terms - 1] - shells[terms - 2]);
}

int main(int, char** args) {
    std::string_view question = args[1];
    Board board(args[2], args[3]);
    int start = board.index(0, 0);
    if (question == "distance")
        out.line(distance(board));
    else if (question == "astar")
        out.line(knight_astar(board));
    else if (question == "rook")
        out.line(rook_field_from(board, start, board.last())[board.last()]);
    else if (question == "count")
        std::puts(count(board).get_str().c_str());
    else if (question == "routes")
        Routes{board}.print_from(start);
    else if (question == "growth")
        out.line(growth(board, std::atoll(args[4]), std::atoi(args[5])));
    else
        fail("no such question");
}
