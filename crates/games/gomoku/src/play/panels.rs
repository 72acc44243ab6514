//! The three panels beside a game's board: the players, the facts and the keys.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::{Point, Rule, Stone};
use fangkuai_kit::{
    Button, LINE, PADDING, Pen, Phrase, Rect, Screen, TICKS_PER_SECOND, clock, phrases, words,
};

use super::chart;
use super::review::Review;
use super::rules::{Hint, Rules};
use crate::board::Outcome;
use crate::controls::{self, OPTIONS, label};
use crate::grid;
use crate::notation::Notation;
use crate::opening::{Opening, Player, Task};
use crate::setup::Players;
use crate::widgets::{
    BLACK, GAP, PanelButton, SIDEBAR, WHITE, colour_name, rule_name, standing, why_forbidden,
};

const PLAYERS: Rect = Rect { h: 96, ..SIDEBAR };
const FACTS: Rect = chart::PANEL;
const KEYS: Rect =
    Rect { y: FACTS.bottom() + 4, h: SIDEBAR.bottom() - FACTS.bottom() - 4, ..SIDEBAR };
/// Inside the keys' panel, which is as wide as the others.
const ROOM: Rect = KEYS.inset(PADDING);
const ROW: i32 = 26;
const BUTTON_HEIGHT: i32 = 22;
const ADVICE_LINES: i32 = 4;
/// A clock with less than this stands out.
const LITTLE_TIME: u32 = 10 * TICKS_PER_SECOND;

phrases! {
    width ROOM.w, size 2, lines 1 {
        YOUR_TURN = "Your turn", "轮到你了";
        THINKING = "Thinking", "电脑思考中";
        YOU_LOSE = "You lose", "你输了";
        NTH_PLAYER = "Player {}", "玩家 {}";
    }
    width 96, size 1, lines 1 {
        YOU = "You", "你";
        COMPUTER = "Computer {}", "电脑 {} 级";
    }
    width 104, size 1, lines 1 {
        MOVES = "Moves", "手数";
        LAST = "Last", "上一手";
        CURSOR = "Cursor", "光标";
        TO_MISTAKE = "Losing move", "败着";
        TAKE_BLACK = "Take black", "执黑";
        TAKE_WHITE = "Take white", "执白";
        ADD_TWO = "Add 2 stones", "再摆两子";
    }
    width ROOM.w, size 1, lines 4 {
        GOAL = "Get five in a row: across, down or slanting.", "横、竖、斜，先连成五子者胜。";
        STANDARD_GOAL = "Get exactly five in a row. Six or more do not win.", "恰好连成五子者胜，长连不算。";
        RENJU_GOAL = "Get five in a row. Black may not play on a red cross.", "先连成五子者胜。红叉是黑棋的禁手。";
        OPENING = "Stones to place: {}. Keep it even: the other player picks a colour.", "还要摆 {} 子。尽量均衡：之后由对方选择黑白。";
        CHOOSING = "Choose your colour. White moves next.", "请选择黑白。下一手是白棋。";
        COMPUTER_OPENS = "The computer has its turn in the Swap2 opening.", "轮到电脑进行 Swap2 开局。";
        NOW_BLACK = "The colours are settled: you have black.", "黑白已定：你执黑。";
        NOW_WHITE = "The colours are settled: you have white.", "黑白已定：你执白。";
        SEEKING = "Looking for a good move...", "正在寻找好棋…";
        TRY = "Try the green point, {}.", "试试绿色的点：{}";
        UNRANKED = "A win with undo, hints or a review is not ranked.", "悔棋、提示或中途复盘后获胜，不计入排行榜。";
        NO_FIVE = "Neither side can still make five.", "双方都连不成五子了。";
        ON_TIME = "{} ran out of time.", "{}超时判负。";
        INVITATION = "Review the game to see where it turned.", "复盘看看，胜负在哪一手。";
    }
}

pub struct Panels<'a> {
    pub rules: &'a Rules,
    pub review: Option<&'a Review>,
    pub names_the_rule: bool,
}

