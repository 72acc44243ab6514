//! Warnings about a running program, and the calls that led to them.

use fangkuai_compiler::{Place, Severity, Text, text};
use fangkuai_cpu::Frame;
use fangkuai_pc::Note;

use crate::encoding::{Encoding, printed_text};
use crate::machine::Machine;
use crate::message::{CallSite, Location, Message};

const MOST_WARNINGS: usize = 20;
const MOST_CALL_SITES: usize = 20;

impl Machine {
    /// The calls of the program's own functions, the innermost first, each with its place.
    pub(crate) fn own_frames(&self, is_before: bool) -> impl Iterator<Item = (Frame, Place)> {
        let frames =
            [self.cpu.at].into_iter().chain(self.cpu.callers.iter().skip(1).rev().copied());
        frames.enumerate().filter_map(move |(depth, frame)| {
            let at = frame.next.saturating_sub(u32::from(depth > 0 || !is_before));
            let (place, _) = *self.program.places.get(at as usize)?;
            (!place.is_in_library() && !self.program.functions[frame.function as usize].is_library)
                .then_some((Frame { next: at, ..frame }, place))
        })
    }

    pub(crate) fn call_sites(&self, is_before: bool) -> Vec<CallSite> {
        let mut sites: Vec<(u32, Place, usize)> = Vec::new();
        for (frame, place) in self.own_frames(is_before) {
            match sites.last_mut() {
                Some((_, last, repeats)) if *last == place => *repeats += 1,
                _ => sites.push((frame.function, place, 1)),
            }
        }
        // Of a long recursion, the two ends tell enough.
        if sites.len() > MOST_CALL_SITES {
            sites.drain(MOST_CALL_SITES / 2..sites.len() - MOST_CALL_SITES / 2);
        }
        let site = |(function, place, repeats): (u32, Place, usize)| {
            let name = &self.program.functions[function as usize].name;
            let function = if name.is_empty() { "(start)".into() } else { name.clone() };
            Some(CallSite { function, location: self.texts.locate(place)?, repeats })
        };
        sites.into_iter().filter_map(site).collect()
    }

    /// A message about the instruction that has just run.
    pub(crate) fn message(&self, severity: Severity, text: Text) -> Message {
        let calls = self.call_sites(false);
        let location: Option<Location> = calls.first().map(|site| site.location.clone());
        Message { severity, location, text, calls }
    }

    /// Warns once for each line.
    pub(crate) fn warn(&mut self, text: impl FnOnce() -> Text) {
        let place = self.own_frames(false).next().map_or(Place::NOWHERE, |(_, place)| place);
        if self.warned_at.len() < MOST_WARNINGS && self.warned_at.insert((place.file, place.line)) {
            let mut message = self.message(Severity::Warning, text());
            if message.calls.len() == 1 {
                message.calls.clear();
            }
            self.warnings.push(message);
        }
    }

    /// Says once why a text that goes to the screen will not show as it was written.
    pub(crate) fn warn_of_encoding(&mut self, bytes: &[u8]) {
        if self.encoding == Encoding::Gbk
            && !bytes.is_ascii()
            && !self.pc.shows_chinese()
            && !std::mem::replace(&mut self.has_named_encoding, true)
        {
            let shown: String =
                printed_text(bytes, Encoding::Gbk).trim().chars().take(40).collect();
            self.warn(|| text!(
                "\"{shown}\" is in GBK, the Chinese encoding, but this mode of Turbo C's screen has only code page 437, so it shows there as other signs",
                "“{shown}”是 GBK 编码的文字，而 Turbo C 的这种屏幕模式只有 437 代码页，所以在屏幕上会显示成别的符号"
            ));
        }
    }

    /// Turns the PC's notes into warnings at the current line.
    pub(crate) fn warn_of_notes(&mut self) {
        for Note { english, chinese } in self.pc.notes.take() {
            self.warn(|| Text { english, chinese });
        }
    }

    /// The warnings since the last time.
    pub fn take_warnings(&mut self) -> Vec<Message> {
        for path in std::mem::take(&mut self.disk.failures).into_iter().take(1) {
            self.warn(|| text!(
                "`{path}` could not be written; a program may make 1,000 files of 64 MiB each, and 256 MiB in all",
                "无法写入 `{path}`；一个程序最多可以创建 1000 个文件，每个 64 MiB，总共 256 MiB"
            ));
        }
        std::mem::take(&mut self.warnings)
    }
}
