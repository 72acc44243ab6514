//! Who sits at the board, in words. Nothing else that is drawn says "you" or a name.

use fangkuai_gomoku_engine::Stone;
use fangkuai_kit::{Screen, phrases, words};

use super::rules::Rules;
use crate::board::Outcome;
use crate::controls::label;
use crate::opening::{Opening, Player, Task};
use crate::setup::Players;
use crate::widgets::{colour_name, standing};

phrases! {
    width 160, size 2, lines 1 {
        pub YOUR_TURN = "Your turn", "轮到你了";
        THINKING = "Thinking", "电脑思考中";
        pub YOU_LOSE = "You lose", "你输了";
        NTH_PLAYER = "Player {}", "玩家 {}";
        WINS = "{} wins", "{}获胜";
    }
    width 96, size 1, lines 1 {
        YOU = "You", "你";
        pub COMPUTER = "Computer {}", "电脑 {} 级";
    }
}

/// Whether nobody is "you": with two people, or the players of a record that was opened.
pub fn is_neutral(rules: &Rules) -> bool {
    rules.players == Players::TwoPeople || is_record(rules)
}

fn is_record(rules: &Rules) -> bool {
    rules.loaded && rules.outcome().is_some()
}

pub fn headline(screen: &Screen, rules: &Rules, in_review: bool) -> String {
    let has_colours = rules.turns.colour(Player::First).is_some();
    let phrase = match (rules.outcome(), is_neutral(rules)) {
        (Some(Outcome::Won(winner)), false) if rules.is_persons(winner) => words::YOU_WIN,
        (Some(Outcome::Won(_)), false) => YOU_LOSE,
        (Some(Outcome::Won(winner)), true) if !has_colours => {
            return WINS.fill(screen.lang, &[&name(screen, rules, rules.turns.owner(winner))]);
        }
        (None, _) if in_review => label::REVIEW,
        (None, false) if rules.person_to_move() => YOUR_TURN,
        (None, false) => THINKING,
        (None, true) if rules.task() != Task::Move => {
            return name(screen, rules, rules.player_to_act());
        }
        (outcome, _) => standing(outcome, rules.board.turn()),
    };
    phrase.get(screen.lang).to_owned()
}

pub fn name(screen: &Screen, rules: &Rules, player: Player) -> String {
    let lang = screen.lang;
    let seat = rules.players.seat(player);
    if !is_neutral(rules) {
        return match seat {
            Some(_) => YOU.get(lang).to_owned(),
            None => COMPUTER.fill(lang, &[&rules.level]),
        };
    }
    // One name alone would not tell the two apart any better than their colours do.
    let are_named = Player::BOTH.iter().all(|&player| {
        rules.players.seat(player).is_some_and(|seat| screen.name_of(seat).is_some())
    });
    match (seat.and_then(|seat| screen.name_of(seat)), rules.turns.opening()) {
        (Some(name), _) if are_named && (rules.changes > 0 || !is_record(rules)) => name.to_owned(),
        (_, Opening::Swap2) => NTH_PLAYER.fill(lang, &[&(player as u8 + 1)]),
        (_, Opening::Free) => {
            let stone = if player == Player::First { Stone::Black } else { Stone::White };
            colour_name(stone).get(lang).to_owned()
        }
    }
}
