//! Replays as text. `docs/formats.md` describes the format.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use fangkuai_kit::{Action, Button, Catalog, Decision, DecisionKind, REPLAY_MAGIC, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::replay::{End, MAX_ACTIONS, MAX_TICKS, Replay, Start};

const VERSION: u32 = 2;
/// Stands for a numbered decision of format 1 that meant nothing to its game.
const MEANINGLESS: DecisionKind<0> = DecisionKind::new("nothing");
/// A string takes its own size in memory, but JSON's other parts take many times theirs.
const JSON_BYTES: usize = 128 << 20;
const JSON_VALUES: usize = 600_000;
const JSON_OBJECTS: usize = 20_000;

#[derive(Serialize, Deserialize)]
struct StartLine<Setup> {
    game: String,
    mode: String,
    rules: u32,
    seed: u64,
    setup: Setup,
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Start { mode, seed, ref setup } = self.start;
        let (game, name) = (mode.game.to_owned(), mode.name.to_owned());
        let start = StartLine { game, mode: name, rules: mode.rules, seed, setup: &**setup };
        writeln!(f, "{REPLAY_MAGIC} {VERSION}")?;
        writeln!(f, "start {}", serde_json::to_string(&start).map_err(|_| fmt::Error)?)?;
        self.write_from(0, f)
    }
}

fn parse_action(word: &str, catalog: Catalog, start: &Start) -> Option<Action> {
    let button = |name: &str| Button::parse(name).filter(|&button| catalog.has_button(button));
    let (sign, rest) = word.split_at_checked(1)?;
    Some(match (sign, rest.split_once(',')) {
        ("'", _) => Action::Char(rest.parse().ok()?),
        ("&", _) => Action::Char(char::from_u32(rest.parse().ok()?)?),
        ("+", _) => Action::Press(button(rest)?),
        ("-", _) => Action::Release(button(rest)?),
        ("*", Some((name, ticks))) => Action::Held(button(name)?, ticks.parse().ok()?),
        ("@", Some((column, row))) => Action::Point(column.parse().ok()?, row.parse().ok()?),
        ("=", Some((kind, number))) if kind.starts_with(|c: char| c.is_ascii_digit()) => {
            let meaning = catalog.first_release?.numbered_decision;
            let decision = meaning(start.mode.game, kind.parse().ok()?, number.parse().ok()?);
            decision.unwrap_or(MEANINGLESS.by(Seat::FIRST, []))
        }
        ("=", _) => Action::Decision(Decision::parse(rest)?),
        ("!", _) if rest.is_empty() => Action::Resumed,
        _ => return None,
    })
}

impl Replay {
    /// The largest file that is read, in bytes. Every round within its limits fits.
    pub const SIZE_LIMIT: u64 = 192 << 20;

