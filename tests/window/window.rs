//! The running program, as a player sees and works it.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::screen::{Process, Screen, wait_for};

const PROGRAM: &str = env!("CARGO_BIN_EXE_fangkuai");

#[derive(Clone, PartialEq)]
pub struct Image {
    pub size: (usize, usize),
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn read(path: &Path) -> Image {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.chunks(frame.color_type.samples()).map(|p| [p[0], p[1], p[2]]).collect();
        Image { size: (frame.width as usize, frame.height as usize), pixels }
    }

    pub fn borlands_title() -> Image {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        Image::read(&root.join("screenshots/borland-tetris-title.png"))
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.size.0 + x]
    }

    /// Whether this is `frame`, as large as fits and centred on black. Blended edges are passed over.
    pub fn is_filled_with(&self, frame: &Image) -> bool {
        let scale = (self.size.0 as f64 / 640.0).min(self.size.1 as f64 / 480.0);
        let source = |at: usize, window: usize, side: f64| {
            let scaled = (side * scale).round();
            let margin = ((window as f64 - scaled) / 2.0).floor();
            [0.001, 0.5, 0.999]
                .map(|part| ((at as f64 + part - margin) * side / scaled).floor() as i32)
        };
        let colour = |x: i32, y: i32| match (0..640).contains(&x) && (0..480).contains(&y) {
            true => frame.at(x as usize, y as usize),
            false => [0; 3],
        };
        let columns: Vec<_> = (0..self.size.0).map(|x| source(x, self.size.0, 640.0)).collect();
        (0..self.size.1).all(|y| {
            let rows = source(y, self.size.1, 480.0);
            columns.iter().enumerate().all(|(x, columns)| {
                let first = colour(columns[0], rows[0]);
                self.at(x, y) == first
                    || rows.iter().any(|&y| columns.iter().any(|&x| colour(x, y) != first))
            })
        })
    }
}

/// A folder for stored data.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Home {
        Home(tempdir().unwrap())
    }

    pub fn with_settings(settings: &str) -> Home {
        let home = Home::new();
        fs::write(home.file("settings.toml"), settings).unwrap();
        home
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap_or_default()
    }

    /// Runs a script with this data, whose lines `;` may separate, and returns the state after it.
    pub fn state_after(&self, args: &str, script: &str) -> Value {
        let mut command = assert_cmd::Command::new(PROGRAM);
        command.args(args.split_whitespace()).args(["--script", "-"]);
        command.env("FANGKUAI_HOME", self.0.path());
        let run = command.write_stdin(format!("{}\nstate", script.replace(';', "\n"))).assert();
        serde_json::from_slice(&run.success().get_output().stdout).unwrap()
    }

    /// The frame after such a script.
    pub fn frame_after(&self, args: &str, script: &str) -> Image {
        self.state_after(args, &format!("{script};png {}", self.file("frame.png").display()));
        Image::read(&self.file("frame.png"))
    }

    /// The actions of the recorded round, in their order.
    pub fn actions(&self) -> Vec<String> {
        let text = self.text("record");
        let ticks = text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
        ticks.flat_map(|line| line.split(' ').skip(1)).map(str::to_owned).collect()
    }

    /// The buttons among them that were pressed.
    pub fn presses(&self) -> String {
        let pressed = |action: String| action.strip_prefix('+').map(str::to_owned);
        self.actions().into_iter().filter_map(pressed).collect::<Vec<_>>().join(" ")
    }

    /// The last state of the recorded round, which must verify.
    pub fn recorded(&self) -> Value {
        let mut command = assert_cmd::Command::new(PROGRAM);
        let run = command.arg("replay").arg(self.file("record")).arg("--verify").assert();
        serde_json::from_slice(&run.success().get_output().stdout).unwrap()
    }
}

fn windows_program() -> Option<String> {
    std::env::var("FANGKUAI_WINDOWS_EXE").ok()
}

pub struct Window<'a> {
    pub process: Process,
    pub id: String,
    screen: &'a Screen,
}

