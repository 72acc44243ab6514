//! Steering for the computer: it takes the piece to the place that the bot chose, key by key.
//!
//! None of this belongs to the rules. A replay holds the keys, and so needs no bot.

use crate::control::Control;
use crate::modern::rules::position::Position;
use crate::route::{self, Placement};

/// The longest wait between two keys, in ticks: well within the lock delay.
const LONGEST_GAP: u32 = 10;
/// How many rows the computer lowers a piece in a tick.
const ROWS_A_TICK: usize = 3;

/// The progress of one piece towards its target.
#[derive(Clone, Debug)]
pub struct Steering {
    /// `None` if the bot saw no place, so that the piece is just dropped.
    target: Option<Placement>,
    /// The ticks from one key to the next.
    gap: u32,
    next_key_at: u32,
    drop_at: u32,
}

impl Steering {
    /// Steers a piece that entered in the tick `since`, and is to take `pace` ticks.
    pub fn new(target: Option<Placement>, since: u32, pace: u32) -> Steering {
        let gap = (pace / 8).clamp(1, LONGEST_GAP);
        Steering { target, gap, next_key_at: since + 2 * gap, drop_at: since + pace - 1 }
    }

    /// The keys to tap in this tick. The route is found anew in each tick, since gravity goes on.
    pub fn keys(&mut self, position: &Position, tick: u32) -> Vec<Control> {
        if tick < self.next_key_at {
            return Vec::new();
        }
        let route = self.route(position).unwrap_or(vec![Control::HardDrop]);
        let rows = route.iter().filter(|&&key| key == Control::SoftDrop).count();
        let ticks_needed = (route.len() - rows - 1) as u32 * self.gap + (rows / ROWS_A_TICK) as u32;
        let is_early = tick + ticks_needed < self.drop_at;
        match route[0] {
            // A piece that was lowered early would lock before its time.
            Control::SoftDrop | Control::HardDrop if is_early => Vec::new(),
            Control::SoftDrop => route
                .into_iter()
                .take_while(|&key| key == Control::SoftDrop)
                .take(ROWS_A_TICK)
                .collect(),
            key => {
                self.next_key_at = tick + self.gap;
                vec![key]
            }
        }
    }

    /// The keys that are left. `None` if that is only the drop, or the place is out of reach.
    fn route(&self, position: &Position) -> Option<Vec<Control>> {
        let target = self.target?;
        let falling = position.falling?;
        let well = position.stack.well();
        let piece = falling.piece();
        if piece.kind != target.piece.kind {
            return position.may_hold.then(|| vec![Control::Hold]);
        }
        if piece.sorted_cells() == target.piece.sorted_cells() && falling.spin(well) == target.spin
        {
            return None;
        }
        route::keys(well, piece, target)
    }
}
