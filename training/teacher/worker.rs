//! The Python process that holds the teacher and its student. `worker.py` lists its commands.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use memmap2::MmapMut;
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::card::Card;

/// Cards go back and forth on the trays of a shared file: two for judging, and one for lessons.
const TRAYS: usize = 3;
const LESSONS: usize = TRAYS - 1;
const STOPPED: &str = "the Python worker stopped; it needs PyTorch and NumPy";

/// One of the worker's two networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Pupil {
    Teacher,
    Student,
}

pub struct Worker {
    child: Child,
    replies: BufReader<ChildStdout>,
    trays: MmapMut,
    cards_a_tray: usize,
    _file: NamedTempFile,
}

impl Worker {
    pub fn start(
        python: &Path,
        script: &Path,
        weights: &Path,
        cards_a_tray: usize,
    ) -> Result<Worker> {
        let file = NamedTempFile::new()?;
        file.as_file().set_len((TRAYS * cards_a_tray * size_of::<Card>()) as u64)?;
        // SAFETY: only the worker shares the file. It uses a tray between a command and its reply.
        let trays = unsafe { MmapMut::map_mut(file.as_file()) }?;
        let mut child = Command::new(python)
            .args([script, file.path(), weights])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", python.display()))?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Worker { child, replies, trays, cards_a_tray, _file: file })
    }

    pub fn tray(&mut self, number: usize) -> &mut [Card] {
        let cards: &mut [Card] = bytemuck::cast_slice_mut(&mut self.trays);
        &mut cards[number * self.cards_a_tray..][..self.cards_a_tray]
    }

    /// Sends a command, which is a JSON array, and does not wait for its reply.
    pub fn send(&mut self, command: Value) -> Result<()> {
        let input = self.child.stdin.as_mut().expect("it is piped");
        input.write_all(format!("{command}\n").as_bytes()).context(STOPPED)
    }

    /// The reply to the oldest command that has had none.
    pub fn reply(&mut self) -> Result<String> {
        let mut line = String::new();
        ensure!(self.replies.read_line(&mut line)? > 0, STOPPED);
        Ok(line.trim_end().into())
    }

    pub fn ask(&mut self, command: Value) -> Result<String> {
        self.send(command)?;
        self.reply()
    }

    /// The student as a file of the engine's weights.
    pub fn student_file(&mut self) -> Result<Vec<u8>> {
        let file = NamedTempFile::new()?;
        self.ask(json!(["export", file.path()]))?;
        fs::read(file.path()).context("cannot read the student's weights")
    }

    /// Adds to the lessons that the worker learns from.
    pub fn remember(&mut self, lessons: &[Card]) -> Result<()> {
        for lessons in lessons.chunks(self.cards_a_tray) {
            self.tray(LESSONS)[..lessons.len()].copy_from_slice(lessons);
            self.ask(json!(["remember", LESSONS, lessons.len()]))?;
        }
        Ok(())
    }
}

impl Drop for Worker {
    /// The worker ends with its input, which waiting closes.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}
