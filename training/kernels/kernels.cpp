// The entry points that kernels.py calls. Every argument is a pointer or a long.
#include "features.h"
#include "selfplay.h"

constexpr int BLOCK = 256;
constexpr int GAMES_A_BLOCK = 2; // Games branch too differently to fill a warp.

extern "C" {

long game_bytes() { return sizeof(Game); }

void deal(void *stream, long count, long seed, Position *openings) {
    for_each(count, 32, stream, [=] DEVICE(long i) {
        openings[i] = random_opening({(unsigned long long)(seed * count + i) << 20});
    });
}

// Hands each game the verdict on `leaves`, and replaces them by the next positions to judge.
void advance(void *stream, long count, Game *games, long seed, Position *leaves,
             const float *logits, const float *values, const Position *openings,
             long opening_count, Position *replay_positions, float *replay_policies,
             float *replay_values, unsigned long long *written, long capacity) {
    Replay replay = {replay_positions, replay_policies, replay_values, written, capacity};
    for_each(count, GAMES_A_BLOCK, stream, [=] DEVICE(long i) {
        Game &game = games[i];
        if (game.random.state == 0) game.random.state = seed * count + i + 1;
        if (game.waiting) game.receive(logits + i * CELLS, values[i]);
        for (int tries = 0; tries < FREE_TRIES && !game.waiting; tries++) {
            if (game.nodes == 0) game.plant(openings[game.random.below(opening_count)]);
            else if (game.tree[0].visits == SIMULATIONS) game.move(replay);
            else game.simulate();
        }
        if (game.waiting) leaves[i] = game.tree[game.nodes - 1].position;
    });
}

// planes[position][cell][PLANES]
void teacher_planes(void *stream, long count, const Position *positions, unsigned char *planes) {
    for_each(count * CELLS, BLOCK, stream, [=] DEVICE(long i) {
        describe(positions[i / CELLS], i % CELLS, planes + i * PLANES);
    });
}

// rows[direction][cell][position][side]
void student_rows(void *stream, long count, const Position *positions, int *rows) {
    for_each(4 * CELLS * count * 2, BLOCK, stream, [=] DEVICE(long i) {
        int line = i / (2 * count);
        Content side = i % 2 ? OTHER : OWN;
        rows[i] = codebook_row(positions[i / 2 % count], line % CELLS, line / CELLS, side);
    });
}

// sums[i] = the sum over k of table[rows[k][i]]
void gather(void *stream, long count, long terms, long width, const int *rows, const float *table,
            float *sums) {
    for_each(count * width, BLOCK, stream, [=] DEVICE(long i) {
        unsigned item = unsigned(i) / unsigned(width), channel = unsigned(i) % unsigned(width);
        float sum = 0;
        for (int k = 0; k < terms; k++) {
            int row = rows[k * count + item];
            if (row != NO_ROW) sum += table[row * width + channel];
        }
        sums[i] = sum;
    });
}

// The gradient of `gather`.
void scatter(void *stream, long count, long terms, long width, const int *rows, float *table,
             const float *sums) {
    for_each(count * width, BLOCK, stream, [=] DEVICE(long i) {
        unsigned item = unsigned(i) / unsigned(width), channel = unsigned(i) % unsigned(width);
        float sum = sums[i];
        for (int k = 0; k < terms && sum != 0; k++) {
            int row = rows[k * count + item];
            if (row != NO_ROW) fetch_add(table + row * width + channel, sum);
        }
    });
}
}
