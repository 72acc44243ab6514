//! Gomoku.

pub mod engine;
