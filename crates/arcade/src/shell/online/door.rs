//! "Play online": opening a room, or entering one by its link or code.

use anyhow::{Context, Result};
use fangkuai_kit::{Event, Frame, Key, LINE, Lang, Pen, Rect, Screen, phrases};
use fangkuai_online::{Link, plain_code};

use super::rows::{Row, Rows};
use crate::shell::command::{Command, LineFor};
use crate::shell::footer::{CHOOSE, Hint, LEAVE, START, UP_DOWN};
use crate::shell::page::Page;
use crate::shell::settings::Settings;

phrases! {
    width 208, size 2, lines 1 {
        pub PLAY_ONLINE = "Play online", "联机对战";
        OPEN = "Open a room", "开一个房间";
        ENTER = "Enter a room", "进入房间";
    }
    width 288, size 2, lines 1 {
        ASK_FOR_ROOM = "Its code or link", "房间号或链接";
        ASK_FOR_SERVER = "Its address", "服务器地址";
    }
    width 96, size 1, lines 1 {
        SERVER = "Server", "服务器";
    }
    width 296, size 1, lines 4 {
        ABOUT = "Open a room and give your friends its code, or enter theirs. Rooms are on a fangkuai-server, which anyone can run.",
            "开一个房间，把房间号告诉朋友，或者进入他们的房间。房间在 fangkuai-server 上，谁都可以运行它。";
    }
}

#[derive(Clone, Copy)]
enum Item {
    Open,
    Enter,
    Server,
}

pub struct Door {
    server: String,
    /// A page can reach only the server that it came from.
    may_change_server: bool,
    rows: Rows,
    /// The row for which a line is being typed.
    asking: Item,
    /// The room that the player has asked for, until the arcade takes it.
    pub wish: Option<Link>,
}

/// The heading, the rows and the words under them.
fn layout(frame: Frame) -> [Rect; 3] {
    let mut room = frame.stage().inset(8);
    let heading = room.take_top(36);
    room = room.centred(room.w.min(420), room.h);
    room.take_top(if frame.is_phone() { 0 } else { 60 });
    let rows = room.take_top(if frame.is_phone() { 3 * Frame::TARGET + 6 } else { 78 });
    room.take_top(12);
    [heading, rows, room.take_top(4 * LINE)]
}

impl Door {
    pub fn new(server: String, may_change_server: bool) -> Door {
        Door { server, may_change_server, rows: Rows::new(), asking: Item::Enter, wish: None }
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let mut rows =
            vec![Row::new(Item::Open, OPEN, "", false), Row::new(Item::Enter, ENTER, "", false)];
        if self.may_change_server {
            rows.push(Row::new(Item::Server, SERVER, &self.server, false));
        }
        rows
    }
}

impl Page for Door {
    fn name(&self) -> &'static str {
        "online"
    }

    fn choice(&self) -> (usize, usize) {
        (0, self.rows.chosen())
    }

    fn handle(&mut self, event: Event, settings: &mut Settings) -> Option<Command> {
        if event == Event::Down(Key::Esc) {
            return Some(Command::Leave);
        }
        let frame = settings.overrides.frame;
        let [_, panel, _] = layout(frame);
        (self.asking, _) = self.rows.handle(event, &self.rows(), panel, frame)?;
        match self.asking {
            Item::Open => {
                self.wish = Some(Link { server: self.server.clone(), code: None });
                None
            }
            Item::Enter => Some(Command::TypeLine(LineFor::Page, ASK_FOR_ROOM, String::new())),
            Item::Server => Some(Command::TypeLine(LineFor::Page, ASK_FOR_SERVER, String::new())),
        }
    }

    fn take_line(&mut self, line: &str) -> Result<()> {
        let link = match (self.asking, plain_code(line)) {
            (Item::Enter, Some(code)) => Link { server: self.server.clone(), code: Some(code) },
            _ => Link::parse(line)?,
        };
        if matches!(self.asking, Item::Enter) {
            link.code.as_ref().context("a room's link ends with /r/ and its code")?;
        }
        if self.may_change_server {
            self.server.clone_from(&link.server);
        }
        if link.code.is_some() {
            self.wish = Some(Link { server: self.server.clone(), ..link });
        }
        Ok(())
    }

    fn draw(&self, screen: &mut Screen, _: &Settings) {
        let [heading, panel, about] = layout(screen.frame);
        let size = if screen.lang == Lang::En && screen.frame.is_phone() { 2 } else { 3 };
        screen.text(heading, Pen::YELLOW.size(size).centred(), PLAY_ONLINE);
        self.rows.draw(screen, &self.rows(), panel);
        screen.paragraph(about, Pen::WHITE, ABOUT);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::pair(UP_DOWN, CHOOSE), Hint::new(Key::Enter, START), Hint::new(Key::Esc, LEAVE)]
    }
}
