//! Tests of the `fangkuai` program, from outside.

mod gomoku;
mod golden;
mod snake;
mod support;
mod tetris;
mod typing;
