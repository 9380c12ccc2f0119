// Input and output in large blocks. A baseline knows its input's layout, and checks little.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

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

// Standard output. It is flushed only between lines, so a line must fit in one block.
struct Output {
    char buffer[2 * BLOCK];
    char* at = buffer;

    void put(char c) { *at++ = c; }
    void put(std::string_view text) { at += text.copy(at, text.size()); }
    void number(int64_t value) { at = std::to_chars(at, at + 20, value).ptr; }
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

    // Allows blanks before the number, and ".0" after it.
    int64_t integer() {
        while (*at == ' ') ++at;
        int64_t value = parse<int64_t>();
        if (at[-1] == '.') at += 2;
        return value;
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
    static char buffer[2 * BLOCK];
    std::FILE* file = open_file(path);
    std::setvbuf(file, nullptr, _IONBF, 0);
    size_t size = 0;
    while (size_t got = std::fread(buffer + size, 1, sizeof buffer - size, file)) {
        size += got;
        Cells cells{buffer, buffer + std::string_view(buffer, size).rfind('\n') + 1};
        if (header == Header::present) cells.until('\n');
        header = Header::absent;
        while (cells.at < cells.end) read_row(cells);
        size -= cells.end - buffer;
        std::memmove(buffer, cells.end, size);
    }
}
