//! A room between matches: who is there, what will be played, and what the host can change.

use anyhow::{Result, ensure};
use fangkuai_bgi::Color;
use fangkuai_kit::{
    Catalog, Event, Flags, Frame, Key, LINE, Lang, Pen, Phrase, Rect, Screen, Setup, cycle,
    phrases, text_width, words,
};
use fangkuai_online::protocol::{MemberView, Offer, Request};
use fangkuai_online::{Client, Refusal, RoomMode, RoomModes};
use serde_json::Value;

use super::invitation::Invitation;
use super::rows::{Gesture, Row, Rows};
use crate::shell::command::Command;
use crate::shell::footer::{CHANGE, CHOOSE, Hint, LEAVE, LEFT_RIGHT, UP_DOWN};

phrases! {
    width 104, size 1, lines 1 {
        pub READY = "Ready", "准备";
        GAME = "Game", "游戏";
        COMPUTERS = "Computers", "电脑数量";
        YOU = "You", "你";
        LOCK = "Locked", "锁上房间";
        WHO = "Member", "成员";
        BACK = "Back", "返回";
        PLAY = "play", "参加";
        WATCH = "watch", "观战";
        ROOM = "Room {}", "房间 {}";
    }
    width 56, size 1, lines 1 {
        IS_READY = "ready", "已准备";
        IS_AWAY = "away", "掉线";
        IS_WATCHING = "watches", "观战";
        IS_HOST = "host", "房主";
        MORE = "+{}", "+{}";
    }
    width 256, size 2, lines 1 {
        BE_READY = "I am ready", "我准备好了";
        INVITE = "Invite a friend", "邀请朋友";
        OPEN_FILE = "Open a file", "打开文件";
        REMOVE = "Remove member", "移出这位成员";
    }
    width 240, size 1, lines 1 {
        NEEDS_ANOTHER = "waiting for someone to play", "等待对手加入";
        NEEDS_OTHERS = "waiting for the others", "等待其他人准备";
    }
}

#[derive(Clone, Copy)]
enum Item {
    Ready,
    Invite,
    Game,
    Choice(usize),
    File,
    Computers,
    Watch,
    Lock,
    Member,
    Remove,
}

/// What the next match plays.
pub struct Terms {
    pub mode: &'static RoomMode,
    pub setup: Box<dyn Setup>,
}

pub struct Lobby {
    modes: RoomModes,
    catalog: Catalog,
    terms: Terms,
    /// The room's offer as it was last seen. The host's own terms may be a step further.
    offered: Option<(&'static str, Value)>,
    /// The offers that this player has made, and that have not come back yet.
    own_offers: Vec<Value>,
    rows: Rows,
    /// The id of the member whom the host would remove.
    picked: u32,
    invitation: Option<Invitation>,
    is_inviting: bool,
}

struct Layout {
    heading: Rect,
    members: Rect,
    rows: Rect,
    invitation: Option<Rect>,
}

fn layout(frame: Frame) -> Layout {
    let mut room = frame.stage().inset(4);
    match frame {
        Frame::Desk => {
            let heading = room.take_top(36);
            let mut left = room.take_left(292);
            room.take_left(6);
            let members = room.take_top(132);
            room.take_top(6);
            left.take_bottom(6);
            Layout { heading, members, rows: room, invitation: Some(left) }
        }
        Frame::Upright => {
            let (heading, members) = (room.take_top(32), room.take_top(96));
            room.take_top(4);
            Layout { heading, members, rows: room, invitation: None }
        }
        Frame::Sideways => {
            let mut left = room.take_left(192);
            room.take_left(4);
            Layout { heading: left.take_top(32), members: left, rows: room, invitation: None }
        }
    }
}

impl Lobby {
    pub fn new(modes: RoomModes, catalog: Catalog, terms: Terms) -> Lobby {
        Lobby {
            modes,
            catalog,
            own_offers: vec![terms.setup.to_json()],
            terms,
            offered: None,
            rows: Rows::new(),
            picked: 0,
            invitation: None,
            is_inviting: false,
        }
    }

    pub fn chosen_row(&self) -> usize {
        self.rows.chosen()
    }

    pub fn mode(&self) -> &'static RoomMode {
        self.terms.mode
    }

