//! Tests of the `fangkuai` program, from outside.

mod accidents;
mod cli;
mod compat;
mod computer;
mod documents;
mod draw;
mod exchange;
mod generated;
mod golden;
mod gomoku;
mod layers;
mod mark;
mod online;
mod players;
mod replay;
mod screens;
mod shell;
mod snake;
mod store;
mod support;
mod tetris;
mod tetris_bot;
mod typing;
