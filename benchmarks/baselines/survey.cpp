// survey wide A B SIDE    the diameter of a square board on which the corner rule holds
// survey sweep A B SIDE   "components,diameter" for each leaper up to A,B on each board up to SIDE
// survey means A B SIDE   "diameter,total distance" on a square board with an even side
#include <array>
#include <bit>

#include "board.hpp"
#include "plane.hpp"

// The corner rule: distances are those of the plane, except that a square within a x a of a corner
// has only two moves. The piece has coprime a < b with an odd sum.
int wide_diameter(int a, int b, int side) {
    int last = side - 1, span = 2 * side - 1, diameter = 0;
    std::vector<int16_t> table(span * span);
    auto plane = [&](int x, int y) { return &table[(last + y) * span + last + x]; };

    Leaper leaper(a, b);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < y; ++x) *plane(x, y) = *plane(y, x);
        for (int x = y; x < side; ++x) {
            int moves = *plane(x, y) = leaper.distance(x, y);
            bool fits_outside_corners = y <= last - 2 * a || x <= last - a;
            if (fits_outside_corners) diameter = std::max(diameter, moves);
        }
        std::reverse_copy(plane(1, y), plane(side, y), plane(-last, y));
        if (y > 0) std::copy_n(plane(-last, y), span, plane(-last, -y));
    }

    // By symmetry, half of one corner holds all the starts that are left.
    for (int y0 = 0; y0 < a; ++y0)
        for (int x0 = y0; x0 < a; ++x0) {
            auto by_steep = [&](int x, int y) { return plane(x - x0 - a, y - y0 - b); };
            auto by_flat = [&](int x, int y) { return plane(x - x0 - b, y - y0 - a); };
            auto to = [&](int x, int y) { return 1 + std::min(*by_steep(x, y), *by_flat(x, y)); };
            for (int y = 0; y < side; ++y) {
                int corner = y < a || y > last - a ? a : 0, up = y < a ? 1 : -1;
                const int16_t *steep = by_steep(0, y), *flat = by_flat(0, y);
                int16_t most = 0;
                for (int x = corner; x < side - corner; ++x)
                    most = std::max(most, std::min(steep[x], flat[x]));
                diameter = std::max(diameter, 1 + most);

                auto enter = [&](int x, int right) {
                    int before =
                        std::min(to(x + right * a, y + up * b), to(x + right * b, y + up * a));
                    if (x != x0 || y != y0) diameter = std::max(diameter, 1 + before);
                };
                for (int x = 0; x < corner; ++x) enter(x, 1), enter(last - x, -1);
            }
        }
    return diameter;
}

// A board as lists of neighbours. A move that leaves the board stays where it is instead.
class Graph {
    std::vector<std::array<uint16_t, 8>> neighbours;
    std::vector<int> quarter;
    std::vector<Searches> reached, next;

public:
    int diameter;
    int64_t quarter_total;

    void build(int a, int b, int width, int height) {
        const Leap leaps[] = {{a, b},  {b, a},  {-a, b},  {-b, a},
                              {a, -b}, {b, -a}, {-a, -b}, {-b, -a}};
        neighbours.resize(width * height), quarter.clear();
        for (int y = 0, square = 0; y < height; ++y)
            for (int x = 0; x < width; ++x, ++square) {
                if (2 * x < width && 2 * y < height) quarter.push_back(square);
                for (int i = 0; i < 8; ++i) {
                    auto [dx, dy] = leaps[i];
                    bool lands =
                        unsigned(x + dx) < unsigned(width) && unsigned(y + dy) < unsigned(height);
                    neighbours[square][i] = lands ? square + dy * width + dx : square;
                }
            }
    }

    // Searches from one quarter of the board, which stands for the rest, 256 starts at once.
    template <bool WITH_TOTAL>
    void search() {
        size_t squares = neighbours.size();
        diameter = 0, quarter_total = 0, next.resize(squares);
        for (size_t first = 0; first < quarter.size(); first += SEARCHES) {
            reached.assign(squares, Searches{});
            for (size_t i = first; i < std::min(first + SEARCHES, quarter.size()); ++i)
                reached[quarter[i]] = only(i - first);
            for (int moves = 1;; ++moves, reached.swap(next)) {
                const Searches* before = reached.data();
                Searches *after = next.data(), grew{};
                int64_t arrivals = 0;
                for (size_t square = 0; square < squares; ++square) {
                    Searches now = before[square];
                    for (int neighbour : neighbours[square]) now |= before[neighbour];
                    Searches arrived = now ^ before[square];
                    after[square] = now, grew |= arrived;
                    if constexpr (WITH_TOTAL)
                        for (int word = 0; word < 4; ++word)
                            arrivals += std::popcount(arrived[word]);
                }
                if (!any(grew)) break;
                diameter = std::max(diameter, moves), quarter_total += moves * arrivals;
            }
        }
    }

    int components() const {
        std::vector<uint16_t> is_seen(neighbours.size()), stack(neighbours.size() + 1);
        int found = 0;
        for (size_t seed = 0; seed < neighbours.size(); ++seed) {
            if (std::exchange(is_seen[seed], true)) continue;
            ++found, stack[0] = seed;
            // Every neighbour is written and only a new one is kept, which saves a branch.
            for (int height = 1; height > 0;)
                for (int neighbour : neighbours[stack[--height]]) {
                    stack[height] = neighbour;
                    height += !std::exchange(is_seen[neighbour], true);
                }
        }
        return found;
    }
};

int main(int, char** args) {
    std::string_view question = args[1];
    int a = std::atoi(args[2]), b = std::atoi(args[3]), side = std::atoi(args[4]);
    Graph graph;
    if (question == "wide") {
        out.line(wide_diameter(a, b, side));
    } else if (question == "means") {
        graph.build(a, b, side, side), graph.search<true>();
        out.pair(graph.diameter, 4 * graph.quarter_total), out.end_line();
    } else {
        for (int short_leg = 0; short_leg <= a; ++short_leg)
            for (int long_leg = std::max(short_leg, 1); long_leg <= b; ++long_leg)
                for (int width = 1; width <= side; ++width)
                    for (int height = width; height <= side; ++height) {
                        graph.build(short_leg, long_leg, width, height), graph.search<false>();
                        out.pair(graph.components(), graph.diameter), out.end_line();
                    }
    }
}
