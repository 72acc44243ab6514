//! A program's files.

use std::rc::Rc;

use fangkuai_pc::{Dialect, file_name};

use crate::encoding;

#[derive(Clone)]
pub struct SourceFile {
    /// Its path, as messages show it.
    pub name: Rc<str>,
    bytes: Rc<[u8]>,
    /// Whether it is compiled by itself, unless another file includes it. A `.c` or `.cpp` file is.
    pub is_unit: bool,
}

impl SourceFile {
    /// `bytes` may be UTF-8, GBK, code page 437 or Windows-1252, with any line ends.
    pub fn new(name: &str, bytes: &[u8]) -> SourceFile {
        let mut file = SourceFile { name: name.into(), bytes: bytes.into(), is_unit: false };
        file.is_unit = file.is_cpp() || file.extension() == "c";
        file
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn extension(&self) -> String {
        file_name(&self.name).rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
    }

    /// As under DOS, `.C` is C.
    pub fn is_cpp(&self) -> bool {
        ["cpp", "cc", "cxx", "c++"].contains(&&*self.extension())
    }

    /// The text, with `\n` for each line's end. Each line and each string may have an encoding of its own.
    pub fn text(&self, dialect: Dialect) -> String {
        let text = encoding::decode_source(&self.bytes, dialect);
        // DOS ends a text at Ctrl-Z.
        let end = text.find("\n\x1A").map_or(text.len(), |at| at + 1);
        text[..end].replace("\r\n", "\n").replace('\r', "\n")
    }

    /// The names in its `#include` lines, and whether each is in quotes.
    pub fn includes(&self) -> Vec<(String, bool)> {
        let name = |line: &str| {
            let rest = line
                .trim_start()
                .strip_prefix('#')?
                .trim_start()
                .strip_prefix("include")?
                .trim_start();
            let (name, _) = rest.strip_prefix(['"', '<'])?.split_once(['"', '>'])?;
            Some((name.trim().to_owned(), rest.starts_with('"')))
        };
        self.text(Dialect::TurboC).lines().filter_map(name).collect()
    }
}
