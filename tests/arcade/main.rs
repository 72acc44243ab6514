//! Tests of the `fangkuai` program, from outside.

mod draw;
mod golden;
mod gomoku;
mod snake;
mod support;
mod tetris;
mod typing;
