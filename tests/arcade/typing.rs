//! `fangkuai typing`, played through scripts.
