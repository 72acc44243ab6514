//! What a move changes, and what is known of the pieces to come.

use super::board::{Board, Move};
use crate::attack::{attack, is_difficult};
use crate::piece::Kind;

/// One player between two pieces.
///
/// With hold there are always two pieces to choose from, and the one not played stays for the
/// next choice. That is the `spare`: the held piece or, while hold is empty, the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub board: Board,
    pub spare: Kind,
    pub combo: u8,
    pub back_to_back: bool,
}

impl State {
    /// Plays the spare or `next`, and returns the attack.
    #[inline]
    pub fn play(&mut self, place: Move, next: Kind) -> u32 {
        if place.kind != next {
            self.spare = next;
        }
        let lines = self.board.lock(place);
        if lines == 0 {
            self.combo = 0;
            return 0;
        }
        let perfect = self.board.used_rows() == 0;
        let sent = attack(lines, place.spin, self.back_to_back, self.combo.into(), perfect);
        self.combo = self.combo.saturating_add(1);
        self.back_to_back = is_difficult(lines, place.spin);
        sent
    }

    /// Whether the last piece cleared a row, which keeps waiting garbage from rising.
    pub fn has_cleared(&self) -> bool {
        self.combo > 0
    }
}

/// The most pieces after the spare that the search looks at.
pub const SIGHT: usize = 7;

/// The pieces after the spare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    queue: [Kind; SIGHT],
    known: usize,
    /// A bit for each kind that can come after the known ones.
    bag: u8,
}

const FULL_BAG: u8 = 0x7f;

impl Outlook {
    /// `bag` is what remains of the bag after `queue`; an empty one means a new bag.
    pub fn new(queue: &[Kind], bag: &[Kind]) -> Outlook {
        let bag = bag.iter().fold(0, |bits, &kind| bits | 1 << kind as u8);
        let bag = if bag == 0 { FULL_BAG } else { bag };
        let mut outlook = Outlook { queue: [Kind::I; SIGHT], known: queue.len().min(SIGHT), bag };
        outlook.queue[..outlook.known].copy_from_slice(&queue[..outlook.known]);
        for &kind in queue[outlook.known..].iter().rev() {
            outlook.put_back(kind);
        }
        // The last piece of a bag is as good as seen.
        if outlook.bag.is_power_of_two() && outlook.known < SIGHT {
            outlook.queue[outlook.known] = Kind::ALL[outlook.bag.ilog2() as usize];
            outlook.known += 1;
            outlook.bag = FULL_BAG;
        }
        outlook
    }

    pub fn queue(&self) -> &[Kind] {
        &self.queue[..self.known]
    }

    pub fn bag(&self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL.into_iter().filter(|&kind| self.bag >> kind as u8 & 1 == 1)
    }

    /// What is left once the first known piece has come.
    pub fn advanced(mut self) -> Outlook {
        self.queue.rotate_left(1);
        Outlook { known: self.known.saturating_sub(1), ..self }
    }

    /// The same pieces for a player who sees at most `sight` of them.
    pub fn limited(mut self, sight: usize) -> Outlook {
        while self.known > sight {
            self.known -= 1;
            self.put_back(self.queue[self.known]);
        }
        self
    }

    /// The same outlook with each piece swapped for its mirror image.
    pub fn mirrored(self) -> Outlook {
        let bag = self.bag().fold(0, |bits, kind| bits | 1 << mirror_image(kind) as u8);
        Outlook { queue: self.queue.map(mirror_image), bag, ..self }
    }

    /// Returns the last dealt piece to its bag.
    fn put_back(&mut self, kind: Kind) {
        if self.bag == FULL_BAG {
            // The piece was the last of the bag before.
            self.bag = 0;
        }
        self.bag |= 1 << kind as u8;
    }
}

pub fn mirror_image(kind: Kind) -> Kind {
    match kind {
        Kind::J => Kind::L,
        Kind::L => Kind::J,
        Kind::S => Kind::Z,
        Kind::Z => Kind::S,
        Kind::I | Kind::O | Kind::T => kind,
    }
}
