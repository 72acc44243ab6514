//! The screen on which a file is chosen for a mode.

use fangkuai_bgi::Color;
use fangkuai_kit::{Event, Key, LINE, PADDING, Pen, Rect, Screen, phrases};

use super::command::{Command, FileSource};
use super::footer::{CHOOSE, Hint, LEAVE, OPEN, UP_DOWN};
use super::list::List;
use super::notice::tail;
use super::page::Page;
use super::settings::Settings;
use super::widgets::{self, BODY, GAP};

const PLACE: Rect = Rect { h: 2 * LINE + 2 * PADDING, ..BODY };
const FILES: Rect = Rect { y: PLACE.bottom() + GAP, h: BODY.h - PLACE.h - GAP, ..BODY };
const KIND_WIDTH: i32 = 104;

phrases! {
    width 400, size 3, lines 1 {
        pub OPEN_A_FILE = "Open a file", "打开文件";
    }
    width PLACE.w - 2 * PADDING, size 1, lines 1 {
        LIBRARY = "Files that you put into this folder are always listed here:", "放进这个文件夹的文件总会列在这里：";
        IN_FOLDER = "The files of this folder:", "这个文件夹里的文件：";
        ELSEWHERE = "Look elsewhere...", "到别处查找……";
    }
    width KIND_WIDTH, size 1, lines 1 {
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
        Chooser { folder, is_library, list: List::new(FILES.inset(4), 23, rows.len()), rows }
    }
}

impl Page for Chooser {
    fn name(&self) -> &'static str {
        "files"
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
        let mut room = screen.plate(PLACE, Color::DarkGray);
        screen.text(
            room.take_top(LINE),
            Pen::WHITE,
            if self.is_library { LIBRARY } else { IN_FOLDER },
        );
        screen.text(room, Pen::YELLOW, tail(&self.folder));
        screen.panel(FILES);
        self.list.draw_bar(screen);
        for (index, area) in self.list.rows() {
            let (row, light) = (&self.rows[index], Pen::new(Color::LightCyan));
            let mut room = widgets::row(screen, area, index == self.list.chosen());
            if row.label.is_empty() {
                screen.text(room, light, ELSEWHERE);
                continue;
            }
            screen.text(room.take_left(room.w - KIND_WIDTH), Pen::WHITE, &row.label);
            if row.is_recent || matches!(row.source, FileSource::Folder(_)) {
                screen.text(room, light.right(), if row.is_recent { RECENT } else { FOLDER });
            }
        }
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::pair(UP_DOWN, CHOOSE), Hint::new(Key::Enter, OPEN), Hint::new(Key::Esc, LEAVE)]
    }
}
