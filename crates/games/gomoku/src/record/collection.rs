//! The games of a file as one tree, in which each game is a variation of the empty board.

use anyhow::{Error, Result, anyhow, bail};
use fangkuai_gomoku_engine::Rule;

use super::tree::{MAX_POSITIONS, MAX_STORED_BYTES, ROOT, Tree};

/// So many of the games that are left out are named with their cause, and the rest by number.
const MOST_CAUSES: usize = 5;
const MOST_RANGES: usize = 100;
/// A damaged game may be read to the file's end. After so many, the readers no longer go back to
/// look for games within one, or a file of nothing but damage would take hours.
pub const MOST_CAREFUL_RETRIES: usize = 20;

/// A file's games, and what the player should be told about the ones left out.
pub struct Games {
    pub tree: Tree,
    pub warning: Option<String>,
}

/// Takes a file's games one by one.
pub struct Collection {
    /// The only game to keep, counting from 1.
    only: Option<usize>,
    /// The bytes that a game takes in a save.
    stored_size: fn(&Tree) -> usize,
    seen: usize,
    kept: Vec<Tree>,
    positions: usize,
    bytes: usize,
    /// The first games that were left out, each with its number.
    causes: Vec<(usize, Error)>,
    /// The other games that were left out, as ranges of their numbers.
    others: Vec<(usize, usize)>,
    /// What is wrong with the file outside its games.
    damage: Option<Error>,
}

impl Collection {
    pub fn new(only: Option<usize>, stored_size: fn(&Tree) -> usize) -> Collection {
        Collection {
            only,
            stored_size,
            seen: 0,
            kept: Vec::new(),
            positions: 0,
            bytes: 0,
            causes: Vec::new(),
            others: Vec::new(),
            damage: None,
        }
    }

    /// Takes the next game, and calls `read` only if that game is wanted. One with an error is left
    /// out.
    ///
    /// `read` is told whether its error should name a line. Finding the line takes a pass over the
    /// file, so it is done only for the errors that are reported.
    pub fn add(&mut self, read: impl FnOnce(bool) -> Result<Tree>) {
        self.seen += 1;
        if self.only.is_some_and(|only| only != self.seen) {
            return;
        }
        if self.is_full() && !self.kept.is_empty() {
            return self.leave_out();
        }
        let wants_cause = self.causes.len() < MOST_CAUSES;
        match read(wants_cause).and_then(|game| self.keep(game)) {
            Ok(()) => {}
            Err(error) if wants_cause => self.causes.push((self.seen, error)),
            Err(_) => self.leave_out(),
        }
    }

    /// Notes a fault outside every game. Only the first one is reported.
    pub fn add_damage(&mut self, error: impl FnOnce() -> Error) {
        self.damage.get_or_insert_with(error);
    }

    fn is_full(&self) -> bool {
        self.positions >= MAX_POSITIONS || self.bytes > MAX_STORED_BYTES
    }

    fn keep(&mut self, game: Tree) -> Result<()> {
        if self.kept.first().is_some_and(|first| first.size != game.size) {
            bail!("its board has another size");
        }
        let bytes = (self.stored_size)(&game);
        let too_large = || anyhow!("past the limit of {} MiB as SGF", MAX_STORED_BYTES >> 20);
        if bytes > MAX_STORED_BYTES {
            return Err(too_large());
        }
        self.positions += game.positions();
        self.bytes += bytes;
        if self.bytes > MAX_STORED_BYTES {
            return Err(too_large());
        }
        if self.is_full() && !self.kept.is_empty() {
            bail!("past the limit of {MAX_POSITIONS} positions");
        }
        self.kept.push(game);
        Ok(())
    }

    fn leave_out(&mut self) {
        match self.others.last_mut() {
            Some((_, last)) if *last + 1 == self.seen => *last = self.seen,
            _ => self.others.push((self.seen, self.seen)),
        }
    }

    /// A game that names no rule has the `usual` one. It fails only if no game could be read.
    pub fn finish(mut self, usual: Rule) -> Result<Games> {
        if self.kept.is_empty() {
            let first_cause = self.causes.into_iter().next().map(|(_, error)| error);
            return Err(first_cause.or(self.damage).unwrap_or_else(|| match self.only {
                Some(only) if self.seen > 0 => {
                    anyhow!("there is no game {only}: the file has {}", self.seen)
                }
                _ => anyhow!("line 1: the file holds no game"),
            }));
        }
        let warning = self.warning();
        if self.kept.len() == 1 {
            return Ok(Games { tree: self.kept.remove(0), warning });
        }
        let mut tree = Tree::new(self.kept[0].size, self.kept[0].rule);
        for mut game in self.kept {
            let rule = game.rule.unwrap_or(usual);
            if rule != tree.rule.unwrap_or(usual) {
                game.note_mut(ROOT).set_rule(rule);
            }
            tree.graft(game);
        }
        Ok(Games { tree, warning })
    }

    fn warning(&self) -> Option<String> {
        let mut lost: Vec<String> =
            self.causes.iter().map(|(game, error)| format!("game {game}: {error:#}")).collect();
        if !self.others.is_empty() {
            let name = |&(first, last): &(usize, usize)| {
                if first == last { first.to_string() } else { format!("{first}-{last}") }
            };
            let names: Vec<String> = self.others.iter().take(MOST_RANGES).map(name).collect();
            let more = if self.others.len() > MOST_RANGES { " and more" } else { "" };
            lost.push(format!("games {}{more}", names.join(", ")));
        }
        lost.extend(self.damage.iter().map(|error| format!("{error:#}")));
        if lost.is_empty() {
            return None;
        }
        let (kept, seen, lost) = (self.kept.len(), self.seen, lost.join("; "));
        Some(format!("{kept} of {seen} games were read (--number N opens one). Left out: {lost}"))
    }
}
