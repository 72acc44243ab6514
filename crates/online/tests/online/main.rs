//! Rooms with three toy games: a field a player, a shared board, and turns.

mod rights;
mod simulated;
mod toys;
