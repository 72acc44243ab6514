//! Tests of the `fangkuai` program, from outside.

mod golden;
mod gomoku;
mod snake;
mod support;
mod tetris;
mod typing;
