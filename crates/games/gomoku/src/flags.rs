//! Gomoku's flags, and how a file or a position becomes a setup.

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use fangkuai_gomoku_engine::{LEVELS, Rule};
use fangkuai_kit::{AcceptedFiles, Flag, Flags, GivenFile, Takes};

use super::clock::TimeControl;
use super::problem::Book;
use super::record::tree::ROOT;
use super::record::{self, Contents, Games, Options, Record, book, position};
use super::setup::{GomokuSetup, Players};
use super::variations::Variations;

pub static ALL: [&Flag; 9] =
    [&FILE, &POSITION, &LEVEL, &SIDE, &RULE, &OPENING, &CLOCK, &GAME, &ENCODING];

pub static FILE: Flag = Flag::new(
    "file",
    "GAME",
    Takes::File(AcceptedFiles { limit: record::MAX_BYTES, extensions: record::EXTENSIONS, folder: "exports", recognises: record::recognises, review: None }),
    "A game to review or go on with (.psq, .pos, or a position as .txt), or variations to study or problems to solve (.sgf, RenLib's .lib, renju.net's .xml or .rif)",
)
.positional()
.naming_the_round();
static POSITION: Flag = Flag::new(
    "position",
    "MOVES",
    Takes::Text,
    "Start after these moves, such as h8i9j10: columns from a, rows from 1 at the bottom",
)
.naming_the_round();
pub static LEVEL: Flag = Flag::new(
    "level",
    "N",
    Takes::Number(0..=*LEVELS.end() as u32),
    "How well the computer plays, from 0 (at random) to 6 [default: 3]",
);
static SIDE: Flag = Flag::new(
    "side",
    "SIDE",
    Takes::OneOf(&["black", "white", "both"]),
    "Your stones. Black moves first, and under Swap2 places the opening; both is for two people [default: black]",
);
pub static RULE: Flag = Flag::new(
    "rule",
    "RULE",
    Takes::OneOf(&["freestyle", "standard", "renju"]),
    "What wins: five or more, exactly five, or five with forbidden points for black [default: freestyle]",
);
pub static OPENING: Flag = Flag::new(
    "opening",
    "OPENING",
    Takes::OneOf(&["free", "swap2"]),
    "Under swap2, one player places three stones and the other chooses a colour [default: free]",
);
pub static CLOCK: Flag = Flag::new(
    "clock",
    "MIN+SEC",
    Takes::Checked(|text| clock(text).map(drop)),
    "Each player's minutes, and the seconds added after a move, such as 5+3; or off",
);
pub static GAME: Flag = Flag::new(
    "number",
    "N",
    Takes::Number(1..=u32::MAX),
    "Open only the Nth game of a file that holds several",
);
pub static ENCODING: Flag = Flag::new(
    "encoding",
    "NAME",
    Takes::Checked(|name| encoding(name).map(drop)),
    "The encoding of the file's comments, such as gbk or windows-1251 [default: what it declares, or UTF-8]",
);
pub static PUZZLE: Flag = numbering().picking_its_mode();

/// `--puzzle`, which numbers the lessons too.
pub const fn numbering() -> Flag {
    let help = "Start at the Nth puzzle, problem of a book, or lesson";
    Flag::new("puzzle", "N", Takes::Number(1..=u32::MAX), help).naming_the_round()
}

fn clock(text: &str) -> Result<Option<TimeControl>> {
    if text.eq_ignore_ascii_case("off") { Ok(None) } else { Ok(Some(text.parse()?)) }
}

fn encoding(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label(name.as_bytes())
        .context("expected an encoding, such as gbk or windows-1251")
}

/// Parses a flag's value with serde, since flags and stored setups use the same words.
pub fn word<T: serde::de::DeserializeOwned>(flags: &Flags, flag: &Flag) -> Result<Option<T>> {
    let Some(word) = flags.text(flag) else { return Ok(None) };
    Ok(Some(serde_json::from_value(word.into())?))
}

