//! A brick-breaker, written against the public kit alone: `cargo run --example bricks`.

use fangkuai::Standalone;
use fangkuai::bgi::Color;
use fangkuai::kit::{Action, Button, Game, Pen, Random, Rect, Screen, Sound, Status, Value, json};

const SERVE: Button = Button::new("serve");
const BRICK: i32 = 32;
const COLUMNS: i32 = 14;
const FIELD: Rect = Rect::new(16, 9, COLUMNS * BRICK, 442);
const PADDLE_TOP: i32 = FIELD.bottom() - 24;
/// The side of a ball, and of each cell of the paddle.
const CELL: i32 = 12;
/// Balls move in these parts of a pixel, since whole numbers replay the same everywhere.
const FINE: i32 = 256;
const COLORS: [Color; 4] = [Color::Yellow, Color::LightGreen, Color::LightCyan, Color::LightBlue];

#[derive(Clone, Copy)]
struct Ball {
    /// Its centre, and its step a tick, in fine units.
    at: [i32; 2],
    step: [i32; 2],
}

#[derive(Clone, Copy)]
struct Brick {
    area: Rect,
    /// The hits that it still takes.
    strength: u32,
    is_bomb: bool,
}

#[derive(Clone)]
struct Bricks {
    random: Random,
    bricks: Vec<Brick>,
    /// There is none while one waits on the paddle.
    balls: Vec<Ball>,
    /// Each falls from a brick, and adds two balls and a wider paddle if it is caught.
    gifts: Vec<Rect>,
    paddle: Rect,
    held: Vec<Button>,
    /// The bricks hit since the paddle last was. Each is worth more than the one before.
    streak: u64,
    lives: u32,
    status: Status,
}

/// A level's bricks, the same on the left and the right.
fn wall(level: u32, random: &mut Random) -> Vec<Brick> {
    let mut bricks = Vec::new();
    for place in 0..(3 + level as i32).min(7) * COLUMNS / 2 {
        let (row, column) = (place / (COLUMNS / 2), place % (COLUMNS / 2));
        let (is_gap, is_bomb) = (random.below(3) == 0, random.below(5) == 0);
        let strength = if !is_bomb && random.below(10) + 1 < level as usize { 2 } else { 1 };
        for column in [column, COLUMNS - 1 - column].into_iter().filter(|_| !is_gap) {
            let (x, y) = (FIELD.x + column * BRICK, FIELD.y + (row + 1) * BRICK);
            bricks.push(Brick { area: Rect::new(x, y, BRICK, BRICK), strength, is_bomb });
        }
    }
    bricks
}

impl Bricks {
    /// A ball leaving the paddle. The further from the middle, the flatter it flies.
    fn ball_from(&self, x: i32) -> Ball {
        let speed = (4 * FINE + self.status.level as i32 * FINE / 2).min(8 * FINE);
        let off_middle = x - self.paddle.x - self.paddle.w / 2;
        let sideways = speed * off_middle * 3 / (2 * (self.paddle.w + CELL));
        let up = (speed * speed - sideways * sideways).isqrt();
        Ball { at: [x * FINE, (PADDLE_TOP - CELL / 2) * FINE], step: [sideways, -up] }
    }

    /// Hits the brick at this pixel, and says whether there was one.
    fn hit(&mut self, (x, y): (i32, i32), sounds: &mut Vec<Sound>) -> bool {
        let found = self.bricks.iter().position(|brick| brick.area.contains((x, y)));
        let Some(index) = found else { return false };
        self.streak += 1;
        self.status.score += 10 * self.streak.min(10);
        self.bricks[index].strength -= 1;
        let Brick { area, strength, is_bomb } = self.bricks[index];
        sounds.push(if is_bomb { Sound::BigClear } else { Sound::Hit });
        if strength == 0 {
            self.bricks.remove(index);
            self.gifts.extend((self.random.below(9) == 0).then_some(area.inset(8)));
        }
        for neighbour in (0..9).filter(|_| is_bomb) {
            self.hit((x + (neighbour % 3 - 1) * BRICK, y + (neighbour / 3 - 1) * BRICK), sounds);
        }
        true
    }

    /// Moves a ball along each axis in turn. Returns it unless it is lost.
    fn fly(&mut self, mut ball: Ball, sounds: &mut Vec<Sound>) -> Option<Ball> {
        for axis in 0..2 {
            let mut front = ball.at;
            front[axis] += ball.step[axis] + ball.step[axis].signum() * CELL / 2 * FINE;
            let [x, y] = front.map(|fine| fine / FINE);
            if x < FIELD.x || x >= FIELD.right() || y < FIELD.y || self.hit((x, y), sounds) {
                ball.step[axis] = -ball.step[axis];
            } else {
                ball.at[axis] += ball.step[axis];
            }
        }
        let [x, y] = ball.at.map(|fine| fine / FINE);
        if ball.step[1] > 0 && self.paddle.inset(-CELL / 2).contains((x, y)) {
            (ball, self.streak) = (self.ball_from(x), 0);
            sounds.push(Sound::Turn);
        }
        (y < FIELD.bottom() - CELL / 2).then_some(ball)
    }

