//! The panels beside a game's board: the players, the facts and the keys.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Point, Rule, Stone};
use fangkuai_kit::{
    Button, Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, clock, phrases,
    text_width, words,
};

use super::coach::Coach;
use super::layout::Layout;
use super::review::Review;
use super::rules::{Hint, Rules};
use super::{chart, seating};
use crate::board::Outcome;
use crate::controls::{self, OPTIONS, label};
use crate::grid;
use crate::notation::Notation;
use crate::opening::{Player, Task};
use crate::sentences;
use crate::widgets::{GAP, PanelButton, rule_name, why_forbidden};

const ADVICE_LINES: i32 = 4;
const CLOCK_WIDTH: i32 = 38;
/// A clock with less than this stands out.
const LITTLE_TIME: u32 = 10 * TICKS_PER_SECOND;

phrases! {
    width 104, size 1, lines 1 {
        pub MOVES = "Moves", "手数";
        LAST = "Last", "上一手";
        CURSOR = "Cursor", "光标";
        TO_MISTAKE = "Losing move", "败着";
        NEXT_MISTAKE = "Next mistake", "下一处失误";
        pub TAKE_BLACK = "Take black", "执黑";
        pub TAKE_WHITE = "Take white", "执白";
        pub ADD_TWO = "Add 2 stones", "再摆两子";
        NEXT_LEVEL = "Next level", "下一级";
    }
    width 160, size 1, lines 4 {
        pub GOAL = "Get five in a row: across, down or slanting.", "横、竖、斜，先连成五子者胜。";
        pub STANDARD_GOAL = "Get exactly five in a row. Six or more do not win.", "恰好连成五子者胜，长连不算。";
        pub RENJU_GOAL = "Get five in a row. Black may not play on a red cross.", "先连成五子者胜。红叉是黑棋的禁手。";
        pub OPENING = "Stones to place: {}. Keep it even: the other player picks a colour.", "还要摆 {} 子。尽量均衡：之后由对方选择黑白。";
        pub CHOOSING = "Choose your colour. White moves next.", "请选择黑白。下一手是白棋。";
        COMPUTER_OPENS = "The computer has its turn in the Swap2 opening.", "轮到电脑进行 Swap2 开局。";
        NOW_BLACK = "The colours are settled: you have black.", "黑白已定：你执黑。";
        NOW_WHITE = "The colours are settled: you have white.", "黑白已定：你执白。";
        SEEKING = "Looking for a good move...", "正在寻找好棋…";
        TRY = "Try the green point, {}.", "试试绿点 {}。";
        UNRANKED = "A win with undo, hints, a review or the coach is not ranked.", "用过悔棋、提示、复盘或教练，不计入排行榜。";
        pub NO_FIVE = "Neither side can still make five.", "双方都连不成五子了。";
        pub ON_TIME = "{} ran out of time.", "{}超时判负。";
        BEATEN = "Well played! Are you ready for level {}?", "下得好！来挑战第 {} 级吧？";
        INVITATION = "Review the game to see where it turned.", "复盘看看，胜负在哪一手。";
    }
}

pub struct Panels<'a> {
    pub rules: &'a Rules,
    pub review: Option<&'a Review>,
    pub coach: &'a Coach,
    pub names_the_rule: bool,
    /// The level that a won game offers.
    pub next_level: Option<u8>,
}

