//! `fangkuai gomoku`, played through scripts.