    /// Takes over what the room has said.
    pub fn follow(&mut self, client: &Client) {
        if let Some((mode, setup)) = client.offer()
            && self
                .offered
                .as_ref()
                .is_none_or(|(game, seen)| *game != mode.mode.game || seen != setup)
        {
            self.offered = Some((mode.mode.game, setup.clone()));
            // The host's own setup knows more than its JSON, such as the name of a file.
            if let Some(index) = self.own_offers.iter().position(|own| own == setup) {
                self.own_offers.drain(..=index);
            } else if let Ok(setup) = (mode.mode.setup)(Some(setup.clone())) {
                self.terms = Terms { mode, setup };
                self.own_offers.clear();
            }
        }
        let link = Invitation::link_of(client);
        if self.invitation.as_ref().is_none_or(|invitation| invitation.link != link.to_string()) {
            self.invitation = Some(Invitation::new(&link));
        }
    }

    /// After a match, Enter is to say "ready" at once.
    pub fn begin_anew(&mut self) {
        self.rows.choose_first();
        self.is_inviting = false;
    }

    fn picked<'a>(&self, client: &'a Client) -> Option<&'a MemberView> {
        let guests = client.lobby()?.members.get(1..)?;
        guests.iter().find(|member| member.id == self.picked).or(guests.first())
    }

    fn rows(&self, client: &Client, lang: Lang) -> Vec<Row<Item>> {
        let Some((lobby, me)) = client.lobby().zip(client.me()) else { return Vec::new() };
        let is_host = client.is_host();
        let players = lobby.members.iter().filter(|member| !member.watching && !member.away);
        let awaited =
            if players.count() + lobby.computers < 2 { NEEDS_ANOTHER } else { NEEDS_OTHERS };
        let game = self.catalog.game(self.terms.mode.mode.game).map(|game| game.title.get(lang));
        let mut rows = vec![
            if client.is_ready() {
                Row::new(Item::Ready, READY, awaited.get(lang), true)
            } else {
                Row::new(Item::Ready, BE_READY, "", false)
            },
            Row::new(Item::Invite, INVITE, "", false),
            Row::new(Item::Game, GAME, game.unwrap_or_default(), is_host),
            Row::new(Item::Computers, COMPUTERS, lobby.computers.to_string(), is_host),
        ];
        for (index, choice) in self.terms.setup.choice_rows(lang).into_iter().enumerate() {
            rows.push(Row::new(Item::Choice(index), choice.label, choice.value, is_host));
        }
        if is_host && self.mode().mode.file_flag().is_some() {
            rows.push(Row::new(Item::File, OPEN_FILE, "", false));
        }
        rows.push(Row::new(
            Item::Watch,
            YOU,
            if me.watching { WATCH } else { PLAY }.get(lang),
            true,
        ));
        if is_host {
            let locked = if lobby.locked { words::ON } else { words::OFF };
            rows.push(Row::new(Item::Lock, LOCK, locked.get(lang), true));
        }
        if let Some(member) = self.picked(client).filter(|_| is_host) {
            rows.push(Row::new(Item::Member, WHO, &member.name, true));
            rows.push(Row::new(Item::Remove, REMOVE, "", false));
        }
        rows
    }

    pub fn handle(&mut self, event: Event, client: &mut Client, frame: Frame) -> Option<Command> {
        match event {
            Event::Down(_) | Event::Click(..) if self.is_inviting => self.is_inviting = false,
            Event::Down(Key::Esc) => return Some(Command::Leave),
            Event::Down(Key::Enter) if client.lobby().is_none() => client.set_ready(true),
            _ => {
                let rows = self.rows(client, Lang::En);
                match self.rows.handle(event, &rows, layout(frame).rows, frame)? {
                    (item, Gesture::Step(step)) => self.change(item, step, client),
                    (Item::Invite, _) => {
                        self.is_inviting = frame.is_phone();
                        return Some(Command::Copy(self.invitation.as_ref()?.link.clone()));
                    }
                    (Item::File, _) => return Some(Command::Browse(None)),
                    (Item::Remove, _) => {
                        client.ask(Request::Remove(self.picked(client)?.id));
                        self.rows.choose_first();
                    }
                    (Item::Ready, _) | (_, Gesture::Enter) => client.set_ready(true),
                    (_, Gesture::Click) => {}
                }
            }
        }
        None
    }

    fn change(&mut self, item: Item, step: i32, client: &mut Client) {
        let Some((lobby, me)) = client.lobby().zip(client.me()) else { return };
        let request = match item {
            Item::Ready => return client.set_ready(false),
            Item::Computers => {
                Request::Computers(cycle(lobby.computers, step, *self.terms.mode.seats.end()))
            }
            Item::Watch => Request::Watch(!me.watching),
            Item::Lock => Request::Lock(!lobby.locked),
            Item::Member => {
                let guests = &lobby.members[1..];
                let index = guests.iter().position(|member| member.id == self.picked);
                self.picked = guests[cycle(index.unwrap_or(0), step, guests.len())].id;
                return;
            }
            Item::Game => {
                let index = self.modes.iter().position(|&mode| std::ptr::eq(mode, self.terms.mode));
                let mode = self.modes[cycle(index.unwrap_or(0), step, self.modes.len())];
                let Ok(setup) = (mode.mode.setup)(None) else { return };
                self.terms = Terms { mode, setup };
                self.offer()
            }
            Item::Choice(row) => {
                self.terms.setup.choose(row, step);
                self.offer()
            }
            Item::Invite | Item::File | Item::Remove => return,
        };
        client.ask(request);
    }

    fn offer(&mut self) -> Request {
        self.own_offers.push(self.terms.setup.to_json());
        Request::Offer(Offer::new(self.terms.mode.mode, self.terms.setup.as_ref()))
    }

    /// Gives the host's setup a file, and offers that. Returns the setup's warnings.
    pub fn take_flags(
        &mut self,
        flags: &Flags,
        client: &mut Client,
        lang: Lang,
    ) -> Result<Vec<String>> {
        let mut setup = (self.terms.mode.mode.setup)(Some(self.terms.setup.to_json()))?;
        let warnings = setup.take_flags(flags)?;
        setup.open(0)?;
        let offer = Request::Offer(Offer::new(self.terms.mode.mode, setup.as_ref()));
        ensure!(client.ask(offer), Refusal::BadSetup.phrase().get(lang));
        self.own_offers.push(setup.to_json());
        self.terms.setup = setup;
        Ok(warnings)
    }

    pub fn hints(&self) -> Vec<Hint> {
        if self.is_inviting {
            return vec![Hint::new(Key::Esc, BACK)];
        }
        vec![
            Hint::new(Key::Enter, READY),
            Hint::pair(UP_DOWN, CHOOSE),
            Hint::pair(LEFT_RIGHT, CHANGE),
            Hint::new(Key::Esc, LEAVE),
        ]
    }

    pub fn draw(&self, screen: &mut Screen, client: &Client) {
        let Some((lobby, invitation)) = client.lobby().zip(self.invitation.as_ref()) else {
            return;
        };
        let layout = layout(screen.frame);
        let title = ROOM.fill(screen.lang, &[&lobby.code]);
        let pen = Pen::YELLOW.size(3).centred();
        if self.is_inviting {
            let mut room = screen.stage().inset(4);
            screen.text(room.take_top(32), pen, title);
            return invitation.draw(screen, room);
        }
        screen.text(layout.heading, pen, title);
        if let Some(area) = layout.invitation {
            invitation.draw(screen, area);
        }
        draw_members(screen, &lobby.members, lobby.you, layout.members);
        self.rows.draw(screen, &self.rows(client, screen.lang), layout.rows);
    }
}

