//! What the screen of an attempt says.

use fangkuai_gomoku_engine::Point;
use fangkuai_kit::{Lang, phrases};

use super::attempt::{Attempt, HINT_STEPS, Stage};
use super::course::Words;
use crate::advice::{Purpose, shape};
use crate::problem::Goal;
use crate::sentences::{self, joined};
use crate::widgets::{colour_name, why_forbidden};

phrases! {
    width 160, size 2, lines 1 {
        WIN = "Win!", "取胜";
        DEFEND = "Defend!", "防守";
        THINKING = "Thinking", "思考中";
        SOLVED = "Solved!", "答对了！";
        NOT_QUITE = "Not quite", "还差一点";
        SOLUTION = "Solution", "答案";
        UNPROVEN = "No proof", "未能证明";
    }
    width 312, size 1, lines 2 {
        WIN_IN = "Win in {}", "{} 步取胜";
        MAKE_FIVE = "Make five in a row.", "连成五子。";
        FORCE_FIVE = "Keep making threats, and get five within {} moves.", "不停地进攻，在 {} 手之内连成五子。";
        FIND_DEFENCE = "{} threatens to win. Find the move that holds.", "{}就要赢了，找出能守住的一手。";
        FOLLOW = "Find the book's solution.", "找出书上的解法。";
        READING = "The solver is reading this problem...", "正在计算这道题…";
        CHECKING = "Let me see...", "让我看看…";
        GO_ON = "Right! Now find the next move.", "对了！再找下一手。";
        GO_ON_IN = "Right! Now win in {}.", "对了！还有 {} 步。";
        FINISH = "Right! Now make five.", "对了！现在连成五子。";
        WELL_DONE = "Well done!", "做得好！";
        WITH_HELP = "Solved with a hint. Next time, try it alone.", "用提示解出来了。下次自己试试。";
        HELD = "Well done! That stops the attack.", "做得好！这手守住了。";
        ANSWERED = "{} answers at {}, and no forced win is left in sight.", "{}应在 {}，就找不到必胜的下法了。";
        NO_FIVE = "That is not five in a row, and {} answers at {}.", "这还不是五连，{}应在 {}。";
        TOO_SLOW = "{} answers at {}. Try again: you can win in {} moves.", "{}应在 {}。再试一次，你可以 {} 步取胜。";
        NO_WIN = "That does not win.", "这样赢不了。";
        NO_FOUR = "That is no four. One more stone must be enough for five.", "这不是四。再下一子就能连五，才是四。";
        NO_THREE = "That is no open three. Put three in a line, with room at both ends.", "这不是活三。三子要在一条线上，两头都有空位。";
        OTHER_COLOUR = "Look again: whose stones work together?", "再看看：谁的棋子能互相配合？";
        SHOWN = "Follow the numbers, and then try it yourself.", "按数字看一遍，再自己试试。";
        SEEKING = "Looking for the solution...", "正在寻找答案…";
        NOTHING = "The solver proves no win here, and the book gives no solution.", "这里证明不了必胜，书上也没有答案。";
        LOOK_FOR_FIVE = "Look for four of your stones in a line.", "找找你在一条线上的四颗棋子。";
        LOOK_FOR_BLOCK = "Block the four.", "先挡住对方的四。";
        LOOK_FOR_FOUR = "Make a four.", "先连成四子。";
        LOOK_FOR_THREE = "Make an open three.", "先做一个活三。";
        LOOK_FOR_STOP = "Stop an open three.", "先挡住对方的活三。";
        LOOK_FOR_THREAT = "Prepare a bigger threat: no four or open three yet.", "先做一手准备，别急着冲四或活三。";
        LOOK_FOR_DANGER = "Take a point that the attack needs.", "占住对方进攻要用的点。";
        IN_THE_FRAME = "The move is in the green frame.", "这一手在绿框里。";
        THE_POINT = "Play the green point, {}.", "下在绿色的点：{}";
    }
}

pub fn headline(attempt: &Attempt, words: Option<Words>, lang: Lang) -> String {
    let phrase = match (attempt.stage, words, attempt.goal) {
        _ if attempt.shows_solution => SOLUTION,
        (Stage::Solved, ..) => SOLVED,
        (Stage::Wrong | Stage::GivenUp, ..) => NOT_QUITE,
        (Stage::Preparing, ..) => THINKING,
        (Stage::Unproven, ..) => UNPROVEN,
        (_, Some(words), _) => words.title,
        (.., Goal::Win(length)) => return WIN_IN.fill(lang, &[&length]),
        (.., Goal::Defend) => DEFEND,
        _ => WIN,
    };
    phrase.get(lang).to_owned()
}

