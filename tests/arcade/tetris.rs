//! `fangkuai tetris`, played through scripts.
