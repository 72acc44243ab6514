// Freestyle Gomoku on 15x15 bitboards: fives, fours and wins by continuous fours.
#pragma once
#include "launch.h"

constexpr int SIZE = 15, CELLS = SIZE * SIZE;
constexpr int STRIDE = 16; // One spare column keeps lines from wrapping.
constexpr int WORDS = 8;

struct Bits {
    unsigned word[WORDS];

    DEVICE bool has(int bit) const { return word[bit / 32] >> bit % 32 & 1; }
    DEVICE int count() const {
        int sum = 0;
        for (int i = 0; i < WORDS; i++) sum += count_ones(word[i]);
        return sum;
    }
    DEVICE int first() const {
        int bit = -1;
        for (int i = WORDS - 1; i >= 0; i--)
            if (word[i]) bit = 32 * i + lowest_one(word[i]);
        return bit;
    }
};

#define EACH_WORD(value)                                                                           \
    Bits out;                                                                                      \
    for (int i = 0; i < WORDS; i++) out.word[i] = value;                                           \
    return out

DEVICE inline Bits operator&(Bits a, Bits b) { EACH_WORD(a.word[i] & b.word[i]); }
DEVICE inline Bits operator|(Bits a, Bits b) { EACH_WORD(a.word[i] | b.word[i]); }
DEVICE inline Bits operator-(Bits a, Bits b) { EACH_WORD(a.word[i] & ~b.word[i]); }
DEVICE inline Bits operator<<(Bits a, int n) {
    EACH_WORD(a.word[i] << n | (i > 0 ? a.word[i - 1] >> (32 - n) : 0));
}
DEVICE inline Bits operator>>(Bits a, int n) {
    EACH_WORD(a.word[i] >> n | (i + 1 < WORDS ? a.word[i + 1] << (32 - n) : 0));
}
DEVICE inline Bits only(int bit) { EACH_WORD(i == bit / 32 ? 1u << bit % 32 : 0); }
DEVICE inline Bits whole_board() { EACH_WORD(i + 1 < WORDS ? 0x7fff7fffu : 0x7fffu); }

DEVICE inline int bit_of(int cell) { return cell / SIZE * STRIDE + cell % SIZE; }
DEVICE inline int step_of(int direction) { return direction == 0 ? 1 : STRIDE - 2 + direction; }

// The stones of the side to move and of its opponent.
struct Position {
    Bits own, other;

    DEVICE Bits empty() const { return whole_board() - own - other; }
    DEVICE Position passed() const { return {other, own}; }
    DEVICE Position after(int bit) const { return {other, own | only(bit)}; }
};

// The empty points where the side to move would make a five, or a four.
struct Threats {
    Bits fives, fours;
};

DEVICE OUT_OF_LINE inline Threats threats(Position position) {
    Bits empty = position.empty();
    Threats found = {};
    for (int direction = 0; direction < 4; direction++) {
        int step = step_of(direction);
        // For the run of five that starts at each point: is it free, and how many gaps has it?
        Bits usable = empty | position.own, gap = empty;
        Bits free = usable, one = gap, two = {}, three = {};
        for (int i = 1; i < 5; i++) {
            usable = usable >> step, gap = gap >> step;
            free = free & usable;
            three = three | (two & gap), two = two | (one & gap), one = one | gap;
        }
        Bits fives = (free & one) - two, fours = (free & two) - three;
        for (int i = 1; i < 5; i++) fives = fives | fives << step, fours = fours | fours << step;
        found = {found.fives | (fives & empty), found.fours | (fours & empty)};
    }
    return found;
}

// The points within four steps of `bit` along its lines.
DEVICE inline Bits star(int bit) {
    Bits all = {};
    for (int direction = 0; direction < 4; direction++) {
        Bits line = only(bit);
        for (int i = 1; i < 5; i++)
            line = (line | line << step_of(direction) | line >> step_of(direction)) & whole_board();
        all = all | line;
    }
    return all;
}

// Whether the side to move wins by fours alone, as far as a short search can tell.
DEVICE inline bool wins_by_fours(Position start, Bits fours) {
    constexpr int MAX_TRIES = 32;
    // Breadth first, so that short wins are found before the tries run out.
    Position positions[MAX_TRIES + 1];
    Bits moves[MAX_TRIES + 1];
    positions[0] = start, moves[0] = fours;
    int queued = 1, tries = 0;
    for (int next = 0; next < queued; next++) {
        for (Bits left = moves[next]; left.count() > 0; left = left - only(left.first())) {
            if (tries++ == MAX_TRIES) return false;
            int move = left.first();
            Position attacked = positions[next].after(move);
            Threats made = threats(attacked.passed());
            if (made.fives.count() > 1) return true;
            Position blocked = attacked.after(made.fives.first());
            Bits counters = threats(blocked.passed()).fives;
            Bits sequels = threats(blocked).fours & (counters.count() > 0 ? counters : star(move));
            if (counters.count() < 2 && sequels.count() > 0)
                positions[queued] = blocked, moves[queued++] = sequels;
        }
    }
    return false;
}

// A position with its forced blocks played out.
struct Settled {
    Position position;
    int sign;    // -1 if the other side is now to move.
    int outcome; // For the side now to move: 1 won, -1 lost, 0 open.
};

DEVICE inline Settled settle(Position position) {
    for (int sign = 1;; sign = -sign) {
        Threats own = threats(position);
        if (own.fives.count() > 0) return {position, sign, 1};
        Bits blocks = threats(position.passed()).fives;
        if (blocks.count() > 1) return {position, sign, -1};
        if (blocks.count() == 0) return {position, sign, wins_by_fours(position, own.fours)};
        position = position.after(blocks.first());
    }
}
