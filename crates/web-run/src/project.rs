//! The files of a program, from the page to a machine that is ready to run.

use std::time::Duration;

use anyhow::{Context, Result};
use fangkuai_bgi::borland::Fonts;
use fangkuai_bgi::{StrokedFont, Typeface};
use fangkuai_machine::{
    Dialect, Encoding, Machine, Options, Setup, SourceFile, WideFont, compile, detect,
};
use serde_json::{Value, json};

use crate::disk::Disk;
use crate::messages::{DialectChoice, FileKind, notice};
use crate::run::Run;

#[derive(Default)]
pub struct Project {
    sources: Vec<SourceFile>,
    /// The other files, which a source may still include.
    data: Vec<SourceFile>,
    disk: Disk,
}

/// A file's text, read as the machine reads a source.
pub fn text(name: &str, bytes: &[u8]) -> String {
    let marked =
        encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding.decode(bytes).0);
    let file = SourceFile::new(name, marked.as_deref().map_or(bytes, str::as_bytes));
    file.text(detect(std::slice::from_ref(&file)).0)
}

/// Typed data gets the encoding of a program's strings, so that the program can print it.
fn as_dos_text(text: &str) -> Vec<u8> {
    Encoding::for_text(text).encode(&text.replace('\n', "\r\n"))
}

impl Project {
    pub fn add(&mut self, name: String, kind: FileKind, bytes: Vec<u8>) {
        let file = SourceFile::new(&name, &bytes);
        match kind {
            FileKind::Source => self.sources.push(file),
            FileKind::Typed | FileKind::Bytes => self.data.push(file),
        }
        let bytes = match kind {
            FileKind::Typed => as_dos_text(&String::from_utf8_lossy(&bytes)),
            FileKind::Source | FileKind::Bytes => bytes,
        };
        self.disk.add(name, bytes, kind == FileKind::Source);
    }

    /// Makes a source of each other file that one includes, such as `shapes.dat`.
    fn find_included(&mut self) {
        let mut next = 0;
        while next < self.sources.len() && !self.data.is_empty() {
            for (path, _) in self.sources[next].includes() {
                let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
                let included =
                    self.data.extract_if(.., |file| file.name.eq_ignore_ascii_case(name));
                self.sources.extend(included);
            }
            next += 1;
        }
    }

    fn fonts(&self) -> Result<Fonts> {
        let mut fonts = Fonts::default();
        for typeface in Typeface::ALL {
            let name = typeface.file_name();
            if let Some(file) = self.data.iter().find(|file| file.name.eq_ignore_ascii_case(name)) {
                fonts.set(typeface, StrokedFont::from_chr(file.bytes()).context(name)?);
            }
        }
        Ok(fonts)
    }

    /// Returns a run unless there are errors, and what the compiler has to say.
    pub fn start(
        mut self,
        choice: DialectChoice,
        local_time: u64,
        wide_font: WideFont,
    ) -> Result<(Option<Run>, Value)> {
        self.find_included();
        let dialect = match choice {
            DialectChoice::Auto => None,
            DialectChoice::TurboC => Some(Dialect::TurboC),
            DialectChoice::Winbgim => Some(Dialect::WinBgim),
        };
        let build = compile(&self.sources, &Options { dialect });
        let report = json!({
            "runs": build.program.is_some(),
            "dialect": build.dialect.description(),
            "notices": Vec::from_iter(build.messages.iter().map(notice)),
        });
        let setup = Setup {
            files: Box::new(self.disk.clone()),
            fonts: self.fonts()?,
            wide_font,
            is_live: true,
            local_time: Duration::from_secs(local_time),
        };
        let run = |program| Run::new(Machine::new(program, setup), self.disk);
        Ok((build.program.map(run), report))
    }
}