/// Where not all fit, those who are being waited for come first.
fn draw_members(screen: &mut Screen, members: &[MemberView], you: u32, area: Rect) {
    screen.panel(area);
    let area = area.centred(area.w - 8, area.h - 6);
    let lines = (area.h / LINE) as usize;
    let columns = if members.len() > lines && area.w >= 300 { 2 } else { 1 };
    let mut shown = Vec::from_iter(members);
    if shown.len() > lines * columns {
        shown.sort_by_key(|member| member.ready || member.watching || member.away);
        shown.truncate(lines * columns - 1);
    }
    let width = area.w / columns as i32;
    let place = |nth: usize| {
        let (x, y) = (area.x + (nth / lines) as i32 * width, area.y + (nth % lines) as i32 * LINE);
        Rect::new(x, y, width - 4, LINE)
    };
    for (nth, member) in shown.iter().enumerate() {
        let mut line = place(nth);
        let word = match member {
            MemberView { away: true, .. } => IS_AWAY,
            MemberView { watching: true, .. } => IS_WATCHING,
            MemberView { ready: true, .. } => IS_READY,
            _ if member.id == members[0].id => IS_HOST,
            _ => Phrase::same(""),
        };
        if members.iter().any(|member| member.wins > 0) {
            screen.text(line.take_left(20), Pen::YELLOW, member.wins.to_string());
        }
        let color = if word == IS_READY { Color::Yellow } else { Color::LightCyan };
        let word = word.get(screen.lang);
        screen.text(line.take_right(text_width(word, 1) + 4), Pen::new(color).right(), word);
        screen.name(line, if member.id == you { Pen::YELLOW } else { Pen::WHITE }, &member.name);
    }
    if shown.len() < members.len() {
        let more = MORE.fill(screen.lang, &[&(members.len() - shown.len())]);
        screen.text(place(shown.len()), Pen::WHITE, more);
    }
}
