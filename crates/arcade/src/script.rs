//! The lines of a script, played in place of a window. `docs/scripts.md` has the language.

use anyhow::{Context, Result, anyhow, bail, ensure};
use fangkuai_bgi::{HEIGHT, WIDTH};
use fangkuai_kit::keyboard::Keyboard;
use fangkuai_kit::{Event, Frame, Key};

use super::body::Arcade;
use crate::round::MAX_TICKS;

#[derive(Debug, PartialEq)]
enum Line<'a> {
    Nothing,
    Press(Vec<Key>),
    Down(Key),
    Up(Key),
    Type(&'a str),
    Click(i32, i32),
    Wait(u32),
    Frame(Frame),
    Png(&'a str),
    State,
}

fn number(word: &str, most: u32) -> Result<u32> {
    let number = word.parse().ok().filter(|&number| number <= most);
    number.with_context(|| format!("expected a number from 0 to {most}, not `{word:.20}`"))
}

fn parse(line: &str) -> Result<Line<'_>> {
    let line = line.trim_start().trim_end_matches(['\r', '\n']);
    ensure!(!line.contains('\r'), "lines end in CR alone; save the script with LF or CRLF");
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let words: Vec<&str> = rest.split_whitespace().collect();
    let key = |word: &&str| word.parse::<Key>().map_err(|cause| anyhow!(cause));
    Ok(match (command.to_ascii_lowercase().as_str(), &words[..]) {
        _ if line.is_empty() || line.starts_with('#') => Line::Nothing,
        ("press", [_, ..]) => Line::Press(words.iter().map(key).collect::<Result<_>>()?),
        ("down", [word]) => Line::Down(key(word)?),
        ("up", [word]) => Line::Up(key(word)?),
        ("type", _) => Line::Type(rest),
        ("click", [x, y]) => {
            Line::Click(number(x, WIDTH as u32 - 1)? as i32, number(y, HEIGHT as u32 - 1)? as i32)
        }
        ("wait", [ticks]) => Line::Wait(number(ticks, MAX_TICKS)?),
        ("png", [_, ..]) => Line::Png(rest.trim()),
        ("frame", [shape]) => {
            let shape = serde_json::from_value(shape.to_lowercase().into());
            Line::Frame(shape.ok().context("expected desk, upright or sideways")?)
        }
        ("state", []) => Line::State,
        ("press", _) => bail!("`press` takes one key or more"),
        ("down" | "up", _) => bail!("`{command}` takes one key"),
        ("click", _) => bail!("`click` takes two numbers, X and Y"),
        ("wait", _) => bail!("`wait` takes one number, of ticks"),
        ("png", _) => bail!("`png` takes the name of a file"),
        ("frame", _) => bail!("`frame` takes one word: desk, upright or sideways"),
        ("state", _) => bail!("`state` takes nothing more"),
        _ => bail!(
            "unknown command {:?}; commands are press, down, up, type, click, wait, frame, png and state",
            format!("{command:.20}")
        ),
    })
}

/// What a line wants its host to give out.
pub enum Output<'a> {
    Nothing,
    /// The frame, as a file of this name.
    Png(&'a str),
    State,
}

/// Is called after every tick, and returns whether the script may go on.
pub type BetweenTicks<'a> = &'a mut dyn FnMut(&mut Arcade) -> bool;

#[derive(Default)]
pub struct ScriptPlayer {
    keyboard: Keyboard<Key>,
}

impl ScriptPlayer {
    pub fn play_line<'a>(
        &mut self,
        arcade: &mut Arcade,
        line: &'a str,
        between: BetweenTicks,
    ) -> Result<Output<'a>> {
        let mut ticks = 1;
        match parse(line)? {
            Line::Nothing => ticks = 0,
            Line::Png(name) => return Ok(Output::Png(name)),
            Line::State => return Ok(Output::State),
            Line::Frame(frame) => {
                arcade.shell.set_frame(frame);
                ticks = 0;
            }
            Line::Wait(count) => ticks = count,
            Line::Press(keys) => {
                for key in keys {
                    self.down(key);
                    self.keyboard.up(key);
                }
            }
            Line::Down(key) => self.down(key),
            Line::Up(key) => self.keyboard.up(key),
            Line::Type(text) => {
                for c in text.chars() {
                    self.keyboard.character(c);
                }
            }
            Line::Click(x, y) => {
                self.keyboard.push(Event::Click(x, y));
                self.keyboard.push(Event::ClickEnd(x, y));
            }
        }
        while ticks > 0 && self.tick(arcade, between)? {
            ticks -= 1;
        }
        Ok(Output::Nothing)
    }

    fn down(&mut self, key: Key) {
        self.keyboard.down(key, key);
        if let Some(c) = key.character().filter(|_| !self.keyboard.is_down(Key::Ctrl)) {
            let shifts = [Key::Shift, Key::LeftShift, Key::RightShift];
            let shifted = shifts.into_iter().any(|shift| self.keyboard.is_down(shift));
            self.keyboard.character(if shifted { c.to_ascii_uppercase() } else { c });
        }
    }

    /// One tick, and one more for each of the worker's answers. Returns whether the script may go on.
    fn tick(&mut self, arcade: &mut Arcade, between: BetweenTicks) -> Result<bool> {
        let mut events = self.keyboard.take_events();
        loop {
            arcade.tick(&std::mem::take(&mut events))?;
            arcade.settle()?;
            arcade.shell.effects.sounds.clear();
            arcade.host_requests.clear();
            let goes_on = between(arcade);
            if !goes_on || !arcade.await_answer() {
                return Ok(goes_on);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn case_spaces_and_line_ends_do_not_matter() {
        assert_eq!(
            parse(" \tPRESS  Left\tA \r\n").unwrap(),
            Line::Press(vec![Key::Left, Key::Char('a')])
        );
        assert_eq!(parse("Png  my frame.png \r\n").unwrap(), Line::Png("my frame.png"));
        assert_eq!(parse("  #note\r\n").unwrap(), Line::Nothing);
    }

    #[test]
    fn typed_text_keeps_its_case_and_spaces() {
        assert_eq!(parse("type  Ab # \r\n").unwrap(), Line::Type(" Ab # "));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_line_is_a_command_or_a_short_error(line in "(press|down|click|wait|png|)( \\PC{0,2000}){0,3}") {
            prop_assert!(parse(&line).err().is_none_or(|error| error.to_string().len() < 400));
        }
    }
}
