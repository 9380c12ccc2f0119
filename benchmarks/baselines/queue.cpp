// A textbook breadth-first search, for any piece on any bounded board. Squares count from 1.
//
//   queue MOVES BOARD WRAP BLOCKS QUESTION...
//
// MOVES lists "dx,dy,repeats", where 0 repeats have no limit, and ":x,y" follows for each square passed.
// BOARD is WxH or a grid's path, WRAP holds the axes that wrap, and BLOCKS lists squares.
//
//   distance FROM TO     FROM and TO may list several squares
//   route FROM TO        one shortest route
//   routes FROM TO       all of them
//   count FROM TO        their number
//   map FROM, map-to TO  as CSV
//   histogram FROM MOVES
//   survey               the diameter and the total distance
//   batch TABLE          rows x1,y1,x2,y2; those that share an end share a search
#include <gmpxx.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <map>

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "io.hpp"

struct Offset {
    int dx, dy;
};

struct Move {
    Offset step;
    int repeats;
    std::vector<Offset> passed;
};

using Moves = std::vector<Move>;
using Squares = std::vector<int>;

int width, height;
bool wraps_x, wraps_y;
std::vector<char> blocked;
std::vector<int> distance;
Squares queue;

// Moves x,y by an offset, and says whether it is then on a free square.
inline bool advance(int& x, int& y, Offset offset) {
    x += offset.dx, y += offset.dy;
    if (wraps_x) x = (x % width + width) % width;
    if (wraps_y) y = (y % height + height) % height;
    return x >= 0 && x < width && y >= 0 && y < height && !blocked[y * width + x];
}

// A ride without a limit ends where `visit` returns false.
template <class F>
inline void for_each_landing(const Moves& moves, int square, F visit) {
    int from_x = square % width, from_y = square / width;
    auto is_free = [=](Offset offset) {
        int x = from_x, y = from_y;
        return advance(x, y, offset);
    };
    for (const Move& move : moves) {
        if (!std::ranges::all_of(move.passed, is_free)) continue;
        int x = from_x, y = from_y;
        for (int left = move.repeats; left > 0 && advance(x, y, move.step); --left) {
            int landing = y * width + x;
            if (landing == square || (!visit(landing) && move.repeats == INT_MAX)) break;
        }
    }
}

// Fills `distance` and `queue`, until `is_done` holds of the next square to leave the queue.
template <class F>
void search_until(const Moves& moves, const Squares& starts, F is_done) {
    for (int square : queue) distance[square] = -1;
    queue.clear();
    for (int start : starts)
        if (distance[start] < 0) distance[start] = 0, queue.push_back(start);
    for (size_t head = 0; head < queue.size() && !is_done(queue[head]); ++head) {
        int next = distance[queue[head]] + 1;
        for_each_landing(moves, queue[head], [&](int square) {
            if (distance[square] < 0) distance[square] = next, queue.push_back(square);
            return distance[square] == next;
        });
    }
}

void search_all(const Moves& moves, const Squares& starts) {
    search_until(moves, starts, [](int) { return false; });
}

void search_between(const Moves& moves, int start, int goal) {
    search_until(moves, {start}, [=](int) { return distance[goal] >= 0; });
}

// The different squares that are one move nearer to where the search began.
void list_nearer(const Moves& moves, int square, Squares& nearer) {
    nearer.clear();
    for_each_landing(moves, square, [&](int next) {
        if (distance[next] == distance[square] - 1) nearer.push_back(next);
        return true;
    });
    std::ranges::sort(nearer);
    nearer.erase(std::unique(nearer.begin(), nearer.end()), nearer.end());
}

void print_square(int square) { out.pair(square % width + 1, square / width + 1); }

void print_routes(const Moves& moves, Squares& route) {
    if (distance[route.back()] == 0) {
        for (int square : route) print_square(square), out.put(' ');
        --out.at, out.end_line();
        return;
    }
    Squares nearer;
    list_nearer(moves, route.back(), nearer);
    for (int next : nearer) route.push_back(next), print_routes(moves, route), route.pop_back();
}

mpz_class count_routes(const Moves& moves, int start) {
    Squares layer{start}, next_layer, nearer, place(distance.size(), -1);
    std::vector<mpz_class> counts{distance[start] >= 0}, next_counts;
    for (int left = distance[start]; left > 0; --left) {
        for (size_t i = 0; i < layer.size(); ++i) {
            list_nearer(moves, layer[i], nearer);
            for (int next : nearer) {
                if (place[next] < 0)
                    place[next] = next_layer.size(), next_layer.push_back(next),
                    next_counts.emplace_back();
                next_counts[place[next]] += counts[i];
            }
        }
        layer.swap(next_layer), next_layer.clear(), counts.swap(next_counts), next_counts.clear();
    }
    return counts[0];
}

