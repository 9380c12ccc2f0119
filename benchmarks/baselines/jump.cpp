// jump PIECE GRID TABLE: the distance for each row x1,y1,x2,y2, for the wazir (0,1) or the king
// (0,1+1,1). It is jump point search with stored jumps, and 8 landmarks bound its A*.
//
// The moves are ordered, and only the first shortest route in that order is sought. So most turns
// are useless, and a run of one move need stop only where a turn could lead somewhere.
#include <sys/mman.h>

#include <array>
#include <bit>

#include "board.hpp"

template <int MOVES>
class JumpSearch {
    static constexpr int LANDMARKS = 8;
    static constexpr uint16_t FAR = UINT16_MAX;
    using MoveSet = uint8_t;
    using Distances = uint16_t __attribute__((vector_size(2 * LANDMARKS)));

    struct Square {
        Distances to_landmarks;
        // For each move, the steps to the next stop, or minus the steps to a dead end.
        int16_t run[MOVES];
        uint16_t moves;
        MoveSet legal, wanted, played;
    };

    struct Entry {
        int square, next;
        int16_t to_go_x, to_go_y;
    };

    const Board& board;
    std::array<Leap, MOVES> steps;
    std::array<int, MOVES> offsets;
    // The moves that may follow one, by the legal moves of the square that it left.
    MoveSet may_follow[MOVES][1 << MOVES] = {};
    // The turns that may follow a move on open ground. No such turn is followed by another.
    MoveSet open_turns[MOVES];
    std::vector<int> free_squares, queue;
    std::vector<MoveSet> legal;
    Square* squares;
    std::vector<Entry> entries;
    std::vector<int> buckets = std::vector<int>(2 * FAR, -1);

    bool is_useful(int first, int second, MoveSet legal_before) const {
        int sum = offsets[first] + offsets[second];
        auto is_move = [&](int offset) { return std::ranges::count(offsets, offset) > 0; };
        for (int earlier = 0; earlier < first; ++earlier)
            if (legal_before >> earlier & 1 && is_move(sum - offsets[earlier])) return false;
        return sum != 0 && !is_move(sum);
    }

    void order_moves() {
        std::ranges::copy(board.leaps, steps.begin());
        std::ranges::sort(steps, {}, [](Leap s) { return 2 * std::abs(s.dx) + std::abs(s.dy); });
        for (int i = 0; i < MOVES; ++i) offsets[i] = steps[i].dy * board.stride + steps[i].dx;
        for (int first = 0; first < MOVES; ++first) {
            for (int before = 0; before < 1 << MOVES; ++before)
                for (int second = 0; second < MOVES; ++second)
                    may_follow[first][before] |= is_useful(first, second, before) << second;
            open_turns[first] = may_follow[first][(1 << MOVES) - 1] & ~(1 << first);
        }
    }

    void store_runs() {
        std::vector<MoveSet> reaching_a_stop(board.size());
        std::vector<int16_t> run(board.size());
        for (int move = MOVES - 1; move >= 0; --move) {
            auto store = [&, offset = offsets[move], turns = open_turns[move]](int from) {
                int to = from + offset, next = may_follow[move][legal[from]] & legal[to];
                bool stops = next & ~(1 << move) & (~turns | reaching_a_stop[to]);
                int rest = next >> move & 1 ? run[to] : 0;
                int length = stops ? 1 : rest > 0 ? rest + 1 : rest - 1;
                squares[from].run[move] = run[from] = legal[from] >> move & 1 ? length : 0;
                reaching_a_stop[from] |= (run[from] > 0) << move;
            };
            if (offsets[move] > 0)
                std::for_each(free_squares.rbegin(), free_squares.rend(), store);
            else
                std::ranges::for_each(free_squares, store);
        }
    }

    // Returns the farthest square.
    int flood(std::vector<uint16_t>& field, int start) {
        int end = 1;
        field[queue[0] = start] = 0;
        for (int head = 0; head < end; ++head) {
            int square = queue[head], moves = field[square] + 1;
            for (int offset : offsets)
                if (int to = square + offset; field[to] == FAR) field[to] = moves, queue[end++] = to;
        }
        return queue[end - 1];
    }

    // Each landmark is the square farthest from those before it, in the component of `square`.
    void place_landmarks(int square) {
        const std::vector<uint16_t> unseen = board.filled<uint16_t>(FAR, 0);
        std::vector<uint16_t> field = unseen, nearest(board.size(), FAR);
        square = flood(field, square);
        for (int landmark = 0; landmark < LANDMARKS; ++landmark) {
            flood(field = unseen, square);
            for (int farthest = 0; int at : free_squares) {
                uint16_t moves = field[at] == FAR ? 0 : field[at];
                squares[at].to_landmarks[landmark] = moves;
                nearest[at] = std::min(nearest[at], moves);
                if (nearest[at] > farthest) farthest = nearest[at], square = at;
            }
        }
    }

