// big TABLE [PIECE]: the formula of plane.hpp in GMP's integers. Rows are x,y for the piece given,
// and a,b,x,y without one.
#include <gmpxx.h>

#include "board.hpp"
#include "plane.hpp"

class BigLeaper : Reduced<mpz_class> {
    // Kept between queries, so that none allocates.
    mpz_class optimum, divisor, p, q, r, s, moves, least;
    mpz_class size_p[3], size_q[3], size_r[3], size_s[3];
    mpz_class twice_a, twice_b;

    void round_down_to_optimum(mpz_class& residue, const mpz_class& modulus) {
        residue = optimum - residue;
        mpz_mod(residue.get_mpz_t(), residue.get_mpz_t(), modulus.get_mpz_t());
        residue = optimum - residue;
    }

public:
    void prepare(const mpz_class& one, const mpz_class& other) {
        a = std::min(one, other), b = std::max(one, other);
        mpz_gcdext(factor.get_mpz_t(), u.get_mpz_t(), v.get_mpz_t(), b.get_mpz_t(), a.get_mpz_t());
        reduce();
        twice_a = 2 * a, twice_b = 2 * b, divisor = b * b - a * a;
    }

    // -1 if there is no route. Overwrites x and y.
    const mpz_class& distance(mpz_class& x, mpz_class& y) {
        least = -1;
        if (factor != 1) {
            if (x % factor != 0 || y % factor != 0) return least;
            x /= factor, y /= factor;
        }
        if (is_turned) {
            if (mpz_odd_p(x.get_mpz_t()) != mpz_odd_p(y.get_mpz_t())) return least;
            y = (x - y) / 2, x -= y;
        }
        x = abs(x), y = abs(y);
        if (x < y) x.swap(y);

        optimum = b * y, mpz_submul(optimum.get_mpz_t(), a.get_mpz_t(), x.get_mpz_t());
        if (optimum < 0) optimum = 0;
        optimum /= divisor;
        q = v * x, s = u * y;
        if (mpz_odd_p(y.get_mpz_t())) q += b;
        if (mpz_odd_p(x.get_mpz_t())) s += a;
        round_down_to_optimum(q, twice_b), round_down_to_optimum(s, twice_a);
        p = a * q, p = x - p, mpz_divexact(p.get_mpz_t(), p.get_mpz_t(), b.get_mpz_t());
        r = b * s, r = y - r, mpz_divexact(r.get_mpz_t(), r.get_mpz_t(), a.get_mpz_t());

        for (int i = 0; i < 3; ++i) {
            size_p[i] = abs(p), size_q[i] = abs(q), size_r[i] = abs(r), size_s[i] = abs(s);
            p -= twice_a, q += twice_b, r -= twice_b, s += twice_a;
        }
        for (auto [j, l] : {std::pair{0, 0}, {0, 1}, {1, 0}, {1, 1}, {2, 0}, {2, 1}, {1, 2}}) {
            moves = std::max(size_p[j], size_r[l]) + std::max(size_q[j], size_s[l]);
            if (least < 0 || moves < least) least.swap(moves);
        }
        return least;
    }
};

void read(Cells& cells, char separator, mpz_class& number) {
    std::string_view digits = cells.until(separator);
    cells.at[-1] = '\0';
    number.set_str(digits.data(), 10);
}

int main(int count, char** args) {
    bool has_piece = count > 2;
    BigLeaper leaper;
    if (has_piece) {
        Leap leap = leaps_of(args[2]).back();
        leaper.prepare(leap.dx, leap.dy);
    }
    mpz_class a, b, x, y;
    for_each_row(args[1], [&](Cells& cells) {
        if (!has_piece) read(cells, ',', a), read(cells, ',', b), leaper.prepare(a, b);
        read(cells, ',', x), read(cells, '\n', y);
        out.at += std::strlen(mpz_get_str(out.at, 10, leaper.distance(x, y).get_mpz_t()));
        out.end_line();
    });
}
