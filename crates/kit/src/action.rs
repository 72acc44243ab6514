//! What a player or a computer player does, after key binding. Replays are lists of these.

use std::fmt;

use super::name::Name;

/// A place at the game, for a person or a computer, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub u8);

impl Seat {
    /// Where a lone player sits. The mouse and typed text belong to this seat.
    pub const FIRST: Seat = Seat(0);
    /// The opponent's.
    pub const SECOND: Seat = Seat(1);

    /// Splits a stored word, such as `left2`, into its name and its seat.
    fn split<const N: usize>(word: &str) -> Option<(Name<N>, Seat)> {
        let (name, number) = word.split_at(word.trim_end_matches(char::is_numeric).len());
        let number = if number.is_empty() { 1 } else { number.parse::<u16>().ok()? };
        Some((Name::parse(name)?, Seat(number.checked_sub(1)?.try_into().ok()?)))
    }

    /// What follows a stored name: nothing for the first seat, and `2` for the second.
    fn write_suffix(self, f: &mut fmt::Formatter) -> fmt::Result {
        if self == Seat::FIRST { Ok(()) } else { write!(f, "{}", u16::from(self.0) + 1) }
    }
}

/// Something that a key can be bound to. Its name is stored in replays and settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Button {
    name: Name<14>,
    seat: Seat,
}

impl Button {
    /// The button named `left`.
    pub const LEFT: Button = Button::new("left");
    /// The button named `right`.
    pub const RIGHT: Button = Button::new("right");
    /// The button named `up`.
    pub const UP: Button = Button::new("up");
    /// The button named `down`.
    pub const DOWN: Button = Button::new("down");

    /// A button of a game's own, for a `const`.
    ///
    /// # Panics
    ///
    /// Unless the name is 1 to 14 small letters and hyphens.
    pub const fn new(name: &str) -> Button {
        let name = Name::parse(name).expect("a button's name is 1 to 14 small letters and hyphens");
        Button { name, seat: Seat::FIRST }
    }

    /// The same button of another seat. The second seat's `left` is stored as `left2`.
    pub const fn of(self, seat: Seat) -> Button {
        Button { seat, ..self }
    }

    pub const fn seat(self) -> Seat {
        self.seat
    }

    /// The button that replays and settings name so.
    pub fn parse(word: &str) -> Option<Button> {
        Seat::split(word).map(|(name, seat)| Button { name, seat })
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)?;
        self.seat.write_suffix(f)
    }
}

const MOST_NUMBERS: usize = 4;

/// A named choice and its numbers, such as a computer's `move,7,8`. See [`DecisionKind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    name: Name<8>,
    seat: Seat,
    count: u8,
    numbers: [i16; MOST_NUMBERS],
}

impl Decision {
    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Decision> {
        let mut words = text.split(',');
        let (name, seat) = Seat::split(words.next()?)?;
        let mut decision = Decision { name, seat, count: 0, numbers: [0; MOST_NUMBERS] };
        for word in words {
            *decision.numbers.get_mut(usize::from(decision.count))? = word.parse().ok()?;
            decision.count += 1;
        }
        Some(decision)
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)?;
        self.seat.write_suffix(f)?;
        self.numbers[..self.count.into()].iter().try_for_each(|number| write!(f, ",{number}"))
    }
}

/// A kind of decision that a game declares: a name of up to 8 letters, and `N` numbers, up to 4.
#[derive(Clone, Copy)]
pub struct DecisionKind<const N: usize>(Name<8>);

impl<const N: usize> DecisionKind<N> {
    pub const fn new(name: &str) -> Self {
        assert!(N <= MOST_NUMBERS);
        DecisionKind(Name::parse(name).expect("a decision's name is 1 to 8 small letters"))
    }

    /// The action in which a seat decides so.
    pub fn by(self, seat: Seat, given: [i16; N]) -> Action {
        let mut numbers = [0; MOST_NUMBERS];
        numbers[..N].copy_from_slice(&given);
        Action::Decision(Decision { name: self.0, seat, count: N as u8, numbers })
    }

    /// The seat and the numbers, if the action is a decision of this kind.
    pub fn read(self, action: Action) -> Option<(Seat, [i16; N])> {
        let Action::Decision(Decision { name, seat, count, numbers }) = action else { return None };
        Some((seat, numbers[..count.into()].try_into().ok().filter(|_| name == self.0)?))
    }
}

/// One input to a game. Within a tick, actions apply in their order.
///
/// A replay file may hold any action with any numbers, so games ignore those that make no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A button goes down. The system's key repeat never sends this again.
    Press(Button),
    /// A button goes up. Pausing releases every button.
    Release(Button),
    /// Like `Press`, for a button that went down this many ticks ago, during the countdown.
    #[doc(hidden)]
    Held(Button, u16),
    /// A typed character, in modes whose controls take text.
    #[doc(hidden)]
    Char(char),
    /// A click on this column and row of the board.
    #[doc(hidden)]
    Point(u8, u8),
    /// What a computer player has chosen, or a person by other means than a button.
    #[doc(hidden)]
    Decision(Decision),
    /// Play goes on after a pause, in modes that are hidden while paused.
    #[doc(hidden)]
    Resumed,
}

/// The word that stands for the action in a replay.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Action::Press(button) => write!(f, "+{button}"),
            Action::Release(button) => write!(f, "-{button}"),
            Action::Held(button, ticks) => write!(f, "*{button},{ticks}"),
            Action::Char(c) if c.is_ascii_graphic() => write!(f, "'{c}"),
            Action::Char(c) => write!(f, "&{}", u32::from(c)),
            Action::Point(column, row) => write!(f, "@{column},{row}"),
            Action::Decision(decision) => write!(f, "={decision}"),
            Action::Resumed => write!(f, "!"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buttons_seat_follows_its_name() {
        assert_eq!(Button::LEFT.of(Seat::SECOND).to_string(), "left2");
        assert_eq!(Button::parse("left2"), Some(Button::LEFT.of(Seat::SECOND)));
        assert_eq!(Button::parse("half-turn"), Some(Button::new("half-turn")));
        for bad in ["", "2", "left0", "left257", "Left", "left²", "a-name-that-is-too-long"] {
            assert_eq!(Button::parse(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_decision_is_read_only_as_its_own_kind() {
        const MOVE: DecisionKind<2> = DecisionKind::new("move");
        let read = |text| MOVE.read(Action::Decision(Decision::parse(text).unwrap()));
        assert_eq!(read("move2,7,-8"), Some((Seat::SECOND, [7, -8])));
        assert_eq!([read("hint,7,8"), read("move,7"), read("move,7,8,9")], [None; 3]);
        assert_eq!(Decision::parse("move,1,2,3,4,5"), None);
    }
}
