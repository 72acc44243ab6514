//! What the solver has told a game in play, and the coach's marks and words. None of it is a rule.

use fangkuai_gomoku_engine::solver::{Row, RowKind};
use fangkuai_gomoku_engine::{Diagram, Point, Verdict};
use fangkuai_kit::{Action, Lang, Phrase, Screen, phrases};

use super::rules::Rules;
use crate::advice::{Purpose, Remark, five_points, rows_of};
use crate::grid::Grid;
use crate::marks;
use crate::problem::{Goal, Problem};
use crate::question::{Answer, Feedback, chance};
use crate::sentences;
use crate::setup::GomokuSetup;
use crate::widgets::{BAD, colour_name};

/// A beginner misses many wins in one game, and only the shortest become puzzles.
const MISSED_WINS_A_GAME: usize = 3;

phrases! {
    width 150, size 1, lines 4 {
        OWN_FOUR = "You have a four. Make five!", "你有四了，快连成五子！";
        THEIR_FOUR = "Careful! {} has a four. Block it.", "小心！{}有四，快挡住。";
        THEIR_FOURS = "Too late! {} can make five in two places. Undo, and block sooner.", "来不及了！{}有两处能连五。悔棋，早一点挡。";
        OWN_THREE = "You have an open three. Make it an open four!", "你有活三，把它变成活四！";
        THEIR_THREE = "Careful! {} has an open three.", "小心！{}有活三。";
        TRY_AGAIN = "You played {} here. Find a better move.", "上次你下在 {}。找一手更好的。";
        LOSES = "That loses by force. Undo it, and try another.", "这手会输。悔棋，再试一手。";
        AS_BEFORE = "That is the same move as before.", "这和上次下的一样。";
        HOLDS = "No forced loss is in sight, and your odds are {}%.", "看不到必败的变化，你的胜率是 {}%。";
    }
}

#[derive(Clone)]
pub struct Coach {
    /// Whether threats are marked.
    is_on: bool,
    /// The move that this game tries to better, and how many stones the game began with.
    retried: Option<Point>,
    first_stones: usize,
    /// What the hint's move does.
    pub purpose: Option<Purpose>,
    /// What was wrong with the person's last move, and the verdict on it if it was a second try.
    remark: Option<Remark>,
    verdict: Option<Verdict>,
    /// The wins that the person has missed, each with the number of its move.
    missed: Vec<(usize, Problem)>,
}

impl Coach {
    pub fn new(setup: &GomokuSetup) -> Coach {
        let (is_on, retried, first_stones) = (setup.coach, setup.retry, setup.record.moves.len());
        Coach {
            is_on,
            retried,
            first_stones,
            purpose: None,
            remark: None,
            verdict: None,
            missed: Vec::new(),
        }
    }

    /// Whether the last move is the person's own, and not one that the game began with.
    pub fn follows_own_move(&self, rules: &Rules) -> bool {
        rules.changes > 0 && !rules.board.moves().is_empty()
    }

    /// What the player should hear about the last move. A second try is judged as the review
    /// judged the first.
    pub fn feedback(&self, rules: &Rules) -> Feedback {
        if self.retried.is_some() && rules.board.moves().len() == self.first_stones + 1 {
            Feedback::Review
        } else if self.is_on {
            Feedback::Remark
        } else {
            Feedback::None
        }
    }

    /// Takes an action before the rules do.
    pub fn act(&mut self, rules: &Rules, action: Action) {
        match Answer::from_action(action) {
            Some(Answer::Purpose(purpose)) => self.purpose = Some(purpose),
            Some(Answer::Remark(remark)) => self.remark = Some(remark),
            Some(Answer::Verdict(verdict)) => self.verdict = Some(verdict),
            Some(Answer::Missed(length)) if rules.computer_to_move() => {
                self.add_missed(rules, length)
            }
            _ => {}
        }
    }

    /// Forgets what was said of the last move, after an undo or the person's next one.
    pub fn forget(&mut self) {
        self.remark = None;
        self.verdict = None;
        self.purpose = None;
    }

    fn add_missed(&mut self, rules: &Rules, length: u8) {
        let board = &rules.board;
        let Some((_, earlier)) = board.moves().split_last() else { return };
        let problem = Problem::new(
            &Diagram::after(board.size(), board.rule(), earlier),
            Goal::Win(length),
            &[],
        );
        self.missed.push((board.moves().len(), problem));
    }

    /// The shortest of the missed wins. One that stayed on the board for several moves counts once.
    pub fn missed_wins(&self) -> Vec<Problem> {
        let is_first = |number: usize| self.missed.iter().all(|&(other, _)| other + 2 != number);
        let firsts = self.missed.iter().filter(|&&(number, _)| is_first(number));
        let mut problems: Vec<Problem> = firsts.map(|(_, problem)| problem.clone()).collect();
        problems
            .sort_by_key(|problem| if let Goal::Win(length) = problem.goal { length } else { 0 });
        problems.truncate(MISSED_WINS_A_GAME);
        problems
    }

