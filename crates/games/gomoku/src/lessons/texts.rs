//! The lessons: what each says, its position, and a solution.

use fangkuai_gomoku_engine::{Diagram, Point, Rule, Stone};
use fangkuai_kit::phrases;

use crate::board::CLASSIC_SIZE;
use crate::notation::point_from_letters;
use crate::problem::{Goal, Problem};
use crate::teach::course::Words;

phrases! {
    width 160, size 2, lines 1 {
        FIVE = "Five", "五连";
        SLANT = "Slanting", "斜线";
        BLOCK = "Block!", "挡住它";
        FOUR = "A four", "冲四";
        OPEN_FOUR = "Open four", "活四";
        THREE = "Open three", "活三";
        STOP_THREE = "Stop three", "挡活三";
        GAP = "Mind a gap", "跳三";
        QUICKER = "Be quicker", "抢先";
        TWO_FOURS = "Two fours", "四四";
        FOUR_THREE = "Four-three", "四三";
        TWO_THREES = "Two threes", "三三";
        ALL_FOURS = "All fours", "连续冲四";
        FOULS = "Fouls", "禁手";
        TRAP = "The trap", "抓禁手";
        SWAP = "Swap2", "Swap2";
    }
    width 312, size 1, lines 5 {
        FIVE_1 = "Stones go where the lines cross, and five in a row win. Your four have green rings: put down the fifth!", "棋子下在线的交叉点上，五颗连成一排就赢了。带绿圈的是你的四颗，下第五颗吧！";
        SLANT_1 = "A row can go across, down or slanting. Find the hole in your row, and fill it.", "横、竖、斜都算一排。找到你这一排中间的空位，把它补上。";
        BLOCK_1 = "Red rings mean danger: White has four in a row, and would win next. Put your stone in the way!", "红圈表示危险：白棋已经有四颗连在一起，下一手就要赢了。快挡住它！";
        FOUR_1 = "A four needs just one more stone to be five. Turn your three stones into a four.", "再下一颗就能连成五子，这叫“四”。把你的三颗棋子变成四。";
        OPEN_FOUR_1 = "A four with both ends free is an open four, and one stone cannot block it. Make one, and then make five.", "两头都空着的四叫“活四”，一颗棋子挡不住它。先做活四，再连成五子。";
        THREE_1 = "Three in a row with room at both ends are an open three. Make one.", "三颗连成一排，两头都有空位，这叫“活三”。做一个活三。";
        STOP_THREE_1 = "White has an open three. Block one end now, before it grows into an open four.", "白棋有一个活三。趁它还没变成活四，挡住它的一头。";
        GAP_1 = "An open three can have a gap in it, and is just as dangerous. Stop this one.", "活三中间可以空一格，一样危险。挡住这个活三。";
        QUICKER_1 = "You both have an open three, but it is your turn. Do not block: win!", "双方都有活三，可是现在轮到你。不用挡，直接赢！";
        TWO_FOURS_1 = "White can block only one four at a time. Find the point that makes two at once, and win.", "白棋一次只能挡一个四。找到同时做出两个四的点，赢下来。";
        FOUR_THREE_1 = "Make a four and an open three with one stone. White must block the four, and then your three wins.", "用一颗棋子同时做出四和活三。白棋必须挡四，你的活三就赢了。";
        TWO_THREES_1 = "Make two open threes with one stone. White stops one, and you win with the other.", "用一颗棋子同时做出两个活三。白棋挡住一个，你就用另一个取胜。";
        ALL_FOURS_1 = "White has an open three, but must answer every four. Make one four after another until you win.", "白棋有活三，可是你每冲一个四，它都得挡。连续冲四，直到取胜。";
        FOULS_1 = "In renju, Black may not make two open threes, two fours, or six in a row: such a point has a red cross. A four-three is allowed, so win with one.", "连珠规则下，黑棋不能下三三、四四和长连，红叉就是这些禁手。四三不是禁手，用它取胜。";
        TRAP_1 = "Now you are White, who has no fouls. Make a four that Black could block only on the red cross.", "现在你执白，白棋没有禁手。冲一个四，让黑棋只能挡在红叉上。";
    }
    width 312, size 1, lines 3 {
        SWAP_1 = "In Swap2 one player puts down three stones, and the other picks a colour. Which would you take?", "Swap2 开局：一方先摆三颗棋子，另一方选择黑白。你选哪一方？";
        FIVE_2 = "Five in a row! In a game, Black and White take turns, and Black begins.", "连成五子了！下棋时黑白轮流，黑棋先下。";
        SLANT_2 = "Yes! Slanting rows are the easiest to overlook.", "对了！斜线最容易看漏。";
        BLOCK_2 = "Saved! Before each move, look at what the last stone threatens.", "守住了！每次落子之前，先看看对方刚下的棋想做什么。";
        FOUR_2 = "A four! White must block it at once, and has no time for anything else.", "这就是四！白棋必须马上挡，没空做别的。";
        OPEN_FOUR_2 = "White blocked one end, and you took the other. That is how an open four wins.", "白棋挡住一头，你就下另一头。活四就是这样赢的。";
        THREE_2 = "Good! It threatens to become an open four, so White must answer it.", "很好！它下一手就能变成活四，白棋必须应对。";
        STOP_THREE_2 = "Just in time. A three that is shut at one end can make only a plain four.", "正是时候。一头被挡住的三，只能变成挡得住的四。";
        GAP_2 = "Well seen! You can block such a three in its gap, or at either end.", "好眼力！这样的三可以挡中间，也可以挡两头。";
        QUICKER_2 = "A four is quicker than a three. Look for your own win before you defend.", "四比三快。防守之前，先看看自己能不能赢。";
        TWO_FOURS_2 = "Two threats with one stone: that is how most games are won.", "一颗棋子，两个威胁：大多数棋都是这样赢的。";
        FOUR_THREE_2 = "That is a four-three, the best known way to win.", "这就是四三，最常见的取胜方法。";
        TWO_THREES_2 = "A double three! It works as long as White has no four to answer with.", "这就是三三！只要白棋没有四可冲，它就能赢。";
        ALL_FOURS_2 = "A win by fours! White never had a free move. The puzzles have many more.", "连续冲四取胜！白棋一直没空还手。习题里还有很多。";
        FOULS_2 = "Right. Fouls make the game fairer, since Black has the first move.", "对了。黑棋先下有优势，禁手让比赛更公平。";
        TRAP_2 = "Black was not allowed to block. In renju, White often wins this way.", "黑棋不能挡在禁手上。连珠里白棋常常这样取胜。";
        SWAP_2 = "Yes, White's stone is far from the action. So whoever opens must keep it even.", "对，白棋离得太远了。所以摆棋的一方必须摆得均衡。";
    }
}

