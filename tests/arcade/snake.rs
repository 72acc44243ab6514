//! `fangkuai snake`, played through scripts.