    /// The threats of the side to move, and of the other, if they are to be marked.
    fn threats(&self, rules: &Rules) -> [Vec<Row>; 2] {
        if !self.is_on || !rules.can_hint() {
            return Default::default();
        }
        let diagram = rules.board.diagram();
        [diagram.turn, diagram.turn.other()].map(|side| rows_of(&diagram, side))
    }

    pub fn draw(&self, screen: &mut Screen, grid: &Grid, rules: &Rules) {
        let [own, other] = self.threats(rules);
        marks::draw_rows(screen, grid, &own, marks::OWN);
        marks::draw_rows(screen, grid, &other, marks::DANGER);
        if let Some(point) = self.move_to_better(rules) {
            grid.draw_ring(screen, point, BAD);
        }
    }

    /// The earlier game's move, until the person has played another in its place.
    pub fn move_to_better(&self, rules: &Rules) -> Option<Point> {
        self.retried.filter(|_| rules.board.moves().len() == self.first_stones)
    }

    /// What there is to say on the person's turn.
    pub fn advice(
        &self,
        rules: &Rules,
        lang: Lang,
        name: impl Fn(Point) -> String,
    ) -> Option<String> {
        if !rules.person_to_move() {
            return None;
        }
        if let Some(point) = self.move_to_better(rules) {
            return Some(TRY_AGAIN.fill(lang, &[&name(point)]));
        }
        let turn = rules.board.turn();
        let missed = self.remark.filter(|remark| matches!(remark, Remark::MissedWin(_)));
        let missed = missed.map(|remark| sentences::remark(remark, turn, true, lang, &name));
        if let Some(verdict) = &self.verdict {
            let second_try = rules.board.moves().get(self.first_stones).copied();
            return match self.remark {
                _ if second_try == self.retried => Some(AS_BEFORE.get(lang).to_owned()),
                Some(Remark::MissedWin(_)) => missed,
                Some(_) => Some(LOSES.get(lang).to_owned()),
                None => Some(HOLDS.fill(lang, &[&chance(turn, verdict)])),
            };
        }
        match self.warning(rules) {
            Some(phrase) => Some(phrase.fill(lang, &[&colour_name(turn.other()).get(lang)])),
            None => missed,
        }
    }

    /// The most urgent of the threats on the board.
    fn warning(&self, rules: &Rules) -> Option<Phrase> {
        let [own, other] = self.threats(rules);
        let most_urgent = |rows: &[Row]| rows.first().map(|row| row.kind);
        match (most_urgent(&own), most_urgent(&other)) {
            (Some(RowKind::Four), _) => Some(OWN_FOUR),
            (_, Some(RowKind::Four)) if five_points(&other).len() > 1 => Some(THEIR_FOURS),
            (_, Some(RowKind::Four)) => Some(THEIR_FOUR),
            (Some(RowKind::OpenThree), _) => Some(OWN_THREE),
            (None, Some(RowKind::OpenThree)) => Some(THEIR_THREE),
            (None, None) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_gomoku_engine::Rule;
    use serde_json::json;

    use super::*;
    use crate::question::{Question, Wanted, answer};
    use crate::record::position;

    /// What the coach says in a game from these moves, after the person's one and the answer to it.
    fn advice(moves: &str, retry: Option<Point>, played: Option<Point>) -> String {
        let record = position::read(moves, Rule::Freestyle).unwrap();
        let setup = GomokuSetup { record, retry, coach: true, ..GomokuSetup::default() };
        let (mut coach, mut rules) = (Coach::new(&setup), Rules::new(&setup).unwrap());
        if let Some((x, y)) = played {
            rules.act(Action::Point(x, y), &mut Vec::new());
            let wanted = Wanted::Reply { level: 3, seed: 1, feedback: coach.feedback(&rules) };
            let question = json!(Question { diagram: rules.board.diagram(), wanted });
            let answers: Vec<Answer> =
                serde_json::from_value(answer(&question, &|| false)).unwrap();
            for action in answers.into_iter().map(Answer::to_action) {
                coach.act(&rules, action);
                rules.act(action, &mut Vec::new());
            }
        }
        coach.advice(&rules, Lang::En, |point| format!("{point:?}")).unwrap()
    }

    #[test]
    fn nobody_is_told_to_block_an_open_four() {
        assert!(advice("a1e8c1f8e1g8d8h8", None, None).ends_with("Block it."));
        assert!(advice("a1e8c1f8e1g8a15h8", None, None).starts_with("Too late!"));
    }

    #[test]
    fn a_second_try_is_told_how_it_does() {
        // White has an open three on g8, h8 and i8.
        let said = |point| advice("h9g8g7h8i10i8", Some((0, 0)), Some(point));
        assert_eq!(said((0, 0)), AS_BEFORE.en);
        assert_eq!(said((1, 0)), LOSES.en);
        assert!(said((5, 7)).starts_with("No forced loss is in sight, and your odds are"));
    }
}
