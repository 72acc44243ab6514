//! Running a program in a folder of its own, and reading its picture.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process;

use assert_cmd::Command;
use tempfile::TempDir;

pub const BLACK: u32 = 0;
pub const BLUE: u32 = 0x0000AA;
pub const GREEN: u32 = 0x00AA00;
pub const RED: u32 = 0xAA0000;
pub const WHITE: u32 = 0xFFFFFF;

pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the folder of other people's files that the project may not hold. A test that calls
/// this is ignored with a reason that starts `needs FANGKUAI_REFERENCES`, which `.ci/run` looks for.
pub fn reference(path: &str) -> PathBuf {
    let folder = std::env::var_os("FANGKUAI_REFERENCES");
    Path::new(&folder.expect("FANGKUAI_REFERENCES must name the folder of references")).join(path)
}

#[track_caller]
pub fn assert_has(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[derive(PartialEq)]
pub struct Picture {
    pub size: (usize, usize),
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn read(path: &Path) -> Picture {
        let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut decoder = png::Decoder::new(BufReader::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(frame.color_type.samples());
        Picture {
            size: (frame.width as usize, frame.height as usize),
            pixels: pixels.map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]])).collect(),
        }
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.size.0 + x]
    }

    pub fn count(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }
}

/// A student's folder.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, impl AsRef<[u8]>)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `fangkuai run`, with one cache for all the tests.
    pub fn command(&self, args: &[&str]) -> process::Command {
        let mut command = process::Command::new(env!("CARGO_BIN_EXE_fangkuai"));
        command.arg("run").args(args).current_dir(&self.0);
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env_remove("FANGKUAI_HOME");
        command.env("LC_ALL", "C").env_remove("LANGUAGE");
        command
    }

    /// Draws `out.png` with no compiler on the path, expecting an exit code. Returns what the
    /// program printed, and the messages after the one that names the dialect.
    #[track_caller]
    pub fn run(&self, args: &[&str], keys: impl AsRef<[u8]>, code: i32) -> (String, String) {
        let mut command = Command::from(self.command(args));
        command.env("PATH", "").env_remove("CC").env_remove("CXX");
        let run = command.args(["--png", "out.png"]).write_stdin(keys.as_ref()).assert().code(code);
        let [printed, messages] = [&run.get_output().stdout, &run.get_output().stderr]
            .map(|bytes| String::from_utf8(bytes.clone()).unwrap());
        (printed, messages.split_once("-bit int\n").map_or(&*messages, |(_, rest)| rest).to_owned())
    }

    /// The messages of [`run`](Self::run).
    #[track_caller]
    pub fn draw(&self, args: &[&str], keys: impl AsRef<[u8]>, code: i32) -> String {
        self.run(args, keys, code).1
    }

    pub fn picture(&self) -> Picture {
        Picture::read(&self.path("out.png"))
    }
}

/// A Turbo C program that starts the graphics and goes on with `body`.
pub fn in_graphics(before: &str, body: &str) -> String {
    format!(
        "#include <graphics.h>\n#include <conio.h>\n#include <dos.h>\n#include <stdio.h>\n\
         #include <stdlib.h>\n{before}\nvoid main() {{ int gd = DETECT, gm; \
         initgraph(&gd, &gm, \"\");\n{body}\n}}\n"
    )
}

/// The picture of a program that gives no message.
#[track_caller]
pub fn picture_of(name: &str, source: &str, keys: &str) -> Picture {
    let folder = Folder::with(&[(name, source)]);
    assert_eq!(folder.draw(&[name], keys, 0), "");
    folder.picture()
}

/// Asserts that a program shows what this text does, printed in a graphics mode.
#[track_caller]
pub fn assert_prints(name: &str, source: &str, keys: &str, expected: &str) {
    let plain = in_graphics("", &format!("printf(\"%s\", {expected:?});"));
    assert!(picture_of(name, source, keys) == picture_of("plain.c", &plain, ""), "{expected:?}");
}