/// Takes in the flags that are given, and returns warnings.
pub fn take(setup: &mut GomokuSetup, flags: &Flags) -> Result<Vec<String>> {
    setup.level = flags.value(&LEVEL)?.unwrap_or(setup.level);
    setup.players = word(flags, &SIDE)?.unwrap_or(setup.players);
    // The club mode starts from renju, the classic one from freestyle. `--opening` and `--clock`
    // must give the same game in both, so with them the rule defaults to freestyle.
    let names_club_rules = flags.has(&OPENING) || flags.has(&CLOCK);
    let usual_rule = if names_club_rules { Rule::Freestyle } else { setup.rule };
    setup.rule = word(flags, &RULE)?.unwrap_or(usual_rule);
    setup.opening = word(flags, &OPENING)?.unwrap_or(setup.opening);
    if let Some(text) = flags.text(&CLOCK) {
        setup.clock = clock(text)?;
    }
    match (flags.file(&FILE), flags.text(&POSITION)) {
        (Some(_), Some(_)) => anyhow::bail!("give a file or --position, not both"),
        (Some(file), None) => return open(setup, file, flags).with_context(|| file.name.clone()),
        (None, Some(moves)) => {
            start_from(setup, position::read(moves, setup.rule).context("--position")?)
        }
        (None, None) => {}
    }
    Ok(Vec::new())
}

/// Starts from this game: on the analysis board if the setup is for that, and otherwise in play.
fn start_from(setup: &mut GomokuSetup, record: Record) {
    setup.origin = None;
    setup.retry = None;
    match &mut setup.variations {
        Some(variations) => *variations = Variations::of_game(&record),
        None => setup.record = record,
    }
}

fn options(file: &GivenFile, flags: &Flags, rule: Rule) -> Result<Options> {
    let encoding = file.encoding.or(flags.text(&ENCODING).map(encoding).transpose()?);
    Ok(Options { rule, encoding, game: flags.value(&GAME)? })
}

/// A file's problems, under the rule of `--rule`, or else the file's own, or else the `usual` one.
/// Also returns a warning.
pub fn book(file: &GivenFile, flags: &Flags, usual: Rule) -> Result<(Book, Option<String>)> {
    let read = || {
        let games = record::read_tree(&file.name, &file.bytes, options(file, flags, usual)?)?;
        let rule = word(flags, &RULE)?.or(games.tree.rule).unwrap_or(usual);
        let book = book::read(file.short_name(), &games.tree, rule, !flags.has(&RULE))?;
        anyhow::Ok((book, games.warning.map(|warning| format!("{}: {warning}", file.name))))
    };
    read().with_context(|| file.name.clone())
}

/// Variations open on the analysis board, and a book of problems as puzzles, unless a flag asks for
/// a game against the computer.
fn open(setup: &mut GomokuSetup, file: &GivenFile, flags: &Flags) -> Result<Vec<String>> {
    let options = options(file, flags, setup.rule)?;
    let Games { tree, warning } = match record::read(&file.name, &file.bytes, options)? {
        Contents::Variations(games) => games,
        Contents::Game(record) => {
            start_from(setup, record);
            return Ok(Vec::new());
        }
    };
    setup.rule = word::<Rule>(flags, &RULE)?.or(tree.rule).unwrap_or(setup.rule);
    setup.origin = None;
    setup.retry = None;
    // A file with one such position may well be a saved analysis board.
    let is_book = || book::set_up_starts(&tree) > usize::from(!flags.has(&GAME));
    let names_an_opponent = flags.has(&SIDE) || flags.has(&LEVEL);
    if names_an_opponent && setup.players != Players::TwoPeople && setup.variations.is_none() {
        setup.record = Record::reaching(&tree.diagram(tree.end_of_line(ROOT), setup.rule))?;
    } else if !names_an_opponent && setup.variations.is_none() && is_book() {
        setup.book = Some(book::read(file.short_name(), &tree, setup.rule, !flags.has(&RULE))?);
    } else {
        setup.record = Record::default();
        let own_rules = !flags.has(&RULE);
        setup.variations = Some(Variations { own_rules, ..Variations::of_tree(&tree) });
    }
    match warning {
        Some(warning) => Ok(vec![format!("{}: {warning}", file.name)]),
        None => Ok(Vec::new()),
    }
}
