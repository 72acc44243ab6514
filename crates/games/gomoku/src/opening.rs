//! Who acts next and what they must do: place stones or, under Swap2, choose a colour.

use fangkuai_gomoku_engine::Stone;
use serde::{Deserialize, Serialize};

/// Under Swap2 the first player places this many stones, and the second may add two.
pub const FIRST_STONES: usize = 3;
const ALL_STONES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    /// The first player has black.
    #[default]
    Free,
    Swap2,
}

/// One of the two at the board, who under Swap2 have no colour at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    First,
    Second,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::First, Player::Second];

    pub fn other(self) -> Player {
        match self {
            Player::First => Player::Second,
            Player::Second => Player::First,
        }
    }
}

/// What Swap2 lets a player decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Swap2Decision {
    Take(Stone),
    AddTwo,
}

impl Swap2Decision {
    /// In the order of their keys, and of their numbers in replays.
    pub const ALL: [Swap2Decision; 3] = [
        Swap2Decision::Take(Stone::Black),
        Swap2Decision::Take(Stone::White),
        Swap2Decision::AddTwo,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Place this many more of the opening's stones.
    Open(usize),
    Choose {
        may_add_two: bool,
    },
    Move,
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Task::Open(_) => "open",
            Task::Choose { .. } => "choose",
            Task::Move => "move",
        }
    }
}

/// How far the opening has come. The board holds the stones, whose colours always alternate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turns {
    opening: Opening,
    two_added: bool,
    /// Who has black, once that is settled.
    black: Option<Player>,
}

impl Turns {
    pub fn new(opening: Opening) -> Turns {
        let black = match opening {
            Opening::Free => Some(Player::First),
            Opening::Swap2 => None,
        };
        Turns { opening, two_added: false, black }
    }

    pub fn opening(self) -> Opening {
        self.opening
    }

    pub fn colour(self, player: Player) -> Option<Stone> {
        self.black.map(|black| if black == player { Stone::Black } else { Stone::White })
    }

    /// Who has this colour. Until the colours are settled, the first player counts as black.
    pub fn owner(self, stone: Stone) -> Player {
        let black = self.black.unwrap_or(Player::First);
        if stone == Stone::Black { black } else { black.other() }
    }

    /// Who acts when there are so many stones, and how.
    pub fn next(self, stones: usize) -> (Player, Task) {
        let placer = if self.two_added { Player::Second } else { Player::First };
        match self.black {
            Some(_) => (self.owner(Stone::after(stones)), Task::Move),
            None if stones < self.offered() => (placer, Task::Open(self.offered() - stones)),
            None => (placer.other(), Task::Choose { may_add_two: !self.two_added }),
        }
    }

    /// Makes a decision for the player whose turn it is. Returns `false` if it is not allowed.
    pub fn decide(&mut self, stones: usize, decision: Swap2Decision) -> bool {
        match (self.next(stones), decision) {
            ((_, Task::Choose { may_add_two: true }), Swap2Decision::AddTwo) => {
                self.two_added = true
            }
            ((chooser, Task::Choose { .. }), Swap2Decision::Take(stone)) => {
                self.black = Some(if stone == Stone::Black { chooser } else { chooser.other() });
            }
            _ => return false,
        }
        true
    }

    /// Takes back a decision, if that was the last thing done. Returns whether it was.
    pub fn take_back(&mut self, stones: usize) -> bool {
        if self.opening == Opening::Swap2 && self.black.is_some() && stones == self.offered() {
            self.black = None;
            return true;
        }
        if stones == FIRST_STONES && self.two_added {
            self.two_added = false;
            return true;
        }
        false
    }

    /// Whether the second player has acted, when there are so many stones.
    pub fn second_has_acted(self, stones: usize) -> bool {
        match self.opening {
            Opening::Free => stones > 1,
            Opening::Swap2 => self.two_added || self.black.is_some(),
        }
    }

    /// Whether Swap2 has given out the colours, and at most one move has followed.
    pub fn is_just_settled(self, stones: usize) -> bool {
        self.opening == Opening::Swap2 && self.black.is_some() && stones <= self.offered() + 1
    }

    /// How many of the first stones belong to the opening, and so are neither colour's own moves.
    pub fn opening_stones(self) -> usize {
        if self.opening == Opening::Swap2 { self.offered() } else { 0 }
    }

    /// The number of stones on the board when the colours are chosen.
    fn offered(self) -> usize {
        if self.two_added { ALL_STONES } else { FIRST_STONES }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_ends_with_white_moves_after_the_choice() {
        for (add_two, taken, mover) in [
            (false, Stone::White, Player::Second),
            (false, Stone::Black, Player::First),
            (true, Stone::White, Player::First),
            (true, Stone::Black, Player::Second),
        ] {
            let mut turns = Turns::new(Opening::Swap2);
            assert_eq!(turns.next(1), (Player::First, Task::Open(2)));
            assert!(!turns.decide(2, Swap2Decision::Take(taken)));
            let stones = if add_two { 5 } else { 3 };
            if add_two {
                assert!(turns.decide(3, Swap2Decision::AddTwo));
                assert_eq!(turns.next(4), (Player::Second, Task::Open(1)));
                assert!(!turns.decide(5, Swap2Decision::AddTwo));
            }
            assert!(turns.decide(stones, Swap2Decision::Take(taken)));
            assert_eq!(turns.next(stones), (mover, Task::Move));
            assert!(!turns.take_back(stones + 1) && turns.take_back(stones));
            assert_eq!(turns.next(stones).1, Task::Choose { may_add_two: !add_two });
        }
    }
}