impl<'a> Window<'a> {
    pub fn open(screen: &'a Screen, home: &Home, args: &str) -> Window<'a> {
        Window::open_through(screen, home, "", args)
    }

    /// Starts it through other programs, such as `nohup`.
    pub fn open_through(screen: &'a Screen, home: &Home, starter: &str, args: &str) -> Window<'a> {
        let mut command = screen.command("env");
        command.args(starter.split_whitespace());
        command
            .args(windows_program().map_or(vec![PROGRAM.into()], |exe| vec!["wine".into(), exe]));
        command.args(args.split_whitespace()).arg("--record").arg(home.file("record"));
        command.env("FANGKUAI_HOME", home.0.path()).env("HOME", home.0.path());
        // No test is to be heard.
        command.env("PULSE_SERVER", home.file("no-server")).current_dir(home.0.path());
        if !home.file(".asoundrc").exists() {
            fs::write(home.file(".asoundrc"), "pcm.!default { type none }").unwrap();
        }
        let mut window =
            Window { process: Process::start(&mut command), id: String::new(), screen };
        wait_for("a window with F1 in its title", || {
            window.id = screen.run("xdotool search --onlyvisible --name fangkuai.*F1");
            !window.id.is_empty()
        });
        window.wait_for_picture(|image| image.pixels.iter().any(|&pixel| pixel != [0; 3]));
        window.xdotool("windowfocus --sync ID");
        window
    }

    /// Runs a line of words in which `ID` stands for this window.
    pub fn run(&self, line: &str) -> String {
        self.screen.run(&line.replace(" ID", &format!(" {}", self.id)))
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.run(&format!("xdotool {words}"))
    }

    pub fn size(&self) -> (usize, usize) {
        let geometry = self.xdotool("getwindowgeometry ID");
        let (width, height) = geometry.rsplit(' ').next().unwrap().split_once('x').unwrap();
        (width.parse().unwrap(), height.parse().unwrap())
    }

    #[track_caller]
    pub fn wait_for_size(&self, size: (usize, usize)) {
        wait_for(&format!("a window of {size:?}"), || self.size() == size);
    }

    /// `xwd` writes a header, a table of colours and rows of BGRX.
    pub fn capture(&self) -> Image {
        let dump = self.screen.output(&format!("xwd -silent -nobdrs -id {}", self.id));
        let Some(header) = dump.get(..100) else { return Image { size: (0, 0), pixels: vec![] } };
        let field = |nth: usize| u32::from_be_bytes(header.as_chunks().0[nth]) as usize;
        let pixels = dump[field(0) + 12 * field(19)..].chunks(4).map(|p| [p[2], p[1], p[0]]);
        Image { size: (field(4), field(5)), pixels: pixels.collect() }
    }

    #[track_caller]
    pub fn wait_for_picture(&self, holds: impl Fn(&Image) -> bool) {
        wait_for("the picture", || holds(&self.capture()));
    }

    /// Waits until the window has this size and is filled with the frame.
    #[track_caller]
    pub fn wait_until_filled(&self, size: (usize, usize), frame: &Image) {
        self.wait_for_size(size);
        self.wait_for_picture(|image| image.size == size && image.is_filled_with(frame));
    }

    /// Waits until the picture has changed so many times.
    #[track_caller]
    pub fn wait_for_changes(&self, count: usize) {
        for _ in 0..count {
            let before = self.capture();
            self.wait_for_picture(|image| *image != before);
        }
    }

    /// Waits for the program to end, which it must do well.
    #[track_caller]
    pub fn wait_for_end(&mut self) {
        wait_for("the program's end", || self.process.0.try_wait().unwrap().is_some());
        assert!(self.process.0.wait().unwrap().success());
    }

    /// Pauses and leaves. These keys come after all that were sent before.
    #[track_caller]
    pub fn leave(&mut self) {
        self.xdotool("key Escape Escape");
        self.wait_for_end();
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        // Wine's desktop stays on the first screen that it has seen, for as long as its server runs.
        if windows_program().is_some() {
            _ = self.process.0.kill();
            Command::new("wineserver").arg("--wait").status().unwrap();
        }
    }
}

/// The points of a Gomoku state that have a stone, row by row.
pub fn stones(state: &Value) -> Vec<(usize, usize)> {
    let rows = state["board"].as_array().unwrap().iter().enumerate();
    let stones = |(y, row): (usize, &Value)| -> Vec<_> {
        row.as_str().unwrap().match_indices(['X', 'O']).map(|(x, _)| (x, y)).collect()
    };
    rows.flat_map(stones).collect()
}
