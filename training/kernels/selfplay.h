// One game of self-play by Gumbel tree search, advanced by one network evaluation at a time.
#pragma once
#include "rules.h"
#include <math.h>

constexpr int WIDTH = 12;        // Moves kept at a node.
constexpr int ROOT_WIDTH = 8;    // Moves that enter the halving at the root.
constexpr int SIMULATIONS = 32;  // For each move.
constexpr int MAX_STONES = 160;  // Longer games end on the search's value.
constexpr int FREE_TRIES = 3;    // Simulations a step that may end without the network.
constexpr float DISCOUNT = 0.995f, LAMBDA = 0.8f;
constexpr int UNSEEN = 0, DECIDED = -1;

struct Random {
    unsigned long long state;

    DEVICE unsigned next() {
        unsigned long long z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        return (z ^ z >> 27) * 0x94d049bb133111eb >> 32;
    }
    DEVICE int below(int limit) { return next() % limit; }
    DEVICE float gumbel() { return -logf(-logf(((next() >> 9) + 0.5f) / (1 << 23))); }
};

// A cluster of random stones anywhere on the board.
DEVICE inline Position random_opening(Random random) {
    int stones = 1 + random.below(10), radius = 2 + random.below(4);
    int column = 1 + random.below(SIZE - 2), row = 1 + random.below(SIZE - 2);
    Position position = {};
    while (stones > 0) {
        int x = column - radius + random.below(2 * radius + 1);
        int y = row - radius + random.below(2 * radius + 1);
        if (x < 0 || y < 0 || x >= SIZE || y >= SIZE) continue;
        if (!position.empty().has(y * STRIDE + x)) continue;
        Position next = position.after(y * STRIDE + x);
        Settled settled = settle(next);
        if (settled.outcome != 0 || settled.position.empty().count() != next.empty().count()) break;
        position = next, stones--;
    }
    return position;
}

struct Edge {
    int cell, visits, child;
    float logit, noise, value;
};

struct Node {
    Position position;
    int parent, slot, sign; // `sign` turns this node's value into its parent's.
    int visits;
    float estimate; // The network's value.
    float value;    // The search's value.
    float unseen;   // The value assumed for moves not yet tried.
    float trust;    // Logits for each unit of value.
    Edge edges[WIDTH];

    DEVICE float improved(const Edge &edge) const {
        return edge.logit + (edge.visits > 0 ? trust * (edge.value - unseen) : 0);
    }

    // Keeps the best moves, with Gumbel noise if `random` is given.
    DEVICE void expand(const float *logits, float network_value, Random *random) {
        Bits empty = position.empty();
        int kept = 0;
        float floor = -INFINITY;
        for (int cell = 0; cell < CELLS; cell++) {
            float logit = logits[cell], noise = random ? random->gumbel() : 0;
            if (logit + noise <= floor || !empty.has(bit_of(cell))) continue;
            int at = kept < WIDTH ? kept++ : WIDTH - 1;
            for (; at > 0 && edges[at - 1].logit + edges[at - 1].noise < logit + noise; at--)
                edges[at] = edges[at - 1];
            edges[at] = {cell, 0, UNSEEN, logit, noise, 0};
            if (kept == WIDTH) floor = edges[WIDTH - 1].logit + edges[WIDTH - 1].noise;
        }
        visits = 0, trust = 0;
        estimate = value = unseen = network_value;
    }

    // The network's value, blended with that of the tried moves under softmax(logit + lean * value).
    DEVICE float blend(float lean) const {
        float sum = 0, mass = 0;
        for (const Edge &edge : edges) {
            if (edge.visits == 0) continue;
            float weight = expf(fmaxf(edge.logit + lean * (edge.value - 1), -80));
            sum += weight * edge.value, mass += weight;
        }
        return (estimate + visits * sum / mass) / (1 + visits);
    }

    DEVICE void record(int tried, float result) {
        edges[tried].value = result, edges[tried].visits++, visits++;
        int most = 0;
        bool won = false;
        for (const Edge &edge : edges) {
            most = edge.visits > most ? edge.visits : most;
            won |= edge.child == DECIDED && edge.value > 0;
        }
        trust = 0.2f * (50 + most);
        unseen = blend(0);
        value = won ? DISCOUNT : blend(trust);
    }