void batch(const Moves& forward, const Moves& backward, const char* table) {
    bool is_empty = std::ranges::count(blocked, true) == 0;
    Squares starts, targets;
    for_each_row(table, [&](Cells& cells) {
        int x1 = cells.integer() - 1, y1 = cells.integer() - 1;
        int x2 = cells.integer() - 1, y2 = cells.integer() - 1;
        // On an empty board, every start round a ring is alike.
        if (is_empty && wraps_x) x2 = (x2 - x1 + width) % width, x1 = 0;
        if (is_empty && wraps_y) y2 = (y2 - y1 + height) % height, y1 = 0;
        starts.push_back(y1 * width + x1), targets.push_back(y2 * width + x2);
    });
    bool has_one_target = std::ranges::count(targets, targets[0]) == std::ssize(targets);
    if (has_one_target) starts.swap(targets);
    std::map<int, std::vector<int>> rows_from;
    for (int row = 0; row < std::ssize(starts); ++row) rows_from[starts[row]].push_back(row);
    std::vector<int> answers(starts.size());
    for (auto& [start, rows] : rows_from) {
        size_t found = 0;
        search_until(has_one_target ? backward : forward, {start}, [&](int) {
            while (found < rows.size() && distance[targets[rows[found]]] >= 0) ++found;
            return found == rows.size();
        });
        for (int row : rows) answers[row] = distance[targets[row]];
    }
    for (int answer : answers) out.line(answer);
}

Moves read_moves(const char* text) {
    Moves moves;
    std::istringstream words(text);
    char mark;
    for (Move move; words >> move.step.dx >> mark >> move.step.dy >> mark >> move.repeats;) {
        for (Offset at; words.peek() == ':' && words >> mark >> at.dx >> mark >> at.dy;)
            move.passed.push_back(at);
        if (move.repeats == 0) move.repeats = INT_MAX;
        moves.push_back(std::exchange(move, {}));
    }
    return moves;
}

Moves reversed(Moves moves) {
    for (auto& [step, repeats, passed] : moves) {
        step = {-step.dx, -step.dy};
        for (Offset& at : passed) at = {at.dx + step.dx, at.dy + step.dy};
    }
    return moves;
}

Squares read_squares(const char* text) {
    Squares squares;
    std::istringstream words(text);
    char comma;
    for (int x, y; words >> x >> comma >> y;) squares.push_back((y - 1) * width + x - 1);
    return squares;
}

void read_board(const char* board) {
    if (std::sscanf(board, "%dx%d", &width, &height) == 2) return blocked.resize(width * height);
    std::ifstream file(board);
    for (std::string line; std::getline(file, line); ++height) {
        width = line.size();
        blocked.resize(blocked.size() + width);
        std::ranges::transform(line, blocked.end() - width, [](char mark) { return mark != '.'; });
    }
}

int main(int, char** args) {
    Moves forward = read_moves(args[1]), backward = reversed(forward);
    read_board(args[2]);
    wraps_x = std::strchr(args[3], 'x'), wraps_y = std::strchr(args[3], 'y');
    for (int square : read_squares(args[4])) blocked[square] = true;
    distance.assign(blocked.size(), -1), queue.reserve(blocked.size());

    std::string_view question = args[5];
    if (question == "batch") {
        batch(forward, backward, args[6]);
    } else if (question == "survey") {
        int64_t diameter = 0, total = 0;
        for (int start = 0; start < width * height; ++start) {
            if (blocked[start]) continue;
            search_all(forward, {start});
            for (int square : queue) total += distance[square];
            diameter = std::max<int64_t>(diameter, distance[queue.back()]);
        }
        out.pair(diameter, total), out.end_line();
    } else if (question == "map" || question == "map-to") {
        search_all(question == "map" ? forward : backward, read_squares(args[6]));
        for (int square = 0; square < width * height; ++square) {
            out.number(distance[square]), out.put((square + 1) % width ? ',' : '\n');
            if (out.at >= out.buffer + BLOCK) out.flush();
        }
    } else if (question == "histogram") {
        int most = std::atoi(args[7]);
        search_until(forward, read_squares(args[6]), [=](int next) { return distance[next] == most; });
        std::vector<int> squares_at(distance[queue.back()] + 1);
        for (int square : queue) ++squares_at[distance[square]];
        for (int moves = 0; int squares : squares_at)
            out.number(moves++), out.put(' '), out.line(squares);
    } else if (question == "distance") {
        std::vector<bool> is_target(blocked.size());
        for (int target : read_squares(args[7])) is_target[target] = true;
        int answer = -1;
        search_until(forward, read_squares(args[6]), [&](int next) {
            if (is_target[next]) answer = distance[next];
            return answer >= 0;
        });
        out.line(answer);
    } else {
        Squares route = read_squares(args[6]), nearer;
        search_between(backward, read_squares(args[7])[0], route[0]);
        if (question == "count") {
            std::puts(count_routes(forward, route[0]).get_str().c_str());
        } else if (distance[route[0]] < 0) {
            out.line(-1);
        } else if (question == "routes") {
            print_routes(forward, route);
        } else {
            for (int square = route[0];; square = nearer[0]) {
                print_square(square), out.end_line();
                if (distance[square] == 0) break;
                list_nearer(forward, square, nearer);
            }
        }
    }
}