    fn drop_gifts(&mut self, sounds: &mut Vec<Sound>) {
        for gift in std::mem::take(&mut self.gifts) {
            if self.paddle.inset(-gift.w / 2).contains((gift.x + gift.w / 2, gift.y + gift.h / 2)) {
                self.paddle.w = (self.paddle.w + CELL).min(10 * CELL);
                let edges = [self.paddle.x + CELL, self.paddle.right() - 2 * CELL];
                self.balls.extend(edges.map(|x| self.ball_from(x)));
                sounds.push(Sound::Clear);
            } else if gift.bottom() + 2 < FIELD.bottom() {
                self.gifts.push(Rect { y: gift.y + 2, ..gift });
            }
        }
    }
}

impl Game for Bricks {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        for &action in actions {
            match action {
                Action::Press(SERVE) if self.balls.is_empty() => {
                    let x = self.paddle.x + CELL + self.random.below(4 * CELL as usize) as i32;
                    self.balls.push(self.ball_from(x));
                }
                Action::Press(button) | Action::Held(button, _) => self.held.push(button),
                Action::Release(button) => self.held.retain(|&other| other != button),
                _ => {}
            }
        }
        let speed = |button| 7 * i32::from(self.held.contains(&button));
        let x = self.paddle.x + speed(Button::RIGHT) - speed(Button::LEFT);
        self.paddle.x = x.clamp(FIELD.x, FIELD.right() - self.paddle.w);
        if self.balls.is_empty() {
            return;
        }
        let balls = std::mem::take(&mut self.balls);
        self.balls = balls.into_iter().filter_map(|ball| self.fly(ball, sounds)).collect();
        self.drop_gifts(sounds);
        // Hunting the last few bricks is no fun, so they are let off.
        if self.bricks.len() <= 3 {
            self.status.score += 500 * u64::from(self.status.level);
            self.lives = (self.lives + 1).min(5);
            self.status.level += 1;
            self.bricks = wall(self.status.level, &mut self.random);
            (self.balls, self.gifts) = Default::default();
            sounds.push(Sound::LevelUp);
        } else if self.balls.is_empty() {
            (self.lives, self.paddle.w, self.streak) = (self.lives - 1, 6 * CELL, 0);
            self.gifts.clear();
            self.status.over = self.lives == 0;
            sounds.push(if self.status.over { Sound::GameOver } else { Sound::Miss });
        }
    }

    fn status(&self) -> Status {
        self.status
    }

    fn state(&self) -> Value {
        let balls: Vec<_> = self.balls.iter().map(|ball| ball.at.map(|fine| fine / FINE)).collect();
        let paddle = self.paddle.x + self.paddle.w / 2;
        json!({"balls": balls, "paddle": paddle, "bricks": self.bricks.len(), "lives": self.lives})
    }

    fn draw(&self, screen: &mut Screen) {
        screen.fill(FIELD, Color::Black);
        screen.outline(FIELD.inset(-1), Color::White);
        for &Brick { area, strength, is_bomb } in &self.bricks {
            let color = COLORS[(area.y / BRICK) as usize % COLORS.len()];
            screen.fang_kuai(area.x, area.y, BRICK, if is_bomb { Color::LightRed } else { color });
            if is_bomb {
                screen.text(area, Pen::new(Color::Black).size(3).centred(), "*");
            } else if strength > 1 {
                screen.clr_fang_kuai(area.x + 8, area.y + 8, BRICK - 16, Color::DarkGray);
            }
        }
        for gift in &self.gifts {
            screen.fang_kuai(gift.x, gift.y, gift.w, Color::LightMagenta);
        }
        for x in (self.paddle.x..self.paddle.right()).step_by(CELL as usize) {
            screen.fang_kuai(x, PADDLE_TOP, CELL, Color::LightGray);
        }
        let waiting = self.ball_from(self.paddle.x + self.paddle.w / 2);
        for ball in self.balls.iter().chain(self.balls.is_empty().then_some(&waiting)) {
            let [x, y] = ball.at.map(|fine| fine / FINE - CELL / 2);
            screen.fang_kuai(x, y, CELL, Color::White);
        }
        let Status { score, level, over, .. } = self.status;
        let large = Pen::YELLOW.size(2);
        let figures = [("Score", score), ("Level", level.into()), ("Lives", self.lives.into())];
        for ((label, value), y) in figures.into_iter().zip((8..).step_by(64)) {
            let room = screen.panel(Rect::new(480, y, 152, 56));
            screen.text(Rect { h: 16, ..room }, Pen::WHITE, label);
            screen.text(Rect { y: y + 26, h: 20, ..room }, large, value.to_string());
        }
        if self.balls.is_empty() {
            let room = screen.panel(Rect { y: 310, ..FIELD.centred(240, 40) });
            screen.text(room, large.centred(), if over { "Game over" } else { "Space serves" });
        }
    }
}

impl Standalone for Bricks {
    const NAME: &str = "bricks";
    const TITLE: &str = "Bricks";
    const BLURB: &str = "Break the wall. Aim with the paddle's ends, and catch the pink gifts.";
    const KEYS: &[(Button, &str, &str)] = &[
        (Button::LEFT, "Left", "left a"),
        (Button::RIGHT, "Right", "right d"),
        (SERVE, "Serve", "space"),
    ];

    fn new(seed: u64) -> Bricks {
        let paddle = Rect { y: PADDLE_TOP, ..FIELD.centred(6 * CELL, CELL) };
        let mut random = Random::new(seed);
        let status = Status { level: 1, ranked: true, ..Status::default() };
        let (bricks, balls, gifts, held) = (wall(1, &mut random), vec![], vec![], vec![]);
        Bricks { random, bricks, balls, gifts, paddle, held, streak: 0, lives: 3, status }
    }
}

fn main() -> std::process::ExitCode {
    Bricks::run()
}