    // The move whose share of the visits lags most behind the improved policy.
    DEVICE int select() const {
        float mass = 0, best = -INFINITY;
        for (const Edge &edge : edges) mass += expf(improved(edge));
        int choice = 0;
        for (int i = 0; i < WIDTH; i++) {
            float lag = expf(improved(edges[i])) / mass - edges[i].visits / (1.0f + visits);
            if (lag > best) best = lag, choice = i;
        }
        return choice;
    }

    // The best root move among those tried exactly `tried` times.
    DEVICE int best_tried(int tried) const {
        float best = -INFINITY;
        int choice = 0;
        for (int i = 0; i < ROOT_WIDTH; i++) {
            float score = edges[i].noise + improved(edges[i]);
            if (edges[i].visits == tried && score > best) best = score, choice = i;
        }
        return choice;
    }
};

// Sequential halving: 8 moves get one visit each, 4 of them three more, and 2 another six.
DEVICE inline int visits_before(int simulation) {
    if (simulation < 8) return simulation / 8;
    if (simulation < 20) return 1 + (simulation - 8) / 4;
    return 4 + (simulation - 20) / 2;
}

// A ring of training samples, filled as games end.
struct Replay {
    Position *positions;
    float *policies, *values;
    unsigned long long *written;
    long capacity;
};

struct Turn {
    Position position;
    float policy[CELLS], value;
    int sign; // Turns the next turn's value into this one's.
};

// All zeroes is a game that has not begun.
struct Game {
    Random random;
    int turns, nodes;
    bool waiting; // For the network's verdict on the newest node.
    Node tree[SIMULATIONS + 1];
    Turn history[MAX_STONES];

    DEVICE void plant(Position position) { tree[0].position = position, nodes = 1, waiting = true; }

    DEVICE void back_up(int index) {
        for (; index > 0; index = tree[index].parent) {
            const Node &node = tree[index];
            tree[node.parent].record(node.slot, DISCOUNT * node.sign * node.value);
        }
    }

    DEVICE void receive(const float *logits, float value) {
        bool root = nodes == 1;
        tree[nodes - 1].expand(logits, value, root ? &random : nullptr);
        if (root)
            for (int cell = 0; cell < CELLS; cell++) history[turns].policy[cell] = logits[cell];
        back_up(nodes - 1);
        waiting = false;
    }

    DEVICE void simulate() {
        int index = 0, slot = tree[0].best_tried(visits_before(tree[0].visits));
        while (tree[index].edges[slot].child > 0)
            index = tree[index].edges[slot].child, slot = tree[index].select();
        Edge &edge = tree[index].edges[slot];
        if (edge.child == UNSEEN) {
            Settled next = settle(tree[index].position.after(bit_of(edge.cell)));
            if (next.outcome == 0) {
                Node &leaf = tree[edge.child = nodes++];
                leaf.position = next.position, leaf.sign = -next.sign;
                leaf.parent = index, leaf.slot = slot;
                waiting = true;
                return;
            }
            edge.child = DECIDED, edge.value = -DISCOUNT * next.sign * next.outcome;
        }
        tree[index].record(slot, edge.value);
        back_up(index);
    }

    // Plays the search's move. The stored policy is the improved one, as logits.
    DEVICE void move(Replay replay) {
        const Node &root = tree[0];
        Turn &turn = history[turns++];
        for (const Edge &edge : root.edges) turn.policy[edge.cell] = root.improved(edge);
        const Edge &choice = root.edges[root.best_tried(10)];
        Settled next = settle(root.position.after(bit_of(choice.cell)));
        turn.position = root.position, turn.value = root.value, turn.sign = -next.sign;
        if (next.outcome != 0) finish(DISCOUNT * turn.sign * next.outcome, replay);
        else if (CELLS - next.position.empty().count() >= MAX_STONES) finish(root.value, replay);
        else plant(next.position);
    }

    // Stores the game with TD(lambda) values; `result` is for whoever moved last.
    DEVICE void finish(float result, Replay replay) {
        unsigned long long first = fetch_add(replay.written, (unsigned long long)turns);
        for (int t = turns - 1; t >= 0; t--) {
            long at = (first + t) % replay.capacity;
            result = LAMBDA * result + (1 - LAMBDA) * history[t].value;
            replay.positions[at] = history[t].position, replay.values[at] = result;
            for (int cell = 0; cell < CELLS; cell++)
                replay.policies[at * CELLS + cell] = history[t].policy[cell];
            if (t > 0) result *= DISCOUNT * history[t - 1].sign;
        }
        turns = nodes = 0;
    }
};