impl Panels<'_> {
    pub fn draw(&self, screen: &mut Screen, notation: Notation, aim: Option<Point>) {
        self.draw_players(screen);
        match self.review {
            Some(review) => chart::draw(screen, review, &self.rules.board, notation),
            None if !self.choices().is_empty() => {
                let room = screen.panel(FACTS);
                screen.paragraph(room, Pen::WHITE, CHOOSING);
            }
            None => self.draw_facts(screen, notation, aim),
        }
        self.draw_keys(screen);
        for button in self.buttons() {
            if self.is_idle(button.button) { button.draw_idle(screen) } else { button.draw(screen) }
        }
    }

    fn is_idle(&self, button: Button) -> bool {
        match (button, self.review) {
            (controls::HINT, _) => {
                self.rules.task() != Task::Move || self.rules.board.has_other_rules()
            }
            (controls::UNDO, _) => !self.rules.can_undo(),
            (controls::REVIEW, Some(review)) => review.mistake.is_none(),
            (controls::REVIEW, None) => self.rules.board.moves().is_empty(),
            _ => false,
        }
    }

    pub fn is_in_play(&self) -> bool {
        self.rules.outcome().is_none() && self.review.is_none()
    }

    pub fn buttons(&self) -> Vec<PanelButton> {
        let has_mistake = self.review.is_some_and(|review| review.mistake.is_some());
        let holds_play = self.review.is_some() && self.rules.outcome().is_none();
        let help = if self.is_in_play() {
            (controls::HINT, words::HINT)
        } else {
            (controls::VARIATIONS, label::VARIATIONS)
        };
        let back = if holds_play {
            (controls::PLACE, label::PLAY_ON)
        } else {
            (controls::UNDO, label::UNDO)
        };
        let review = (controls::REVIEW, if has_mistake { TO_MISTAKE } else { label::REVIEW });
        let rows: [&[(Button, Phrase)]; 5] = [
            &[help],
            &[back],
            &[review],
            &[(controls::NUMBERS, label::NUMBERS)],
            &[(controls::SAVE, label::SAVE), (controls::OPEN, label::OPEN)],
        ];
        let choices = self.choices();
        let choices: Vec<_> = choices.chunks(1).collect();
        [stack(ROOM, &rows), stack(FACTS.inset(PADDING), &choices)].concat()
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

    /// Whether nobody is "you": with two people, or the players of a record that was opened.
    fn is_neutral(&self) -> bool {
        let rules = self.rules;
        rules.players == Players::TwoPeople || (rules.loaded && rules.outcome().is_some())
    }

    fn headline(&self, screen: &Screen) -> String {
        let rules = self.rules;
        let phrase = match (rules.outcome(), self.is_neutral()) {
            (Some(Outcome::Won(winner)), false) if rules.is_persons(winner) => words::YOU_WIN,
            (Some(Outcome::Won(_)), false) => YOU_LOSE,
            (None, _) if self.review.is_some() => label::REVIEW,
            (None, false) if rules.person_to_move() => YOUR_TURN,
            (None, false) => THINKING,
            (None, true) if rules.task() != Task::Move => {
                return self.name(screen, rules.player_to_act());
            }
            (outcome, _) => standing(outcome, rules.board.turn()),
        };
        phrase.get(screen.lang).to_owned()
    }

    fn name(&self, screen: &Screen, player: Player) -> String {
        let rules = self.rules;
        let lang = screen.lang;
        match (self.is_neutral(), rules.turns.opening()) {
            (true, Opening::Swap2) => NTH_PLAYER.fill(lang, &[&(player as u8 + 1)]),
            (true, Opening::Free) => {
                let colour = if player == Player::First { BLACK } else { WHITE };
                colour.get(lang).to_owned()
            }
            _ if rules.players.is_person(player) => YOU.get(lang).to_owned(),
            _ => COMPUTER.fill(lang, &[&rules.level]),
        }
    }

    fn draw_players(&self, screen: &mut Screen) {
        let mut room = screen.panel(PLAYERS);
        let rules = self.rules;
        screen.text(room.take_top(ROW), Pen::YELLOW.size(2).centred(), self.headline(screen));
        let marked = match rules.outcome() {
            None => Some(rules.player_to_act()),
            Some(Outcome::Won(winner)) => Some(rules.turns.owner(winner)),
            Some(Outcome::Draw) => None,
        };
        for player in Player::BOTH {
            let mut row = room.take_top(ROW);
            if marked == Some(player) {
                screen.plate(row, Color::Blue);
            }
            let icon = row.take_left(ROW + 2);
            match rules.turns.colour(player) {
                Some(stone) => grid::draw_icon(screen, icon, stone),
                None => screen.text(icon, Pen::YELLOW.centred(), "?"),
            }
            screen.text(row, Pen::WHITE, self.name(screen, player));
            if let Some(left) = rules.clocks.as_ref().map(|clocks| clocks.left(player)) {
                let area = Rect { w: row.w - 3, ..row };
                let time = clock(left.next_multiple_of(TICKS_PER_SECOND), false);
                if left < LITTLE_TIME {
                    screen.fill(Rect::new(row.right() - 38, row.y + 5, 36, ROW - 10), Color::Red);
                }
                screen.text(area, Pen::YELLOW.right(), time);
            }
        }
    }

    fn draw_facts(&self, screen: &mut Screen, notation: Notation, aim: Option<Point>) {
        let mut room = screen.panel(FACTS);
        let board = &self.rules.board;
        let name = |point: Point| notation.name(point, board.size());
        if self.names_the_rule {
            screen.entry(&mut room, label::RULE, rule_name(board.rule()).get(screen.lang));
        }
        screen.entry(&mut room, MOVES, board.moves().len());
        screen.entry(
            &mut room,
            LAST,
            board.moves().last().map_or("-".to_owned(), |&last| name(last)),
        );
        if let Some(point) = aim {
            screen.entry(&mut room, CURSOR, name(point));
        } else if self.rules.status().score > 0 {
            screen.entry(&mut room, words::SCORE, self.rules.status().score);
        }
        room.take_top(room.h - ADVICE_LINES * LINE - 3);
        screen.fill(room.take_top(1), Color::White);
        let pen = if self.rules.refused.is_some() { Pen::YELLOW } else { Pen::WHITE };
        screen.paragraph(Rect { y: room.y + 4, ..room }, pen, self.advice(screen, name));
    }

    fn advice(&self, screen: &Screen, name: impl Fn(Point) -> String) -> String {
        let rules = self.rules;
        let lang = screen.lang;
        let status = self.rules.status();
        let phrase = match (rules.outcome(), rules.refused, rules.hint, rules.task()) {
            (Some(Outcome::Won(winner)), ..) if rules.is_out_of_time() => {
                return ON_TIME.fill(lang, &[&colour_name(winner.other()).get(lang)]);
            }
            (Some(Outcome::Draw), ..) => NO_FIVE,
            (Some(_), ..) if status.score > 0 && !status.ranked => UNRANKED,
            (Some(_), ..) => INVITATION,
            (_, Some((point, foul)), ..) => return why_forbidden(lang, &name(point), foul),
            (_, _, Hint::Asked, _) => SEEKING,
            (_, _, Hint::Given(point), _) => return TRY.fill(lang, &[&name(point)]),
            (.., Task::Move)
                if rules.turns.is_just_settled(rules.board.moves().len()) && !self.is_neutral() =>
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

    fn draw_keys(&self, screen: &mut Screen) {
        let mut room = screen.panel(KEYS);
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
fn stack(area: Rect, rows: &[&[(Button, Phrase)]]) -> Vec<PanelButton> {
    let mut buttons = Vec::new();
    let mut y = area.bottom() - BUTTON_HEIGHT;
    for row in rows.iter().rev() {
        buttons.extend(PanelButton::row(Rect { y, h: BUTTON_HEIGHT, ..area }, row));
        y -= BUTTON_HEIGHT + GAP;
    }
    buttons
}
