// grid METHOD PIECE GRID TABLE: the distance for each row x1,y1,x2,y2, on one grid.
// METHOD is all-pairs, rook (all pairs too), or astar (for the knight).
#include <bit>

#include "board.hpp"
#include "plane.hpp"

template <class F>
void answer(const Board& board, const char* table, F distance) {
    for_each_row(table, [&](Cells& cells) {
        int from = board.read_square(cells);
        out.line(distance(from, board.read_square(cells)));
    });
}

// A table with a row and a column for each free square.
struct AllPairs {
    std::vector<int> squares, rank;
    std::vector<int16_t> table;

    explicit AllPairs(const Board& board) : rank(board.filled<int>(0, BLOCKED)) {
        for (int square = 0; square < board.size(); ++square)
            if (rank[square] != BLOCKED) rank[square] = squares.size(), squares.push_back(square);
        table.assign(squares.size() * squares.size(), UNREACHED);
    }

    int16_t* row(int square) { return &table[rank[square] * squares.size()]; }
    int operator()(int from, int to) { return row(from)[rank[to]]; }

    // Searches from 256 squares at once. The moves are symmetric, so columns serve as rows.
    void fill_for_leaps(const Board& board) {
        for (size_t first = 0; first < squares.size(); first += SEARCHES) {
            std::vector<Searches> seen(board.size()), layer(board.size()), next(board.size());
            for (size_t i = first; i < std::min(first + SEARCHES, squares.size()); ++i)
                seen[squares[i]] = layer[squares[i]] = only(i - first), row(squares[i])[i] = 0;
            for (int moves = 1, grew = true; std::exchange(grew, false); ++moves, layer.swap(next))
                for (int square : squares) {
                    Searches arrived{};
                    for (int offset : board.offsets) arrived |= layer[square + offset];
                    next[square] = arrived &= ~seen[square];
                    if (!any(arrived)) continue;
                    seen[square] |= arrived, grew = true;
                    int16_t* entries = row(square) + first;
                    for (int word = 0; word < 4; ++word)
                        for (uint64_t bits = arrived[word]; bits; bits &= bits - 1)
                            entries[64 * word + std::countr_zero(bits)] = moves;
                }
        }
    }

    void fill_for_rook(const Board& board) {
        for (int from : squares) {
            auto field = rook_field_from(board, from);
            std::ranges::transform(squares, row(from), [&](int to) { return field[to]; });
        }
    }
};

// A* for the knight on a connected grid, from each end in turn, since one end is often much the
// easier. The bound is the empty plane's distance.
class AStar {
    static constexpr int16_t FAR = INT16_MAX;
    static constexpr int UNFINISHED = -2;

    struct Square {
        int index;
        int16_t x, y;
    };

    // Every move changes colour, so an estimate is `level` or 2 more, and two stacks are the queue.
    struct Side {
        std::vector<int16_t> moves;
        std::vector<int> visited;
        std::vector<Square> at_level, above_level;
        Square goal;
        int level;
    };

    const Board& board;
    std::vector<Square> steps;
    std::vector<int16_t> on_plane;
    Side sides[2];

    int bound(Square from, Square to) const {
        return on_plane[std::abs(from.y - to.y) * board.width + std::abs(from.x - to.x)];
    }

    void begin(Side& side, int from, int to) {
        auto square = [&](int at) { return Square(at, board.x_of(at), board.y_of(at)); };
        for (int visited : side.visited) side.moves[visited] = FAR;
        side.visited = {from}, side.at_level = {square(from)}, side.above_level.clear();
        side.moves[from] = 0, side.goal = square(to), side.level = bound(square(from), side.goal);
    }

    int advance(Side& side, int budget) {
        while (budget-- > 0) {
            if (side.at_level.empty()) {
                if (side.above_level.empty()) return UNREACHED;
                side.at_level.swap(side.above_level), side.level += 2;
            }
            Square from = side.at_level.back();
            side.at_level.pop_back();
            if (from.index == side.goal.index) return side.moves[from.index];
            int moves = side.moves[from.index] + 1;
            for (Square step : steps) {
                if (side.moves[from.index + step.index] <= moves) continue;
                Square to(from.index + step.index, from.x + step.x, from.y + step.y);
                side.moves[to.index] = moves, side.visited.push_back(to.index);
                bool is_above = moves + bound(to, side.goal) > side.level;
                (is_above ? side.above_level : side.at_level).push_back(to);
            }
        }
        return UNFINISHED;
    }

public:
    explicit AStar(const Board& board) : board(board) {
        for (auto [dx, dy] : board.leaps) steps.emplace_back(dy * board.stride + dx, dx, dy);
        for (int y = 0; y < board.height; ++y)
            for (int x = 0; x < board.width; ++x) on_plane.push_back(knight(x, y));
        for (Side& side : sides) side.moves = board.filled<int16_t>(FAR, BLOCKED);
    }

    int operator()(int from, int to) {
        begin(sides[0], from, to), begin(sides[1], to, from);
        // A turn is long enough to walk straight to the goal, with some detours.
        for (int turn = 0;; turn ^= 1)
            if (int found = advance(sides[turn], 2 * sides[0].level + 32); found != UNFINISHED)
                return found;
    }
};

int main(int, char** args) {
    std::string_view method = args[1];
    Board board(args[2], args[3]);
    if (method == "astar") {
        answer(board, args[4], AStar(board));
    } else {
        AllPairs pairs(board);
        method == "rook" ? pairs.fill_for_rook(board) : pairs.fill_for_leaps(board);
        answer(board, args[4], std::move(pairs));
    }
}
