// The formulas of docs/algorithms/leaper-plane.md, in scalar code.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

inline int64_t knight(int64_t x, int64_t y) {
    x = std::abs(x), y = std::abs(y);
    uint64_t far = std::max(x, y), sum = x + y;
    uint64_t least = std::max((far + 1) / 2, (sum + 2) / 3);
    bool awkward = sum == 1 || (x == 2 && y == 2);
    return least + ((least + sum) & 1) + 2 * awkward;
}

// Divides out the common factor of 0 < a <= b and turns a piece that keeps its colour.
// Afterwards bu + av = 1, with u ≡ b and v ≡ a (mod 2).
template <class Integer>
struct Reduced {
    Integer a, b, factor, u, v;
    bool is_turned = false;

    // Expects bu + av = factor.
    void reduce() {
        a /= factor, b /= factor;
        is_turned = a % 2 != 0 && b % 2 != 0;
        if (is_turned) {
            Integer half_gap = (b - a) / 2, sum = u + v;
            v = u - v, u = sum;
            b -= half_gap, a = half_gap;
        }
        if (u % 2 != 0 && v % 2 != 0) u -= a, v += b;
    }
};

// A leaper with 0 < a <= b < 2^29, so that no product below passes 2^63.
class Leaper : Reduced<int64_t> {
    // The largest number up to `limit` that is congruent to `residue`.
    static int64_t round_down(int64_t limit, int64_t residue, int64_t modulus) {
        int64_t over = (limit - residue) % modulus;
        return limit - (over < 0 ? over + modulus : over);
    }

public:
    Leaper(int64_t one, int64_t other) {
        a = std::min(one, other), b = std::max(one, other);
        factor = b, u = 1, v = 0;
        for (int64_t rest = a, next_u = 0, next_v = 1; rest != 0;) {
            int64_t times = factor / rest;
            factor = std::exchange(rest, factor - times * rest);
            u = std::exchange(next_u, u - times * next_u);
            v = std::exchange(next_v, v - times * next_v);
        }
        reduce();
    }

    // -1 if there is no route.
    int64_t distance(int64_t x, int64_t y) const {
        if (factor != 1) {
            if (x % factor != 0 || y % factor != 0) return -1;
            x /= factor, y /= factor;
        }
        if (is_turned) {
            if ((x + y) & 1) return -1;
            y = (x - y) / 2, x -= y;
        }
        int64_t far = std::max(std::abs(x), std::abs(y)), near = std::min(std::abs(x), std::abs(y));
        if (a == 0) return far + near;

        int64_t sum = far + near, gap = far - near;
        bool borrows = sum % (b + a) * (b - a) < gap % (b - a) * (b + a);
        int64_t optimum = std::max<int64_t>(sum / (b + a) - gap / (b - a) - borrows, 0) / 2;
        int64_t q = round_down(optimum, far % (2 * b) * v + (near & 1) * b, 2 * b);
        int64_t s = round_down(optimum, near % (2 * a) * u + (far & 1) * a, 2 * a);
        int64_t p = (far - a * q) / b, r = (near - b * s) / a;
        auto moves = [&](int j, int l) {
            return std::max(std::abs(p - 2 * a * j), std::abs(r - 2 * b * l)) +
                   std::max(std::abs(q + 2 * b * j), std::abs(s + 2 * a * l));
        };
        return std::min({moves(0, 0), moves(0, 1), moves(1, 0), moves(1, 1), moves(2, 0),
                         moves(2, 1), moves(1, 2)});
    }
};
