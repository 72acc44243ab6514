//! The games of a file as one tree, in which each game is a variation of the empty board.

use anyhow::{Result, bail};

use super::tree::{MAX_POSITIONS, Tree};

/// A file's games, and what the player should be told about the ones left out.
pub struct Games {
    pub tree: Tree,
    pub warning: Option<String>,
}

/// Takes a file's games one by one.
pub struct Collection {
    /// The only game to keep, counting from 1.
    only: Option<usize>,
    seen: usize,
    kept: Vec<Tree>,
    positions: usize,
    /// The number of the first game that was left out, and the reason.
    first_loss: Option<String>,
}

impl Collection {
    pub fn new(only: Option<usize>) -> Collection {
        Collection { only, seen: 0, kept: Vec::new(), positions: 0, first_loss: None }
    }

    /// Takes the next game, and calls `read` only if that game is wanted. An error in the first
    /// wanted game fails the whole file; later games with errors are left out.
    ///
    /// `read` is told whether its error should name a line. Finding the line takes a pass over the
    /// file, so it is done only for the one error that is reported.
    pub fn add(&mut self, read: impl FnOnce(bool) -> Result<Tree>) -> Result<()> {
        self.seen += 1;
        if self.only.is_some_and(|only| only != self.seen) || self.positions >= MAX_POSITIONS {
            return Ok(());
        }
        let cause = match read(self.first_loss.is_none()) {
            Err(error) if self.kept.is_empty() => return Err(error),
            Err(error) => format!("{error:#}"),
            Ok(game) if self.kept.first().is_some_and(|first| first.size != game.size) => {
                "its board has another size".to_owned()
            }
            Ok(game) => {
                self.positions += game.positions();
                if self.positions < MAX_POSITIONS || self.kept.is_empty() {
                    self.kept.push(game);
                    return Ok(());
                }
                format!("past the limit of {MAX_POSITIONS} positions")
            }
        };
        self.first_loss.get_or_insert(format!("game {}: {cause}", self.seen));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Games> {
        let seen = self.seen;
        let kept = self.kept.len();
        let tree = match (kept, self.only) {
            (0, Some(only)) if seen > 0 => bail!("there is no game {only}: the file has {seen}"),
            (0, _) => bail!("line 1: the file holds no game"),
            (1, _) => self.kept.remove(0),
            _ => {
                let mut tree = Tree::new(self.kept[0].size, self.kept[0].rule);
                for game in self.kept {
                    tree.graft(game);
                }
                tree
            }
        };
        let warning = self.first_loss.map(|loss| {
            format!("{kept} of {seen} games were read, and --number N opens any one. Left out first: {loss}")
        });
        Ok(Games { tree, warning })
    }
}
