//! `fangkuai snake`, from outside.

mod play;
mod player;
mod screens;
mod step;

use std::fs;

use flate2::read::GzDecoder;
use tempfile::TempDir;

use crate::support::reference;

/// A board in a file of its own.
struct BoardFile {
    path: String,
    _folder: TempDir,
}

impl BoardFile {
    /// `/` may separate the rows.
    fn new(text: &str) -> BoardFile {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.snk").display().to_string();
        fs::write(&path, text.replace('/', "\n")).unwrap();
        BoardFile { path, _folder: folder }
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }
}

/// One of the course's boards, such as `17-wide-in`. The largest are kept gzipped.
fn course_board(name: &str) -> String {
    let path = reference(&format!("snake/course/{name}.snk"));
    if path.exists() {
        return fs::read_to_string(path).unwrap();
    }
    let gzipped = fs::File::open(path.with_extension("snk.gz")).unwrap();
    std::io::read_to_string(GzDecoder::new(gzipped)).unwrap()
}
