// What the two networks see of one point.
#pragma once
#include "rules.h"

constexpr int PLANES = 16, REACH = 4;
constexpr int OPEN_ARM = 40, LINE_PATTERNS = 121 * 122 / 2;
constexpr int NO_ROW = -1;
enum Content { EMPTY, OWN, OTHER, OUTSIDE };

// Directions 0 and 1 are straight, 2 and 3 diagonal.
DEVICE inline Content look(const Position &position, int cell, int direction, int distance) {
    int x = cell % SIZE + (direction == 1 ? 0 : distance);
    int y = cell / SIZE + (direction == 0 ? 0 : direction == 3 ? -distance : distance);
    if (x < 0 || y < 0 || x >= SIZE || y >= SIZE) return OUTSIDE;
    int bit = y * STRIDE + x;
    return position.own.has(bit) ? OWN : position.other.has(bit) ? OTHER : EMPTY;
}

// The teacher's eight planes for each side: its stone, the directions with room, and for one to
// three stones the directions with at least one, and at least two, runs of five that hold as many.
DEVICE inline void describe(const Position &position, int cell, unsigned char *planes) {
    unsigned long long packed[2] = {};
    Content here = look(position, cell, 0, 0);
    if (here != EMPTY) packed[here - OWN] = 1;
    for (int direction = 0; direction < 4 && here == EMPTY; direction++) {
        unsigned stones[2] = {}, empty = 0;
        for (int i = 0; i <= 2 * REACH; i++) {
            Content content = look(position, cell, direction, i - REACH);
            stones[0] |= (content == OWN) << i, stones[1] |= (content == OTHER) << i;
            empty |= (content == EMPTY) << i;
        }
        for (int side = 0; side < 2; side++) {
            unsigned runs = 0, room = 0; // `runs` has four bits for each count of stones.
            for (int start = 0; start <= REACH; start++)
                if (((stones[side] | empty) >> start & 31) == 31)
                    runs += 1 << 4 * count_ones(stones[side] >> start & 31), room++;
            packed[side] += (unsigned long long)(room >= 3) << 8;
            for (int held = 1; held <= 3; held++) {
                unsigned long long count = runs >> 4 * held & 15;
                packed[side] += ((count >= 1) + 256ull * (count >= 2)) << 16 * held;
            }
        }
    }
    for (int side = 0; side < 2; side++) ((unsigned long long *)planes)[side] = packed[side];
}

// The number of the up to four points on one side of a cell, as `side` sees them.
DEVICE inline int arm(const Position &position, int cell, int direction, int way, Content side) {
    int number = 0;
    for (int distance = 1, weight = 1; distance <= REACH; distance++, weight *= 3) {
        Content content = look(position, cell, direction, way * distance);
        if (content == OUTSIDE) break;
        number += weight * (content == EMPTY ? 1 : content == side ? 2 : 3);
    }
    return number;
}

// The row of the student's codebook for one line through a point.
DEVICE inline int codebook_row(const Position &position, int cell, int direction, Content side) {
    int a = arm(position, cell, direction, 1, side), b = arm(position, cell, direction, -1, side);
    if (look(position, cell, 0, 0) != EMPTY || (a == OPEN_ARM && b == OPEN_ARM)) return NO_ROW;
    int high = a > b ? a : b, low = a + b - high;
    return direction / 2 * LINE_PATTERNS + high * (high + 1) / 2 + low;
}
