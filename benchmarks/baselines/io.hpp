// Input and output in large blocks. A baseline knows its input's layout, and checks little.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <utility>

constexpr size_t BLOCK = 1 << 16;

[[noreturn]] inline void fail(const char* why) {
    std::fprintf(stderr, "%s\n", why);
    std::exit(2);
}

inline std::FILE* open_file(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (!file) fail("cannot open the input");
    return file;
}

// Each number under 10,000 as four digits, with the first in the lowest byte.
inline constexpr auto FOUR_DIGITS = [] {
    std::array<uint32_t, 10'000> all{};
    for (uint32_t n = 0; n < all.size(); ++n)
        all[n] = n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
    return all;
}();

constexpr uint64_t EIGHT_ZEROS = 0x3030303030303030, TEN_TO_THE_8 = 100'000'000;

// Writes a number eight digits at a time, and returns the end of its text.
[[gnu::always_inline]] inline char* write_number(char* at, int64_t number) {
    auto write = [&at](uint32_t eight, bool is_leading) {
        uint64_t digits = FOUR_DIGITS[eight / 10'000] | uint64_t{FOUR_DIGITS[eight % 10'000]} << 32;
        int zeros = is_leading ? std::countr_zero(digits | uint64_t{1} << 56) / 8 : 0;
        digits = digits >> 8 * zeros | EIGHT_ZEROS;
        std::memcpy(at, &digits, 8), at += 8 - zeros;
    };
    if (number < 0) *at++ = '-';
    uint64_t value = std::abs(number);
    uint64_t high = value >> 32 ? value / TEN_TO_THE_8 : uint32_t(value) / uint32_t{TEN_TO_THE_8};
    if (high >= TEN_TO_THE_8) write(high / TEN_TO_THE_8, true), write(high % TEN_TO_THE_8, false);
    else if (high >= 10) write(high, true);
    else if (high > 0) *at++ = '0' + high;
    write(value - high * TEN_TO_THE_8, high == 0);
    return at;
}

// Standard output. It is flushed only between lines, so a line must fit in one block.
struct Output {
    char buffer[2 * BLOCK];
    char* at = buffer;

    void put(char c) { *at++ = c; }
    void put(std::string_view text) { at += text.copy(at, text.size()); }
    void number(int64_t value) { at = write_number(at, value); }
    void pair(int64_t x, int64_t y) { number(x), put(','), number(y); }
    void line(int64_t value) { number(value), end_line(); }
    void end_line() {
        put('\n');
        if (at >= buffer + BLOCK) flush();
    }
    void flush() {
        std::fwrite(buffer, 1, at - buffer, stdout);
        at = buffer;
    }
    Output() { std::setvbuf(stdout, nullptr, _IONBF, 0); }
    ~Output() { flush(); }
};

inline Output out;

// Reads cells from whole lines. Each call also takes the separator after its cell.
struct Cells {
    char *at, *end;

    template <class T>
    T parse() {
        T value;
        auto [stop, error] = std::from_chars(at, end, value);
        if (error != std::errc()) fail("not a number");
        at += stop - at + 1;
        return value;
    }

    // Reads the first eight digits at once. With DECORATED, a blank or + may stand before them,
    // and ".0" after.
    template <bool DECORATED = false>
    [[gnu::always_inline]] int64_t integer() {
        char* text = at;
        if (DECORATED) text += (*text == ' ') | (*text == '+');
        bool is_negative = *text == '-';
        text += is_negative;
        uint64_t value;
        std::memcpy(&value, text, 8);
        // Of the characters in a table of numbers, only digits have bit 4.
        if (uint64_t others = ~value & 0x1010101010101010) {
            int digits = std::countr_zero(others) / 8;
            value <<= 64 - 8 * digits, text += digits;
        } else {
            text += 8;
        }
        value &= 0x0f0f0f0f0f0f0f0f;
        value = (value * 10 + (value >> 8)) & 0x00ff00ff00ff00ff;
        value = (value * 100 + (value >> 16)) & 0x0000ffff0000ffff;
        value = uint32_t(value * 10'000 + (value >> 32));
        for (; *text >= '0'; ++text) value = 10 * value + (*text - '0');
        if (DECORATED && *text == '.') text += 2;
        at = text + 1;
        return (value ^ -uint64_t{is_negative}) + is_negative;
    }

    std::string_view until(char stop) {
        std::string_view text(at, static_cast<char*>(std::memchr(at, stop, end - at)));
        at += text.size() + 1;
        return text;
    }
};

enum class Header { present, absent };

// Calls `read_row(cells)`, which must take one whole line, until the file ends.
template <class F>
void for_each_row(const char* path, F read_row, Header header = Header::present) {
    static char buffer[BLOCK + sizeof(uint64_t)];
    std::FILE* file = open_file(path);
    std::setvbuf(file, nullptr, _IONBF, 0);
    size_t size = 0;
    while (size_t got = std::fread(buffer + size, 1, BLOCK - size, file)) {
        size += got;
        Cells cells{buffer, buffer + std::string_view(buffer, size).rfind('\n') + 1};
        if (header == Header::present) cells.until('\n');
        header = Header::absent;
        while (cells.at < cells.end) read_row(cells);
        size -= cells.end - buffer;
        std::memmove(buffer, cells.end, size);
    }
}