pub struct Lesson {
    /// In progress and replays.
    pub name: &'static str,
    pub words: Words,
    pub rule: Rule,
    turn: Stone,
    goal: Goal,
    /// Black's stones, white's, and a solution.
    points: [&'static str; 3],
}

impl Lesson {
    pub fn problem(&self) -> Problem {
        let point =
            |name| point_from_letters(name, CLASSIC_SIZE).expect("lessons name real points");
        let [black, white, line] =
            self.points.map(|names| Vec::<Point>::from_iter(names.split_whitespace().map(point)));
        let mut stones = Vec::from_iter(black.into_iter().map(|point| (point, Stone::Black)));
        stones.extend(white.into_iter().map(|point| (point, Stone::White)));
        let diagram = Diagram { size: CLASSIC_SIZE, rule: self.rule, stones, turn: self.turn };
        Problem::new(&diagram, self.goal, &line)
    }
}

const fn lesson(
    name: &'static str,
    [title, opening, closing]: [fangkuai_kit::Phrase; 3],
    goal: Goal,
    points: [&'static str; 3],
) -> Lesson {
    let words = Words { title, opening, closing };
    Lesson { name, words, rule: Rule::Freestyle, turn: Stone::Black, goal, points }
}

#[rustfmt::skip]
pub static LESSONS: [Lesson; 16] = [
    lesson("five", [FIVE, FIVE_1, FIVE_2], Goal::Win(1), ["f8 g8 h8 i8", "e8 g6 h10 j11", "j8"]),
    lesson("slant", [SLANT, SLANT_1, SLANT_2], Goal::Win(1), ["e6 f7 h9 i10", "d5 f9 i7 j11", "g8"]),
    lesson("block", [BLOCK, BLOCK_1, BLOCK_2], Goal::Defend, ["h5 g7 j8 f9", "h6 h7 h8 h9", "h10"]),
    lesson("four", [FOUR, FOUR_1, FOUR_2], Goal::MakeFour, ["g8 h8 i8", "f8 h10 j6", "j8"]),
    lesson("open-four", [OPEN_FOUR, OPEN_FOUR_1, OPEN_FOUR_2], Goal::Win(2),
        ["g8 h8 i8", "g10 h6 k11", "j8 k8 f8"]),
    lesson("three", [THREE, THREE_1, THREE_2], Goal::MakeThree, ["g8 h8", "h10 j6", "i8"]),
    lesson("stop-three", [STOP_THREE, STOP_THREE_1, STOP_THREE_2], Goal::Defend,
        ["h6 f9 k8", "g7 h8 i9", "j10"]),
    lesson("gap", [GAP, GAP_1, GAP_2], Goal::Defend, ["g10 h5 k10", "f7 g7 i7", "h7"]),
    lesson("quicker", [QUICKER, QUICKER_1, QUICKER_2], Goal::Win(2),
        ["g10 h10 i10", "g6 h6 i6", "j10 k10 f10"]),
    lesson("two-fours", [TWO_FOURS, TWO_FOURS_1, TWO_FOURS_2], Goal::Win(2),
        ["f8 g8 h8 i9 i10 i11", "e8 i12 g10 k6 l6 m6", "i8 j8 i7"]),
    lesson("four-three", [FOUR_THREE, FOUR_THREE_1, FOUR_THREE_2], Goal::Win(3),
        ["f8 g8 h8 i9 i10", "e8 g10 d4 e4 f4", "i8 j8 i11 i12 i7"]),
    lesson("two-threes", [TWO_THREES, TWO_THREES_1, TWO_THREES_2], Goal::Win(3),
        ["g8 h8 i9 i10", "g10 g7 k11 k6", "i8 j8 i11 i12 i7"]),
    lesson("all-fours", [ALL_FOURS, ALL_FOURS_1, ALL_FOURS_2], Goal::Win(4),
        ["f8 g8 h8 i9 i10 g9", "e8 i11 g10 d4 e4 f4", "i8 j8 i7 i6 j6 k5 f10"]),
    Lesson { rule: Rule::Renju, ..lesson("fouls", [FOULS, FOULS_1, FOULS_2], Goal::Win(3),
        ["f8 g8 h8 i9 i10 k4 l4 m5 m6", "e8 g10 g7 k11 l10 l6 d4 e4 f4", "i8 j8 i11 i12 i7"]) },
    Lesson { rule: Rule::Renju, turn: Stone::White, ..lesson("trap", [TRAP, TRAP_1, TRAP_2], Goal::Win(2),
        ["f8 g8 h9 h10 d4", "e5 f6 g7 k6", "i9 i8 h8"]) },
    Lesson { turn: Stone::White, ..lesson("swap", [SWAP, SWAP_1, SWAP_2], Goal::Choose(Stone::Black),
        ["h8 i9", "b2", ""]) },
];
