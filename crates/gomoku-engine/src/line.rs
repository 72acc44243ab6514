//! The shapes on one line of the board, with a bit for each point. A *run* is five points in a row.

use crate::cells::ones;

const RUN: u32 = 0b11111;

/// The runs in which one side can still make five, each marked at its lowest point.
pub struct Runs {
    empty: u32,
    /// The runs with four stones.
    fours: u32,
    /// The runs with three stones.
    threes: u32,
}

/// The empty points of a line at which one side's stone would make something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes {
    pub five: u32,
    /// At least one way to make five next.
    pub four: u32,
    /// At least two ways to make five next.
    pub open_four: u32,
}

impl Runs {
    #[inline(always)]
    pub fn new(own: u32, empty: u32, exactly_five: bool) -> Runs {
        let usable = own | empty;
        let mut free = usable;
        let [mut one_gap, mut two_gaps, mut three_gaps] = [empty, 0, 0];
        for shift in 1..5 {
            free &= usable >> shift;
            three_gaps |= two_gaps & empty >> shift;
            two_gaps |= one_gap & empty >> shift;
            one_gap |= empty >> shift;
        }
        if exactly_five {
            free &= !(own << 1 | own >> 5);
        }
        Runs { empty, fours: free & one_gap & !two_gaps, threes: free & two_gaps & !three_gaps }
    }

    /// The points that make five.
    #[inline(always)]
    pub fn fives(&self) -> u32 {
        let pairs = self.fours | self.fours << 1;
        (pairs | pairs << 2 | self.fours << 4) & self.empty
    }

    /// Whether a run of three stones passes through this point.
    pub fn has_three_through(&self, place: u32) -> bool {
        self.threes & RUN << (place - 4) != 0
    }

    /// How many fours pass through this point. An open four is one, though it lies in two runs.
    pub fn fours_through(&self, place: u32) -> u32 {
        let through = self.fours & RUN << (place - 4);
        (through & !(through >> 1 & self.empty)).count_ones()
    }

    /// The points that make each shape. This has no branch, so that several lines can share vector
    /// instructions.
    #[inline(always)]
    pub fn shapes(&self) -> Shapes {
        // Overlapping runs with the same two gaps are one threat.
        let threats = self.threes & !((self.threes & !self.empty) << 1);
        let [mut once, mut twice] = [threats, 0];
        for shift in 1..5 {
            twice |= once & threats << shift;
            once |= threats << shift;
        }
        Shapes { five: self.fives(), four: once & self.empty, open_four: twice & self.empty }
    }
}

/// The number of stones in the unbroken row through the stone at `place`.
pub fn row_length(own: u32, place: u32) -> u32 {
    (own >> place).trailing_ones() + (own << (31 - place)).leading_ones() - 1
}

/// The points that make four in a row with the stone at `place`, with room for exactly five at
/// both ends.
pub fn open_four_points(own: u32, empty: u32, place: u32) -> u32 {
    let framed = empty << 1 & empty >> 4 & !(own << 2 | own >> 5);
    let mut points = 0;
    for start in ones(framed & 0b1111 << (place - 3)) {
        let missing = !own & 0b1111 << start;
        if missing.is_power_of_two() {
            points |= missing & empty;
        }
    }
    points
}
