//! The versus mode: who plays a match, on which board and how fast.

use anyhow::Result;
use fangkuai_kit::{
    ArcadeGame, Choice, Countdown, Flags, Keeps, Lang, Mode, Pausing, Ranking, Setup, cycle_among,
    load_setup, phrases,
};
use serde::{Deserialize, Serialize};

use super::best_of_five::{BOARD, Match, Opponent};
use super::pace::Delay;
use super::{controls, flags};

phrases! {
    width 112, size 1, lines 1 {
        TITLE = "Versus", "对战";
        AGAINST = "Against", "对手";
        FRIEND = "A friend", "朋友";
        EASY = "Easy computer", "简单电脑";
        HARD = "Hard computer", "困难电脑";
    }
    width 360, size 1, lines 3 {
        BLURB = "Outlive the other snake, or be first to eat ten fruits. Head-on is a draw. Best of five games.",
            "比对方活得久，或者先吃到十个果子。迎头相撞算平局。五局三胜。";
    }
}

pub static MODE: Mode = Mode {
    game: "snake",
    name: "versus",
    rules: 1,
    earlier: &[],
    title: TITLE,
    blurb: BLURB,
    help: "Two people, or one against the computer",
    controls: &controls::VERSUS,
    flags: &[&flags::BOARD, &flags::DELAY],
    remembered: &["delay", "opponent"],
    ranking: Ranking::HighestScore,
    countdown: Countdown::Queueing,
    pausing: Pausing::Over,
    keeps: Keeps::Rounds,
    original_screen: false,
    setup: load_setup::<Versus>,
};

const OPPONENTS: [Opponent; 3] = [Opponent::Friend, Opponent::Easy, Opponent::Hard];

#[derive(Serialize, Deserialize)]
struct Versus {
    board: String,
    delay: Delay,
    opponent: Opponent,
}

impl Default for Versus {
    fn default() -> Versus {
        Versus { board: BOARD.into(), delay: Delay::default(), opponent: Opponent::default() }
    }
}

impl Setup for Versus {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(Match::new(&self.board, self.opponent, self.delay, seed)?))
    }

    fn take_flags(&mut self, given: &Flags) -> Result<Vec<String>> {
        flags::take_delay(given, &mut self.delay)?;
        flags::take_board(given, self, |setup, board| setup.board = board)
    }

    fn people(&self) -> usize {
        self.opponent.people()
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let opponent = match self.opponent {
            Opponent::Friend => FRIEND,
            Opponent::Easy => EASY,
            Opponent::Hard => HARD,
        };
        vec![
            Choice::new(AGAINST, opponent.get(lang), |setup: &mut Self, step| {
                setup.opponent = cycle_among(setup.opponent, step, &OPPONENTS);
            }),
            self.delay.choice(lang).within(|setup: &mut Self| &mut setup.delay),
        ]
    }
}

#[cfg(test)]
mod tests {
    use fangkuai_kit::Seat;
    use serde_json::{Value, json};

    use super::*;
    use crate::tests::demonstrate;

    /// The last state of a match in which no key is pressed.
    fn left_alone(board: &str, opponent: Opponent) -> Value {
        let versus = Versus { board: board.into(), delay: Delay::default(), opponent };
        let mut game = versus.open(0).unwrap();
        while !game.status().over {
            let moves = game.computer_moves();
            game.tick(&moves, &mut Vec::new());
        }
        game.state()
    }

    #[test]
    fn three_wins_end_the_match() {
        let state = left_alone("dD#dD ", Opponent::Friend);
        assert_eq!((&state["wins"], &state["winner"]), (&json!([0, 3]), &json!("second")));
    }

    #[test]
    fn each_person_is_credited_with_their_own_points_and_a_computer_with_none() {
        for (opponent, second) in [(Opponent::Friend, Some(3 * 120)), (Opponent::Easy, None)] {
            let versus =
                Versus { board: "dD*#\n####\ndD** ".into(), delay: Delay::default(), opponent };
            let game = demonstrate(versus.open(0).unwrap());
            assert_eq!(versus.people(), 1 + usize::from(second.is_some()));
            let credited = [0, 1, 2].map(|seat| game.score_of(Seat(seat)));
            assert_eq!(credited, [Some(3 * 10), second, None]);
        }
    }

    #[test]
    fn on_the_usual_board_neither_side_has_an_edge() {
        let rows: Vec<String> = BOARD.lines().map(String::from).collect();
        let half_turn = |c| "wasd^<v>WASD".find(c).map_or(c, |at| b"sdwav>^<SDWA"[at].into());
        let turned = rows.iter().rev().map(|row| row.chars().rev().map(half_turn).collect());
        assert_eq!(turned.collect::<Vec<String>>(), rows);
        let state = left_alone(BOARD, Opponent::Friend);
        assert_eq!((&state["games"], &state["winner"]), (&json!(vec!["draw"; 5]), &json!("draw")));
    }

    #[test]
    fn the_tenth_fruit_wins_a_game() {
        let state = left_alone("dD           #\n#\ndD**********#", Opponent::Friend);
        assert_eq!((&state["eaten"][1], &state["winner"]), (&json!(10), &json!("second")));
        assert!(!state["board"].to_string().contains('x'));
    }

    #[test]
    fn the_computer_beats_a_player_who_does_nothing() {
        assert_eq!(left_alone(BOARD, Opponent::Easy)["winner"], "second");
    }

    #[test]
    fn the_hard_computer_takes_more_games_than_the_easy_one() {
        let taken = |opponent| -> u64 {
            let versus = Versus { board: BOARD.into(), delay: 1.try_into().unwrap(), opponent };
            let games = (0..4).map(|seed| demonstrate(versus.open(seed).unwrap()));
            games.map(|game| game.state()["wins"][1].as_u64().unwrap()).sum()
        };
        assert!(taken(Opponent::Hard) > taken(Opponent::Easy));
    }
}
