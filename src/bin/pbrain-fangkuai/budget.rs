//! How much time, memory and search a move may take.

use std::time::Duration;

const MIB: usize = 1 << 20;
/// What the program needs besides its table.
pub const BASE_MEMORY: usize = 6 * MIB;
/// What each thread after the first needs, with the part of its stack that it uses.
const THREAD_MEMORY: usize = MIB / 2;
const MAX_TABLE: usize = 512 * MIB;
/// The table's size for each millisecond of a move, which holds the positions of several moves.
const TABLE_BYTES_A_MILLISECOND: usize = 32 << 10;
/// A move takes at most the time left divided by this.
const MOVES_AHEAD: u32 = 16;
/// A forced move is searched only for its value, so it takes a move's time divided by this.
const FORCED_HASTE: u32 = 8;
/// The time that is kept back for the reply to reach the manager.
const TRANSIT: Duration = Duration::from_millis(6);

/// The manager's limits. `None` is no limit.
pub struct Budget {
    pub turn: Duration,
    /// `None` until the manager says; zero for no limit.
    pub game: Option<Duration>,
    pub left: Option<Duration>,
    pub memory: Option<usize>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub threads: Option<usize>,
}

impl Default for Budget {
    fn default() -> Budget {
        Budget {
            turn: Duration::from_secs(1),
            game: None,
            left: None,
            memory: None,
            nodes: None,
            depth: None,
            threads: Some(1),
        }
    }
}

impl Budget {
    pub fn thinking_time(&self) -> Duration {
        let left = self.left.filter(|_| self.game != Some(Duration::ZERO));
        let allowed = left.map_or(self.turn, |left| self.turn.min(left / MOVES_AHEAD));
        (allowed - allowed / 32).saturating_sub(TRANSIT)
    }

    pub fn time_for_a_forced_move(&self) -> Duration {
        self.thinking_time() / FORCED_HASTE
    }

    /// How many threads search. More than the cores would make moves late, and all must fit in the
    /// quarter of the spare memory that the table leaves.
    pub fn thread_count(&self, cores: usize) -> usize {
        let spare = self.memory.map_or(usize::MAX, |all| all.saturating_sub(BASE_MEMORY) / 4);
        self.threads.unwrap_or(cores).min(cores).min(1 + spare / THREAD_MEMORY)
    }

    /// Keeps the game's clock for a manager that does not send it with every move.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// The size for the transposition table. A new table is empty, so the `current` size is kept
    /// unless it is too much or far too little.
    pub fn table_bytes(&self, current: usize) -> usize {
        let most = self.memory.map_or(MAX_TABLE, |all| all.saturating_sub(BASE_MEMORY) / 4 * 3);
        let milliseconds = self.thinking_time().as_millis().clamp(8, 1 << 16) as usize;
        let wanted = (milliseconds * TABLE_BYTES_A_MILLISECOND).min(most).min(MAX_TABLE);
        if current > most || current < wanted / 2 { wanted } else { current }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_move_keeps_within_its_turn_and_a_long_game_within_its_clock() {
        let mut budget = Budget { turn: ms(200), ..Budget::default() };
        assert!((ms(180)..ms(195)).contains(&budget.thinking_time()));
        budget.left = Some(ms(2000));
        for _ in 0..242 {
            budget.spend(budget.thinking_time() + ms(1) / 4);
        }
        assert!(budget.left > Some(Duration::ZERO));
        assert_eq!(budget.thinking_time(), Duration::ZERO);
    }

    #[test]
    fn a_game_without_a_limit_ignores_the_time_left() {
        let unlimited = Budget { game: Some(ms(0)), left: Some(ms(0)), ..Budget::default() };
        assert_eq!(unlimited.thinking_time(), Budget::default().thinking_time());
    }

    #[test]
    fn threads_are_one_until_asked_for_and_then_fit_the_cores_and_the_memory() {
        assert_eq!(Budget::default().thread_count(8), 1);
        let count =
            |threads, memory| Budget { threads, memory, ..Budget::default() }.thread_count(8);
        assert_eq!([Some(3), Some(99), None].map(|threads| count(threads, None)), [3, 8, 8]);
        assert_eq!([6, 10, 70].map(|size| count(None, Some(size * MIB))), [1, 3, 8]);
    }

    #[test]
    fn the_table_shrinks_to_fit_the_memory_and_is_otherwise_kept() {
        let mut budget = Budget { turn: Duration::MAX, ..Budget::default() };
        assert_eq!(budget.table_bytes(0), MAX_TABLE);
        budget.memory = Some(70 * MIB);
        assert_eq!(budget.table_bytes(MAX_TABLE), 48 * MIB);
        budget.turn = ms(0);
        assert_eq!(budget.table_bytes(48 * MIB), 48 * MIB);
    }
}