    pub fn parse(text: &str, catalog: Catalog) -> Result<Replay> {
        let lines = (1_usize..).zip(text.lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let mut next = || lines.next().context("the replay is cut short: it has no end line");
        let place = |number: usize| move || format!("line {number}");

        let (number, line) = next().map_err(|_| anyhow!("the file is empty"))?;
        check_version(line).with_context(place(number))?;
        let (number, line) = next()?;
        let start = parse_start(line, catalog).with_context(place(number))?;
        let mut actions = Vec::new();
        let end = loop {
            let (number, line) = next()?;
            match line.strip_prefix("end") {
                Some(json) => break parse_end(json, &actions).with_context(place(number))?,
                None => {
                    parse_tick(line, catalog, &start, &mut actions).with_context(place(number))?
                }
            }
        };
        if let Ok((number, _)) = next() {
            bail!("line {number}: there is more after the end line");
        }
        Ok(Replay { start, actions, end })
    }

    /// Writes the lines of the ticks from this action on, and the end line. A save's journal is a
    /// run of these.
    pub fn write_from(&self, first_action: usize, out: &mut impl fmt::Write) -> fmt::Result {
        for tick in self.actions[first_action..].chunk_by(|a, b| a.0 == b.0) {
            write!(out, "{}", tick[0].0)?;
            for &(_, action) in tick {
                write!(out, " {action}")?;
            }
            writeln!(out)?;
        }
        writeln!(out, "end {}", serde_json::to_string(&self.end).map_err(|_| fmt::Error)?)
    }

    /// Adds a journal's ticks up to its last whole end line, since a kill may have cut it short.
    /// Ticks that the replay already has are skipped.
    pub fn extend_by(&mut self, journal: &str, catalog: Catalog) {
        let (mut ticks, mut added) = (self.end.outcome().tick, Vec::new());
        for line in journal.lines() {
            let Some(json) = line.strip_prefix("end") else {
                match parse_tick(line, catalog, &self.start, &mut added) {
                    Ok(()) => continue,
                    Err(_) => return,
                }
            };
            let Ok(end) = parse_end(json, &added) else { return };
            if end.outcome().tick > ticks && self.actions.len() + added.len() <= MAX_ACTIONS {
                self.actions.extend(added.iter().filter(|&&(tick, _)| tick >= ticks));
                (ticks, self.end) = (end.outcome().tick, end);
            }
            added.clear();
        }
    }
}

fn check_version(line: &str) -> Result<()> {
    let version = line.strip_prefix(REPLAY_MAGIC).and_then(|rest| rest.trim().parse::<u32>().ok());
    match version {
        Some(1..=VERSION) => Ok(()),
        Some(later) if later > VERSION => {
            bail!("replay format {later} is from a later version of fangkuai")
        }
        _ => bail!("not a replay: it should begin with `{REPLAY_MAGIC}` and a number"),
    }
}

/// Refuses JSON that no replay may hold.
pub(super) fn check_json_size(json: &str) -> Result<()> {
    let mut values = 0;
    let mut objects = 0;
    let mut is_in_string = false;
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_string = !is_in_string,
            b'\\' => _ = bytes.next(),
            b',' | b'[' if !is_in_string => values += 1,
            b'{' if !is_in_string => objects += 1,
            _ => {}
        }
    }
    let is_small = json.len() <= JSON_BYTES && values <= JSON_VALUES && objects <= JSON_OBJECTS;
    ensure!(is_small, "more data than a round can keep");
    Ok(())
}

fn parse_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    check_json_size(json)?;
    serde_json::from_str(json).map_err(|error| anyhow!("damaged: {:.200}", error.to_string()))
}

fn parse_start(line: &str, catalog: Catalog) -> Result<Start> {
    let json = line.strip_prefix("start").context("expected the start line")?;
    let StartLine { game, mode: name, rules, seed, setup } = parse_json::<StartLine<Value>>(json)?;
    let mode = catalog.mode_with_rules(&game, &name, rules).with_context(|| {
        format!("rules {rules} of {game:.20} {name:.20} are unknown, or from a later version")
    })?;
    Ok(Start { mode, seed, setup: Arc::new(setup) })
}

fn parse_tick(
    line: &str,
    catalog: Catalog,
    start: &Start,
    actions: &mut Vec<(u32, Action)>,
) -> Result<()> {
    let mut words = line.split_ascii_whitespace().peekable();
    let tick: u32 = words.next().and_then(|word| word.parse().ok()).context("expected a tick")?;
    ensure!(actions.last().is_none_or(|&(last, _)| last < tick), "tick {tick} is out of order");
    ensure!(words.peek().is_some(), "tick {tick} has no action");
    for word in words {
        ensure!(actions.len() < MAX_ACTIONS, "more than the limit of {MAX_ACTIONS} actions");
        let action = parse_action(word, catalog, start)
            .with_context(|| format!("unknown action `{word:.20}`"))?;
        actions.push((tick, action));
    }
    Ok(())
}

