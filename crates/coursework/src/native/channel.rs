//! The memory that a program shares with us: a header, then its calls.
//!
//! A call is a word with its number in the low byte and a count above that, then as many words.
//! Most pixels fit in the first word alone.
//! The program appends calls and moves `Written` on, so we see them even if it then hangs or
//! crashes. When it needs an answer or more room, it sends a byte down a pipe and waits for one
//! back. By then the calls are made and `Written` is 0, and a reply lies where they were.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicI32, Ordering};

use memmap2::MmapRaw;

/// The environment variable that names the shared file.
pub const VARIABLE: &str = "FANGKUAI_CHANNEL";
const HEADER_WORDS: usize = 16;
/// More room would save few waits, and each page of it is slow at its first use.
const CALL_WORDS: usize = 1 << 16;
/// The most bytes of a reply at a time.
pub const REPLY_ROOM: usize = 4 * CALL_WORDS;
/// The answer that lets a waiting program run its handlers, and then ask again.
pub const NOT_YET: i32 = -1;

/// A word of the header.
#[derive(Clone, Copy)]
pub enum Field {
    Written,
    Answer,
    ReplyBytes,
    Width,
    Height,
    WinBgim,
    /// Ticks of the PC's timer so far.
    Ticks,
    /// Events of the keyboard and mouse so far.
    Inputs,
    /// Set by a program that has handlers for ticks or inputs.
    HasHandlers,
}

/// The numbers above, by their names in C.
pub const CONSTANTS: [(&str, i32); 12] = [
    ("WRITTEN", Field::Written as i32),
    ("ANSWER", Field::Answer as i32),
    ("REPLY_BYTES", Field::ReplyBytes as i32),
    ("WIDTH", Field::Width as i32),
    ("HEIGHT", Field::Height as i32),
    ("WINBGIM", Field::WinBgim as i32),
    ("TICKS", Field::Ticks as i32),
    ("INPUTS", Field::Inputs as i32),
    ("HAS_HANDLERS", Field::HasHandlers as i32),
    ("HEADER_WORDS", HEADER_WORDS as i32),
    ("CALL_WORDS", CALL_WORDS as i32),
    ("NOT_YET", NOT_YET),
];

pub struct Channel {
    memory: MmapRaw,
    /// The words of calls that have been taken.
    taken: usize,
}

impl Channel {
    pub fn create(path: &Path) -> io::Result<Channel> {
        let file = File::create_new(path)?;
        file.set_len(4 * (HEADER_WORDS + CALL_WORDS) as u64)?;
        Ok(Channel { memory: MmapRaw::map_raw(&file)?, taken: 0 })
    }

    fn words(&self) -> &[AtomicI32] {
        // SAFETY: the map starts on a page, has this length and lives as long as `self`. Atomics
        // allow for the program writing to it at any time.
        unsafe {
            std::slice::from_raw_parts(self.memory.as_ptr().cast(), HEADER_WORDS + CALL_WORDS)
        }
    }

    pub fn get(&self, field: Field) -> i32 {
        self.words()[field as usize].load(Ordering::Acquire)
    }

    pub fn set(&self, field: Field, value: i32) {
        self.words()[field as usize].store(value, Ordering::Release);
    }

    /// Appends the calls that have come since the last time.
    pub fn take_calls(&mut self, calls: &mut Vec<i32>) {
        let written = (self.get(Field::Written) as usize).clamp(self.taken, CALL_WORDS);
        let words = &self.words()[HEADER_WORDS..][self.taken..written];
        calls.extend(words.iter().map(|word| word.load(Ordering::Relaxed)));
        self.taken = written;
    }

    /// Leaves an answer for the waiting program, with up to [`REPLY_ROOM`] bytes.
    pub fn answer(&mut self, answer: i32, reply: &[u8]) {
        let (whole, rest) = reply.as_chunks();
        let last = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0));
        for (word, &bytes) in self.words()[HEADER_WORDS..].iter().zip(whole.iter().chain([&last])) {
            word.store(i32::from_ne_bytes(bytes), Ordering::Relaxed);
        }
        self.set(Field::Answer, answer);
        self.set(Field::ReplyBytes, reply.len() as i32);
        self.set(Field::Written, 0);
        self.taken = 0;
    }
}
