//! What a caller asks of a search.

pub const MAX_DEPTH: u32 = 160;

/// When a search ends, and what it looks for.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// In steps of deepening, each about a ply along the likely lines.
    pub depth: u32,
    pub nodes: u64,
    pub stop: &'a dyn Fn() -> bool,
    /// Each move at the root gets a bonus of up to this much, drawn from the seed.
    pub root_noise: i32,
    pub seed: u64,
    /// How many of the best moves get a score and a main line.
    pub lines: usize,
    /// Whether to search on when there is one sensible move, for the sake of the score.
    pub needs_score: bool,
    /// Whether a lost position gets the move that is hardest to refute, and not the longest line.
    /// With several `lines` it never does, since they are listed by their scores.
    pub resists: bool,
}

impl<'a> Limits<'a> {
    /// The best move, searched for until `stop` says so.
    pub fn until(stop: &'a dyn Fn() -> bool) -> Limits<'a> {
        Limits {
            depth: MAX_DEPTH,
            nodes: u64::MAX,
            stop,
            root_noise: 0,
            seed: 0,
            lines: 1,
            needs_score: false,
            resists: true,
        }
    }
}