    // The steps after which a run must stop for the goal's sake, or `most` if there are no fewer.
    int steps_to_goal(int move, int x, int y, int most) const {
        auto [dx, dy] = steps[move];
        if (int along = dx ? x * dx : y * dy; x * dy == y * dx && along > 0)
            most = std::min(most, along);
        for (unsigned turns = open_turns[move]; turns; turns &= turns - 1) {
            Leap turn = steps[std::countr_zero(turns)];
            int along = (x * turn.dy - y * turn.dx) * (dx * turn.dy - dy * turn.dx);
            if (along > 0) most = std::min(most, along);
        }
        return most;
    }

public:
    JumpSearch(const Board& board, int in_main_component) : board(board), legal(board.size()) {
        order_moves();
        constexpr size_t HUGE_PAGE = 1 << 21;
        size_t bytes = (board.size() * sizeof(Square) / HUGE_PAGE + 1) * HUGE_PAGE;
        squares = static_cast<Square*>(std::aligned_alloc(HUGE_PAGE, bytes));
        madvise(squares, bytes, MADV_HUGEPAGE);

        std::vector<MoveSet> is_free = board.filled<MoveSet>(0xff, 0);
        int first = board.index(0, 0), last = board.last();
        for (int move = 0; move < MOVES; ++move) {
            const MoveSet *here = is_free.data(), *there = here + offsets[move];
            MoveSet* __restrict moves = legal.data();
            for (int at = first; at <= last; ++at) moves[at] |= here[at] & there[at] & 1 << move;
        }
        for (int at = first; at <= last; ++at)
            if (is_free[at])
                free_squares.push_back(at), squares[at].moves = FAR, squares[at].legal = legal[at];
        queue.resize(free_squares.size());
        store_runs();
        place_landmarks(in_main_component);
    }

    int distance(int start, int goal) {
        Distances at_goal = squares[goal].to_landmarks;
        int highest = 0;
        auto offer = [&](int at, int x, int y, int moves, MoveSet wanted) {
            Square& square = squares[at];
            if (moves < square.moves) square.moves = moves, square.wanted = square.played = 0;
            else if (moves > square.moves || !(wanted & ~square.wanted)) return;
            square.wanted |= wanted;
            Distances here = square.to_landmarks;
            Distances gaps = here > at_goal ? here - at_goal : at_goal - here;
            int across = std::abs(x), along = std::abs(y);
            uint16_t bound = MOVES == 4 ? across + along : std::max(across, along);
#pragma GCC unroll 1  // Left as a loop, this becomes a few vector instructions.
            for (int i = 0; i < LANDMARKS; ++i) bound = std::max<uint16_t>(bound, gaps[i]);
            highest = std::max(highest, moves + bound);
            entries.emplace_back(at, std::exchange(buckets[moves + bound], entries.size()), x, y);
        };
        offer(start, board.x_of(goal) - board.x_of(start), board.y_of(goal) - board.y_of(start), 0,
              legal[start]);
        int lowest = highest;
        for (int level = lowest; level <= highest && level < squares[goal].moves;) {
            if (buckets[level] < 0) {
                ++level;
                continue;
            }
            auto [at, next, x, y] = entries[buckets[level]];
            buckets[level] = next;
            Square& square = squares[at];
            unsigned fresh = square.wanted & ~square.played;
            for (square.played = square.wanted; fresh; fresh &= fresh - 1) {
                int move = std::countr_zero(fresh), run = square.run[move];
                int length = steps_to_goal(move, x, y, run > 0 ? run : 1 - run);
                if (length > std::abs(run)) continue;
                int to = at + length * offsets[move];
                offer(to, x - length * steps[move].dx, y - length * steps[move].dy,
                      square.moves + length,
                      may_follow[move][legal[to - offsets[move]]] & squares[to].legal);
            }
        }
        int found = squares[goal].moves;
        for (Entry entry : entries) squares[entry.square].moves = FAR;
        entries.clear();
        std::fill(&buckets[lowest], &buckets[highest + 1], -1);
        return found == FAR ? UNREACHED : found;
    }
};

template <int MOVES>
void answer(const Board& board, const std::vector<std::pair<int, int>>& rows) {
    JumpSearch<MOVES> search(board, rows[rows.size() / 2].first);
    for (auto [start, goal] : rows) out.line(search.distance(start, goal));
}

int main(int, char** args) {
    Board board(args[1], args[2]);
    std::vector<std::pair<int, int>> rows;
    for_each_row(args[3], [&](Cells& cells) {
        int start = board.read_square(cells);
        rows.emplace_back(start, board.read_square(cells));
    });
    board.leaps.size() == 4 ? answer<4>(board, rows) : answer<8>(board, rows);
}
