//! The screen on which a file is chosen for a mode.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Frame, Key, LINE, PADDING, Pen, Rect, Screen, phrases};

use super::command::{Command, FileSource};
use super::footer::{CHOOSE, Hint, LEAVE, OPEN, UP_DOWN};
use super::list::List;
use super::notice::tail;
use super::page::Page;
use super::settings::Settings;
use super::widgets::{self, GAP};

/// The plate that names the folder, and the panel of files.
fn layout(frame: Frame) -> (Rect, Rect) {
    let mut files = widgets::body(frame);
    let lines = if frame.is_phone() { 3 } else { 2 };
    let place = files.take_top(lines * LINE + 2 * PADDING);
    files.take_top(GAP);
    (place, files)
}

phrases! {
    width 400, size 3, lines 1 {
        pub OPEN_A_FILE = "Open a file", "打开文件";
    }
    width 296, size 1, lines 2 {
        LIBRARY = "Files that you put into this folder are always listed here:", "放进这个文件夹的文件总会列在这里：";
        IN_FOLDER = "The files of this folder:", "这个文件夹里的文件：";
        ELSEWHERE = "Look elsewhere...", "到别处查找……";
    }
    width 104, size 1, lines 1 {
        RECENT = "used lately", "最近用过";
        FOLDER = "folder", "文件夹";
    }
}

pub struct FileRow {
    /// Empty for the row that leads out of the data folder.
    pub label: String,
    pub is_recent: bool,
    pub source: FileSource,
}

pub struct Chooser {
    /// The folder that is shown, and whether it is the mode's own within the data folder.
    folder: String,
    is_library: bool,
    rows: Vec<FileRow>,
    list: List,
}

impl Chooser {
    pub fn new(folder: String, is_library: bool, rows: Vec<FileRow>) -> Chooser {
        Chooser { folder, is_library, list: List::new(rows.len()), rows }
    }
}

impl Page for Chooser {
    fn name(&self) -> &'static str {
        "files"
    }

    fn fit(&mut self, settings: &Settings) {
        let frame = settings.overrides.frame;
        self.list.place(frame, layout(frame).1.inset(4), 23);
    }

    fn choice(&self) -> (usize, usize) {
        (0, self.list.chosen())
    }

    fn handle(&mut self, event: Event, _: &mut Settings) -> Option<Command> {
        if self.list.handle(event).is_none() && event != Event::Down(Key::Enter) {
            return (event == Event::Down(Key::Esc)).then_some(Command::Leave);
        }
        Some(match self.rows.get(self.list.chosen())?.source.clone() {
            FileSource::Folder(folder) => Command::Browse(Some(folder)),
            file => Command::OpenFile(file),
        })
    }

    fn draw(&self, screen: &mut Screen, _: &Settings) {
        widgets::heading(screen, OPEN_A_FILE.get(screen.lang));
        let (place, files) = layout(screen.frame);
        let mut room = screen.plate(place, Color::DarkGray);
        screen.text(room.take_bottom(LINE), Pen::YELLOW, tail(&self.folder, room.w));
        screen.paragraph(room, Pen::WHITE, if self.is_library { LIBRARY } else { IN_FOLDER });
        screen.panel(files);
        self.list.draw_bar(screen);
        for (index, area) in self.list.rows() {
            let row = &self.rows[index];
            let room = widgets::row(screen, area, index == self.list.chosen());
            if row.label.is_empty() {
                screen.text(room, Pen::new(Color::LightCyan), ELSEWHERE);
                continue;
            }
            let kind = match row.source {
                _ if row.is_recent => RECENT.get(screen.lang),
                FileSource::Folder(_) => FOLDER.get(screen.lang),
                _ => "",
            };
            widgets::name_and_detail(screen, room, &row.label, kind);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::pair(UP_DOWN, CHOOSE), Hint::new(Key::Enter, OPEN), Hint::new(Key::Esc, LEAVE)]
    }
}