pub fn text(
    attempt: &Attempt,
    words: Option<Words>,
    lang: Lang,
    name: impl Fn(Point) -> String,
) -> String {
    if let Some((point, foul)) = attempt.refused {
        return why_forbidden(lang, &name(point), foul);
    }
    let other = colour_name(attempt.side().other()).get(lang);
    let phrase = match (attempt.stage, attempt.goal, words) {
        _ if attempt.needs_solution() => SEEKING,
        _ if attempt.shows_solution => SHOWN,
        (Stage::Preparing, ..) => READING,
        (Stage::Judging, ..) => CHECKING,
        (Stage::Unproven, ..) => NOTHING,
        (Stage::Solved, _, Some(words)) => words.closing,
        (Stage::Solved, ..) if attempt.most_hints > 0 => WITH_HELP,
        (Stage::Solved, Goal::Defend, _) => HELD,
        (Stage::Solved, ..) => WELL_DONE,
        (Stage::Wrong | Stage::GivenUp, ..) => {
            return why_wrong(attempt, words.is_some(), lang, name);
        }
        _ if attempt.hint > 0 => return hint(attempt, lang, name),
        (.., Some(words)) if attempt.moves.is_empty() => words.opening,
        (_, Goal::Win(1), _) if attempt.moves.is_empty() => MAKE_FIVE,
        (_, Goal::Win(1), _) => FINISH,
        (_, Goal::Win(length), _) => {
            let phrase = if attempt.moves.is_empty() { FORCE_FIVE } else { GO_ON_IN };
            return phrase.fill(lang, &[&length]);
        }
        (_, Goal::Defend, _) => return FIND_DEFENCE.fill(lang, &[&other]),
        _ if attempt.moves.is_empty() => FOLLOW,
        _ => GO_ON,
    };
    phrase.get(lang).to_owned()
}

/// The point that the text names, unless it calls it the green one.
pub fn named_point(attempt: &Attempt) -> Option<Point> {
    if let Some((point, _)) = attempt.refused {
        return Some(point);
    }
    if attempt.stage != Stage::Wrong || attempt.shows_solution {
        return None;
    }
    match attempt.remark {
        Some(remark) => remark.point(),
        None => attempt.refutation.first().copied(),
    }
}

fn why_wrong(
    attempt: &Attempt,
    is_lesson: bool,
    lang: Lang,
    name: impl Fn(Point) -> String,
) -> String {
    if let Some(remark) = attempt.remark {
        return sentences::remark(remark, attempt.side(), true, lang, name);
    }
    let phrase = match (attempt.goal, attempt.refutation.first()) {
        (Goal::MakeFour, _) => NO_FOUR,
        (Goal::MakeThree, _) => NO_THREE,
        (Goal::Choose(_), _) => OTHER_COLOUR,
        (goal, Some(&answer)) => {
            let (other, answer) = (colour_name(attempt.side().other()).get(lang), name(answer));
            return match goal {
                Goal::Win(1) => NO_FIVE.fill(lang, &[&other, &answer]),
                Goal::Win(length) if is_lesson => TOO_SLOW.fill(lang, &[&other, &answer, &length]),
                _ => ANSWERED.fill(lang, &[&other, &answer]),
            };
        }
        (_, None) => NO_WIN,
    };
    phrase.get(lang).to_owned()
}

fn hint(attempt: &Attempt, lang: Lang, name: impl Fn(Point) -> String) -> String {
    let point = attempt.ahead[0];
    let kind = match shape(&attempt.diagram(), point) {
        Purpose::Five => LOOK_FOR_FIVE,
        Purpose::BlocksFour => LOOK_FOR_BLOCK,
        Purpose::Four => LOOK_FOR_FOUR,
        Purpose::StopsThree => LOOK_FOR_STOP,
        _ if attempt.goal == Goal::Defend => LOOK_FOR_DANGER,
        Purpose::Three => LOOK_FOR_THREE,
        _ => LOOK_FOR_THREAT,
    };
    let place = match attempt.hint {
        1 => String::new(),
        HINT_STEPS => THE_POINT.fill(lang, &[&name(point)]),
        _ => IN_THE_FRAME.get(lang).to_owned(),
    };
    joined(lang, kind.get(lang), &place)
}
