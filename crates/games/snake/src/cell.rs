//! Directions, places, owners, and what each character of a board stands for.

/// In the order of `wasd`. Replays name a direction by its place in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    pub const ALL: [Direction; 4] =
        [Direction::Up, Direction::Left, Direction::Down, Direction::Right];

    /// The direction after so many quarter turns to the left.
    pub fn turned(self, quarters: usize) -> Direction {
        Direction::ALL[(self as usize + quarters) % 4]
    }

    pub fn opposite(self) -> Direction {
        self.turned(2)
    }

    /// One step in this direction, as rows downward and columns to the right.
    pub fn offset(self) -> (i32, i32) {
        match self {
            Direction::Up => (-1, 0),
            Direction::Left => (0, -1),
            Direction::Down => (1, 0),
            Direction::Right => (0, 1),
        }
    }
}

/// A row and a column, from 0. It may lie outside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: i32,
    pub column: i32,
}

impl Place {
    pub fn next(self, direction: Direction) -> Place {
        let (down, right) = direction.offset();
        Place { row: self.row + down, column: self.column + right }
    }

    /// The Manhattan distance, which ignores whatever is in the way.
    pub fn distance(self, other: Place) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// Who owns a piece of snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
    /// Only a party has a third and a fourth seat.
    Third,
    Fourth,
    Rival,
    /// The dead, and pieces that no tail leads to.
    Nobody,
}

/// What a snake can eat. Only a party has crumbs and bonus fruit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Food {
    Fruit,
    Crumb,
    Bonus,
}

/// Each piece of a snake points at the next one towards the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Fruit,
    Wall,
    Tail(Direction),
    Body(Direction),
    Head(Direction),
    DeadHead,
    /// Beyond the text, or fenced off. It stops a snake as a wall does.
    Outside,
}

/// What each byte stands for.
static CELLS: [Cell; 256] = {
    let mut cells = [Cell::Outside; 256];
    cells[Cell::Empty.byte() as usize] = Cell::Empty;
    cells[Cell::Fruit.byte() as usize] = Cell::Fruit;
    cells[Cell::Wall.byte() as usize] = Cell::Wall;
    cells[Cell::DeadHead.byte() as usize] = Cell::DeadHead;
    let mut nth = 0;
    while nth < Direction::ALL.len() {
        let way = Direction::ALL[nth];
        cells[Cell::Tail(way).byte() as usize] = Cell::Tail(way);
        cells[Cell::Body(way).byte() as usize] = Cell::Body(way);
        cells[Cell::Head(way).byte() as usize] = Cell::Head(way);
        nth += 1;
    }
    cells
};

impl Cell {
    /// A byte that the format does not have is `Outside`.
    pub fn from_byte(byte: u8) -> Cell {
        CELLS[usize::from(byte)]
    }

    pub const fn byte(self) -> u8 {
        match self {
            Cell::Empty => b' ',
            Cell::Fruit => b'*',
            Cell::Wall => b'#',
            Cell::Tail(direction) => b"wasd"[direction as usize],
            Cell::Body(direction) => b"^<v>"[direction as usize],
            Cell::Head(direction) => b"WASD"[direction as usize],
            Cell::DeadHead => b'x',
            Cell::Outside => 0,
        }
    }

    /// Whether a head may enter.
    pub fn is_open(self) -> bool {
        matches!(self, Cell::Empty | Cell::Fruit)
    }

    /// Where a tail or a piece of body points.
    pub fn onward(self) -> Option<Direction> {
        match self {
            Cell::Tail(direction) | Cell::Body(direction) => Some(direction),
            _ => None,
        }
    }
}