impl Panels<'_> {
    pub fn layout(&self, frame: Frame) -> Layout {
        if self.review.is_some() { Layout::of_review(frame) } else { Layout::of(frame) }
    }

    pub fn draw(&self, screen: &mut Screen, notation: Notation, aim: Option<Point>) {
        let layout = self.layout(screen.frame);
        self.draw_players(screen, &layout);
        match self.review {
            Some(review) => chart::draw(screen, review, &self.rules.board, notation),
            None if !self.choices().is_empty() => {
                screen.panel(layout.facts);
                screen.paragraph(layout.room, Pen::WHITE, CHOOSING);
            }
            None => self.draw_facts(screen, &layout, notation, aim),
        }
        match layout.keys {
            Some(area) if self.review.is_some() => {
                screen.panel(area);
            }
            Some(area) => self.draw_keys(screen, area),
            None => {}
        }
        for button in self.buttons(&layout) {
            if self.is_idle(button.button) { button.draw_idle(screen) } else { button.draw(screen) }
        }
    }

    fn is_idle(&self, button: Button) -> bool {
        match (button, self.review) {
            (controls::HINT, _) => {
                self.rules.task() != Task::Move || self.rules.board.has_other_rules()
            }
            (controls::UNDO, _) => !self.can_retry() && !self.rules.can_undo(),
            (controls::REVIEW, Some(review)) => review.next_mistake().is_none(),
            (controls::REVIEW, None) => self.rules.board.moves().is_empty(),
            _ => false,
        }
    }

    fn can_retry(&self) -> bool {
        self.review.is_some_and(|review| review.kept_for_retry(&self.rules.board).is_some())
    }

    pub fn is_in_play(&self) -> bool {
        self.rules.outcome().is_none() && self.review.is_none()
    }

    /// The buttons on screen.
    pub fn buttons(&self, layout: &Layout) -> Vec<PanelButton> {
        let offers = self.offers();
        let in_a_row = if layout.is_strip() { OPTIONS.len() } else { 1 };
        let rows: Vec<_> = offers.chunks(in_a_row).map(<[_]>::to_vec).collect();
        let mut buttons = stack(layout.room, layout.button_height, &rows);
        if let Some(area) = layout.keys {
            buttons.extend(stack(area.inset(PADDING), layout.button_height, &self.commands()));
        }
        buttons
    }

    /// The buttons that do something now, with the likeliest first.
    pub fn pad(&self) -> Vec<(Button, Phrase)> {
        let mut pad = self.offers();
        if self.is_in_play() && !self.rules.is_choosing() {
            pad.push((controls::PLACE, label::PLACE));
        }
        let mut commands = self.commands().concat();
        commands.retain(|&(button, _)| !self.is_idle(button));
        commands.sort_by_key(|&(button, _)| match button {
            controls::PLACE => 0,
            controls::REVIEW if self.rules.outcome().is_some() => 0,
            controls::NEW_GAME => 2,
            _ => 1,
        });
        pad.extend(commands);
        pad
    }

    /// What the facts' panel offers: Swap2's choices, or the next level.
    fn offers(&self) -> Vec<(Button, Phrase)> {
        match self.next_level {
            Some(_) if self.review.is_none() => vec![(controls::PLACE, NEXT_LEVEL)],
            _ => self.choices(),
        }
    }

    /// The other buttons, row by row.
    fn commands(&self) -> Vec<Vec<(Button, Phrase)>> {
        let holds_play = self.review.is_some() && self.rules.outcome().is_none();
        let help = if self.is_in_play() {
            (controls::HINT, words::HINT)
        } else {
            (controls::VARIATIONS, label::VARIATIONS)
        };
        let back = match (holds_play, self.can_retry()) {
            (true, true) => vec![(controls::PLACE, label::PLAY_ON), (controls::UNDO, label::RETRY)],
            (true, false) => vec![(controls::PLACE, label::PLAY_ON)],
            (false, true) => vec![(controls::UNDO, label::TRY_AGAIN)],
            (false, false) => vec![(controls::UNDO, label::UNDO)],
        };
        let losing = self.review.and_then(|review| review.mistake).map(|mistake| mistake.number);
        let review = match self.review.and_then(Review::next_mistake) {
            None => (controls::REVIEW, label::REVIEW),
            next if next == losing => (controls::REVIEW, TO_MISTAKE),
            Some(_) => (controls::REVIEW, NEXT_MISTAKE),
        };
        let mut board = vec![(controls::NUMBERS, label::NUMBERS)];
        if self.rules.loaded {
            board.push((controls::NEW_GAME, label::NEW_GAME));
        }
        let files = vec![(controls::SAVE, label::SAVE), (controls::OPEN, label::OPEN)];
        vec![vec![help], back, vec![review], board, files]
    }

    /// What Swap2 offers a person now.
    fn choices(&self) -> Vec<(Button, Phrase)> {
        let offered = match self.rules.task() {
            Task::Choose { may_add_two } if self.is_in_play() && self.rules.person_to_move() => {
                if may_add_two {
                    3
                } else {
                    2
                }
            }
            _ => 0,
        };
        OPTIONS.into_iter().zip([TAKE_BLACK, TAKE_WHITE, ADD_TWO]).take(offered).collect()
    }

    fn draw_players(&self, screen: &mut Screen, layout: &Layout) {
        screen.panel(layout.players);
        let rules = self.rules;
        let headline = seating::headline(screen, rules, self.review.is_some());
        screen.text(layout.headline, Pen::YELLOW.size(2).centred(), headline);
        let marked = match rules.outcome() {
            None => Some(rules.player_to_act()),
            Some(Outcome::Won(winner)) => Some(rules.turns.owner(winner)),
            Some(Outcome::Draw) => None,
        };
        for (player, mut row) in Player::BOTH.into_iter().zip(layout.seats) {
            if marked == Some(player) {
                screen.plate(row, Color::Blue);
            }
            let icon = row.take_left(row.h + 2);
            match rules.turns.colour(player) {
                Some(stone) => grid::draw_icon(screen, icon, stone),
                None => screen.text(icon, Pen::YELLOW.centred(), "?"),
            }
            if let Some(left) = rules.clocks.as_ref().map(|clocks| clocks.left(player)) {
                let time = clock(left.next_multiple_of(TICKS_PER_SECOND), false);
                let area = row.take_right(CLOCK_WIDTH.max(text_width(&time, 1) + 3));
                if left < LITTLE_TIME {
                    screen.fill(Rect::new(area.x, area.y + 5, area.w - 2, area.h - 10), Color::Red);
                }
                screen.text(Rect { w: area.w - 3, ..area }, Pen::YELLOW.right(), time);
            }
            screen.name(row, Pen::WHITE, &seating::name(screen, rules, player));
        }
    }

    fn draw_facts(
        &self,
        screen: &mut Screen,
        layout: &Layout,
        notation: Notation,
        aim: Option<Point>,
    ) {
        screen.panel(layout.facts);
        let board = &self.rules.board;
        let name = |point: Point| notation.name(point, board.size());
        let mut facts = Vec::new();
        if self.names_the_rule && !layout.is_strip() {
            facts.push((label::RULE, rule_name(board.rule()).get(screen.lang).to_owned()));
        }
        facts.push((MOVES, board.moves().len().to_string()));
        facts.push((LAST, board.moves().last().map_or("-".to_owned(), |&last| name(last))));
        let score = self.rules.status().score;
        if let Some(point) = aim {
            facts.push((CURSOR, name(point)));
        } else if score > 0 {
            facts.push((words::SCORE, screen.count_up(score).to_string()));
        }

        let mut room = layout.room;
        let mut lines = ADVICE_LINES;
        if !self.offers().is_empty() {
            room.take_bottom(layout.button_height + GAP);
            lines -= 1;
        }
        if layout.is_strip() {
            let mut line = room.take_top(LINE);
            for (label, value) in facts {
                let mut column = line.take_left(layout.room.w / 3);
                let width = text_width(label.get(screen.lang), 1) + 6;
                screen.text(column.take_left(width), Pen::WHITE, label);
                screen.text(column, Pen::YELLOW, value);
            }
        } else {
            for (label, value) in facts {
                screen.entry(&mut room, label, value);
            }
        }
        if layout.keys.is_some() {
            room.take_top(room.h - lines * LINE - 3);
        }
        screen.fill(room.take_top(1), Color::White);
        let pen = if self.rules.refused.is_some() { Pen::YELLOW } else { Pen::WHITE };
        screen.paragraph(Rect { y: room.y + 4, ..room }, pen, self.advice(screen, name));
    }

    fn advice(&self, screen: &Screen, name: impl Fn(Point) -> String) -> String {
        let rules = self.rules;
        let lang = screen.lang;
        let status = self.rules.status();
        let coached = self.coach.advice(rules, lang, &name);
        let phrase = match (rules.outcome(), rules.refused, rules.hint, rules.task()) {
            (Some(Outcome::Won(winner)), ..) if rules.is_out_of_time() => {
                let loser = seating::name(screen, rules, rules.turns.owner(winner.other()));
                return ON_TIME.fill(lang, &[&loser]);
            }
            (Some(Outcome::Draw), ..) => NO_FIVE,
            (Some(_), ..) if status.score > 0 && !status.ranked => UNRANKED,
            (Some(_), ..) => match self.next_level {
                Some(level) => return BEATEN.fill(lang, &[&level]),
                None => INVITATION,
            },
            (_, Some((point, foul)), ..) => return why_forbidden(lang, &name(point), foul),
            (_, _, Hint::Asked, _) => SEEKING,
            (_, _, Hint::Given(point), _) => {
                let say = |purpose| sentences::purpose(purpose, rules.board.turn(), lang);
                let purpose = self.coach.purpose.map(say).unwrap_or_default();
                return sentences::joined(lang, &TRY.fill(lang, &[&name(point)]), &purpose);
            }
            _ if coached.is_some() => return coached.unwrap_or_default(),
            (.., Task::Move)
                if rules.turns.is_just_settled(rules.board.moves().len())
                    && !seating::is_neutral(rules) =>
            {
                if rules.is_persons(Stone::Black) {
                    NOW_BLACK
                } else {
                    NOW_WHITE
                }
            }
            (.., Task::Move) => match rules.board.rule() {
                Rule::Freestyle => GOAL,
                Rule::Standard => STANDARD_GOAL,
                Rule::Renju => RENJU_GOAL,
            },
            (.., Task::Open(left)) if rules.person_to_move() => {
                return OPENING.fill(lang, &[&left]);
            }
            _ => COMPUTER_OPENS,
        };
        phrase.get(lang).to_owned()
    }

    fn draw_keys(&self, screen: &mut Screen, area: Rect) {
        let mut room = screen.panel(area);
        let [left, right, up, down] = controls::ARROWS;
        let lines: [(Phrase, &[Button]); 2] = if self.is_in_play() {
            [(words::MOVE, &[up, left, down, right]), (label::PLACE, &[controls::PLACE])]
        } else {
            [(label::STEP, &[left, right]), (label::ENDS, &[up, down])]
        };
        for (label, buttons) in lines {
            let keys: Vec<String> =
                buttons.iter().map(|&button| screen.keys.label(button)).collect();
            screen.entry(&mut room, label, keys.join(" "));
        }
    }
}

/// Rows of buttons that end at the bottom of an area.
pub fn stack(area: Rect, height: i32, rows: &[Vec<(Button, Phrase)>]) -> Vec<PanelButton> {
    let mut buttons = Vec::new();
    let mut y = area.bottom() - height;
    for row in rows.iter().rev() {
        buttons.extend(PanelButton::row(Rect { y, h: height, ..area }, row));
        y -= height + GAP;
    }
    buttons
}
