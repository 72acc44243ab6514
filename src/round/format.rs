//! Replays as text. `docs/formats.md` describes the format.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{End, MAX_ACTIONS, MAX_TICKS, Replay, Start};
use crate::games;
use crate::kit::{Action, Button};

const MAGIC: &str = "fangkuai replay";
const VERSION: u32 = 1;
/// JSON takes many times its size in memory, so both its length and its parts are limited.
const JSON_BYTES: usize = 5 << 20;
const JSON_VALUES: usize = 600_000;
const JSON_OBJECTS: usize = 20_000;

#[derive(Serialize, Deserialize)]
struct StartLine {
    game: String,
    mode: String,
    rules: u32,
    seed: u64,
    setup: Value,
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Start { mode, seed, ref setup } = self.start;
        let (game, name) = (mode.game.to_owned(), mode.name.to_owned());
        let start = StartLine { game, mode: name, rules: mode.rules, seed, setup: setup.clone() };
        writeln!(f, "{MAGIC} {VERSION}")?;
        writeln!(f, "start {}", serde_json::to_string(&start).map_err(|_| fmt::Error)?)?;
        for tick in self.actions.chunk_by(|a, b| a.0 == b.0) {
            write!(f, "{}", tick[0].0)?;
            for &(_, action) in tick {
                write_action(f, action)?;
            }
            writeln!(f)?;
        }
        writeln!(f, "end {}", serde_json::to_string(&self.end).map_err(|_| fmt::Error)?)
    }
}

fn write_action(f: &mut fmt::Formatter, action: Action) -> fmt::Result {
    match action {
        Action::Press(button) => write!(f, " +{button}"),
        Action::Release(button) => write!(f, " -{button}"),
        Action::Held(button, ticks) => write!(f, " *{button},{ticks}"),
        Action::Char(c) if c.is_ascii_graphic() => write!(f, " '{c}"),
        Action::Char(c) => write!(f, " &{}", u32::from(c)),
        Action::Point(column, row) => write!(f, " @{column},{row}"),
        Action::Computer(kind, value) => write!(f, " ={kind},{value}"),
    }
}

fn parse_action(word: &str) -> Option<Action> {
    let button = |name: &str| {
        Button::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name)).ok()
    };
    let (sign, rest) = word.split_at_checked(1)?;
    Some(match (sign, rest.split_once(',')) {
        ("'", _) => Action::Char(rest.parse().ok()?),
        ("&", _) => Action::Char(char::from_u32(rest.parse().ok()?)?),
        ("+", _) => Action::Press(button(rest)?),
        ("-", _) => Action::Release(button(rest)?),
        ("*", Some((name, ticks))) => Action::Held(button(name)?, ticks.parse().ok()?),
        ("@", Some((column, row))) => Action::Point(column.parse().ok()?, row.parse().ok()?),
        ("=", Some((kind, value))) => Action::Computer(kind.parse().ok()?, value.parse().ok()?),
        _ => return None,
    })
}

impl Replay {
    /// The largest file that is read, in bytes. Every round within its limits fits.
    pub const SIZE_LIMIT: u64 = 64 << 20;

    pub fn parse(text: &str) -> Result<Replay> {
        let lines = (1_usize..).zip(text.lines().map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let mut next = || lines.next().context("the replay is cut short: it has no end line");
        let place = |number: usize| move || format!("line {number}");

        let (number, line) = next().map_err(|_| anyhow!("the file is empty"))?;
        check_version(line).with_context(place(number))?;
        let (number, line) = next()?;
        let start = parse_start(line).with_context(place(number))?;
        let mut actions = Vec::new();
        let end = loop {
            let (number, line) = next()?;
            match line.strip_prefix("end") {
                Some(json) => break parse_end(json, &actions).with_context(place(number))?,
                None => parse_tick(line, &mut actions).with_context(place(number))?,
            }
        };
        if let Ok((number, _)) = next() {
            bail!("line {number}: there is more after the end line");
        }
        Ok(Replay { start, actions, end })
    }
}

fn check_version(line: &str) -> Result<()> {
    let version = line.strip_prefix(MAGIC).and_then(|rest| rest.trim().parse::<u32>().ok());
    match version {
        Some(VERSION) => Ok(()),
        Some(later) if later > VERSION => {
            bail!("replay format {later} is from a later version of fangkuai")
        }
        _ => bail!("not a replay: it should begin with `{MAGIC} {VERSION}`"),
    }
}

fn parse_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    let count = |marks: &[u8]| json.bytes().filter(|byte| marks.contains(byte)).count();
    let small = json.len() <= JSON_BYTES && count(b",[") <= JSON_VALUES;
    ensure!(small && count(b"{") <= JSON_OBJECTS, "more data than any round has");
    serde_json::from_str(json).map_err(|error| anyhow!("damaged: {:.200}", error.to_string()))
}