fn parse_end(json: &str, actions: &[(u32, Action)]) -> Result<End> {
    let end: End = parse_json(json)?;
    let ticks = end.try_outcome().context("damaged state")?.tick;
    ensure!(ticks <= MAX_TICKS, "{ticks} ticks are more than the limit of 24 hours");
    ensure!(actions.last().is_none_or(|&(last, _)| last < ticks), "actions follow the last tick");
    Ok(end)
}

#[cfg(test)]
mod tests {
    use fangkuai_catalog::CATALOG;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SAMPLE: &str = concat!(
        "fangkuai replay 2\n",
        r#"start {"game":"tetris","mode":"classic","rules":1,"seed":7,"setup":null}"#,
        "\n0 *half-turn,12 +left\n5 -left 'a ', &32 &26041 @7,8 =move2,1,-42 !\n",
        r#"end {"player":"Ann","date":"2026-01-02T03:04:05+08:00","ranked":false,"#,
        r#""state":{"level":0,"phase":"playing","score":0,"tick":6}}"#,
        "\n"
    );

    fn parse(text: &str) -> Result<Replay> {
        Replay::parse(text, CATALOG)
    }

    fn error(text: &str) -> String {
        format!("{:#}", parse(text).err().unwrap())
    }

    #[test]
    fn every_kind_of_action_is_written_as_it_was_read() {
        let replay = parse(SAMPLE).unwrap();
        assert_eq!(replay.actions[0], (0, Action::Held(Button::new("half-turn"), 12)));
        assert_eq!(replay.actions[6], (5, Action::Char('方')));
        assert_eq!(replay.to_string(), SAMPLE);
    }

    #[test]
    fn line_ends_blank_lines_and_spaces_do_not_matter() {
        let untidy = SAMPLE.replace('\n', "  \r\n\r\n ");
        assert_eq!(parse(&untidy).unwrap().to_string(), SAMPLE);
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let with = |from, to| error(&SAMPLE.replace(from, to));
        assert_eq!(with("+left", "+lift"), "line 3: unknown action `+lift`");
        assert_eq!(with("\n5 ", "\n0 "), "line 4: tick 0 is out of order");
        assert_eq!(with(":6}", ":5}"), "line 5: actions follow the last tick");
        assert!(with(":6}", ":999999999}").ends_with("the limit of 24 hours"));
        assert!(with("replay 2", "replay 3").contains("later version"));
        assert!(with("\"rules\":1", "\"rules\":9").contains("later version"));
    }

    #[test]
    fn a_replay_cut_anywhere_is_refused() {
        for length in 0..SAMPLE.trim_end().len() {
            assert!(parse(&SAMPLE[..length]).is_err(), "{length}");
        }
    }

    #[test]
    fn a_journal_counts_up_to_its_last_whole_end_line_and_adds_nothing_twice() {
        let end = SAMPLE.lines().last().unwrap();
        let until = |tick: u32| end.replace(":6}", &format!(":{tick}}}"));
        let journal = format!("5 +up\n{end}\n7 +down\n{}\n9 -down\n{}\n", until(8), until(12));
        let before = parse(SAMPLE).unwrap().actions.len();
        for length in 0..=journal.len() {
            let mut replay = parse(SAMPLE).unwrap();
            replay.extend_by(&journal[..length], CATALOG);
            let whole = [8, 12].iter().filter(|&&t| journal[..length].contains(&until(t))).count();
            assert_eq!(replay.actions.len(), before + whole);
            assert_eq!(replay.end.outcome().tick, [6, 8, 12][whole]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_read_reads_back_the_same(at in 0..SAMPLE.len(), damage: char) {
            let mut text = SAMPLE.to_owned();
            text.replace_range(at..=at, &damage.to_string());
            if let Ok(replay) = parse(&text) {
                let again = parse(&replay.to_string()).unwrap();
                prop_assert_eq!(again.actions, replay.actions);
            }
        }
    }
}