fn parse_start(line: &str) -> Result<Start> {
    let json = line.strip_prefix("start").context("expected the start line")?;
    let StartLine { game, mode: name, rules, seed, setup } = parse_json(json)?;
    let mode = games::find(&game, &name).filter(|mode| mode.rules == rules).with_context(|| {
        format!("rules {rules} of {game:.20} {name:.20} are unknown, or from a later version")
    })?;
    Ok(Start { mode, seed, setup })
}

fn parse_tick(line: &str, actions: &mut Vec<(u32, Action)>) -> Result<()> {
    let mut words = line.split_ascii_whitespace().peekable();
    let tick: u32 = words.next().and_then(|word| word.parse().ok()).context("expected a tick")?;
    ensure!(actions.last().is_none_or(|&(last, _)| last < tick), "tick {tick} is out of order");
    ensure!(words.peek().is_some(), "tick {tick} has no action");
    for word in words {
        ensure!(actions.len() < MAX_ACTIONS, "more than the limit of {MAX_ACTIONS} actions");
        let action = parse_action(word).with_context(|| format!("unknown action `{word:.20}`"))?;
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
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SAMPLE: &str = concat!(
        "fangkuai replay 1\n",
        r#"start {"game":"tetris","mode":"classic","rules":1,"seed":7,"setup":null}"#,
        "\n0 *half-turn,12 +left\n5 -left 'a ', &32 &26041 @7,8 =1,42\n",
        r#"end {"player":"Ann","date":"2026-01-02T03:04:05+08:00","ranked":false,"#,
        r#""state":{"level":0,"phase":"playing","score":0,"tick":6}}"#,
        "\n"
    );

    fn error(text: &str) -> String {
        format!("{:#}", Replay::parse(text).err().unwrap())
    }

    #[test]
    fn every_kind_of_action_is_written_as_it_was_read() {
        let replay = Replay::parse(SAMPLE).unwrap();
        assert_eq!(replay.actions[0], (0, Action::Held(Button::HalfTurn, 12)));
        assert_eq!(replay.actions[6], (5, Action::Char('方')));
        assert_eq!(replay.to_string(), SAMPLE);
    }

    #[test]
    fn line_ends_blank_lines_and_spaces_do_not_matter() {
        let untidy = SAMPLE.replace('\n', "  \r\n\r\n ");
        assert_eq!(Replay::parse(&untidy).unwrap().to_string(), SAMPLE);
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        let with = |from, to| error(&SAMPLE.replace(from, to));
        assert_eq!(with("+left", "+lift"), "line 3: unknown action `+lift`");
        assert_eq!(with("\n5 ", "\n0 "), "line 4: tick 0 is out of order");
        assert_eq!(with(":6}", ":5}"), "line 5: actions follow the last tick");
        assert!(with(":6}", ":999999999}").ends_with("the limit of 24 hours"));
        assert!(with("replay 1", "replay 2").contains("later version"));
        assert!(with("\"rules\":1", "\"rules\":9").contains("later version"));
    }

    #[test]
    fn a_replay_cut_anywhere_is_refused() {
        for length in 0..SAMPLE.trim_end().len() {
            assert!(Replay::parse(&SAMPLE[..length]).is_err(), "{length}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn whatever_is_read_reads_back_the_same(at in 0..SAMPLE.len(), damage: char) {
            let mut text = SAMPLE.to_owned();
            text.replace_range(at..=at, &damage.to_string());
            if let Ok(replay) = Replay::parse(&text) {
                let again = Replay::parse(&replay.to_string()).unwrap();
                prop_assert_eq!(again.actions, replay.actions);
            }
        }
    }
}
