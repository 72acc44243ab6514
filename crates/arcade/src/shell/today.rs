//! A pupil's screens: signing in with a card, and the day's work.

use fangkuai_class::protocol::{Best, Refusal, Task, Today};
use fangkuai_kit::{Catalog, Key, Lang, Phrase, phrases};

use super::command::{ClassCommand, Command, LineFor, ScoreWish};
use super::footer::{CHOOSE, START};
use super::picker::{Offer, Picker, Row};
use super::scores::{Score, ScoreScreen, ScoreTable};
use super::settings::Settings;
use crate::round::{Outcome, Phase};

phrases! {
    width 96, size 1, lines 1 {
        SIGN_IN = "Class card", "班级卡";
        DONE = "done", "已完成";
        STEPS = "{} of {}", "{} / {}";
        CLOSED = "closed", "已关闭";
    }
    width 264, size 2, lines 1 {
        TYPE_CODE = "Type my code", "输入卡号";
        WITHOUT = "I have no card", "我没有卡";
        SERVER = "Server", "服务器";
        RACE = "Join the race", "参加比赛";
        GAMES = "All games", "所有游戏";
        BEST_TEN = "Best ten", "全班前十名";
        SIGN_OUT = "Sign out", "退出登录";
    }
    width 304, size 2, lines 1 {
        CARD = "Sign in", "登录班级";
        pub ASK_FOR_CODE = "Your card's code", "卡上的号码";
        pub ASK_FOR_SERVER = "The card's address", "卡上的地址";
    }
    width 160, size 1, lines 3 {
        ABOUT_CARD = "Type the 8 letters on the card from your teacher.", "请输入老师发的卡上的 8 位号码。";
        SIGNING_IN = "Signing in...", "正在登录…";
        pub WRONG_LENGTH = "A code has 8 letters and digits.", "卡号是 8 位字母和数字。";
        pub IS_CLOSED = "Your teacher has closed the other games for now.", "老师暂时关闭了其他游戏。";
        DUE = "{}, due {}.", "{}，{} 截止。";
        NO_WORK = "There is no work for today.", "今天没有作业。";
        ABOUT_RACE = "Your class is racing now.", "全班正在比赛。";
        ABOUT_SIGN_OUT = "Sign out before someone else uses this computer.", "别人用这台电脑之前，请先退出。";
        ALL_SENT = "Your teacher has all your work.", "老师已收到你的全部练习。";
        WAITING = "Rounds to send: {}. They are safe.", "还有 {} 局待发送，不会丢失。";
        OFFLINE = "No server now. Your work is sent later.", "暂时连不上服务器，练习稍后发送。";
    }
}

/// What the screens show of the connection.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Status {
    pub is_signing_in: bool,
    pub trouble: Option<Refusal>,
    /// How many of her rounds have not been sent.
    pub waiting: usize,
    pub is_closed: bool,
}

fn row(label: &str, verb: Phrase, command: Command) -> Row {
    let offers = vec![Offer::new(Key::Enter, verb, command)];
    Row { label: label.to_owned(), offers, ..Row::default() }
}

/// What leads from the list of players to the screen for a card.
pub fn offer() -> Offer {
    Offer::new(Key::Char('c'), SIGN_IN, Command::Class(ClassCommand::Show))
}

/// `server` is offered for changing, if it is given.
pub fn card(server: Option<&str>, status: Status, lang: Lang) -> Picker {
    let ask = |purpose, label| Command::TypeLine(purpose, label, String::new());
    let mut rows = vec![
        row(TYPE_CODE.get(lang), CHOOSE, ask(LineFor::CardCode, ASK_FOR_CODE)),
        row(WITHOUT.get(lang), CHOOSE, Command::Leave),
    ];
    if let Some(server) = server {
        let change = row(SERVER.get(lang), CHOOSE, ask(LineFor::CardServer, ASK_FOR_SERVER));
        rows.push(Row { note: Some(server.to_owned()), ..change });
    }
    let note = match status.trouble {
        _ if status.is_signing_in => SIGNING_IN,
        Some(refusal) => refusal.phrase(),
        None => ABOUT_CARD,
    };
    Picker::new("card", CARD.get(lang).to_owned(), note.get(lang).to_owned(), rows)
}

fn task_row(task: &Task, settings: &Settings) -> Option<Row> {
    let (catalog, lang) = (settings.catalog, settings.lang());
    let work = task.work.as_ref()?;
    let mode = work.find_mode(catalog).ok()?;
    // It is of the mode's own words, since hers may be meant to stay hidden. On a phone it would
    // leave no room for the note.
    let picture = (mode.setup)(None).and_then(|setup| setup.open(1)).ok();
    let picture = picture.filter(|_| !settings.overrides.frame.is_phone());
    let detail = match (task.next_step(), work.steps().count()) {
        (None, _) => DONE.get(lang).to_owned(),
        (_, steps) => STEPS.fill(lang, &[&task.done.len(), &steps]),
    };
    let note = Some(DUE.fill(lang, &[&catalog.full_title(mode, lang), &task.due]));
    Some(Row {
        detail,
        note,
        picture,
        ..row(&task.title, START, Command::Class(ClassCommand::Task(task.id)))
    })
}

pub fn today(today: &Today, status: Status, settings: &Settings) -> Picker {
    let lang = settings.lang();
    let said = |phrase: Phrase| phrase.get(lang).to_owned();
    let mut rows = Vec::new();
    if today.race.is_some() {
        let join = row(RACE.get(lang), START, Command::Class(ClassCommand::Race));
        rows.push(Row { note: Some(said(ABOUT_RACE)), ..join });
    }
    rows.extend(today.tasks.iter().filter_map(|task| task_row(task, settings)));
    let mut games = row(GAMES.get(lang), CHOOSE, Command::Leave);
    if status.is_closed {
        (games.detail, games.note) = (said(CLOSED), Some(said(IS_CLOSED)));
    } else if rows.is_empty() {
        games.note = Some(said(NO_WORK));
    }
    let sign_out = row(SIGN_OUT.get(lang), CHOOSE, Command::Class(ClassCommand::SignOut));
    rows.extend([
        games,
        row(BEST_TEN.get(lang), CHOOSE, Command::Class(ClassCommand::BestTen)),
        Row { note: Some(said(ABOUT_SIGN_OUT)), ..sign_out },
    ]);
    let sending = match (status.trouble, status.waiting) {
        (Some(Refusal::Version), _) => said(Refusal::Version.phrase()),
        (Some(_), _) => said(OFFLINE),
        (None, 0) => said(ALL_SENT),
        (None, waiting) => WAITING.fill(lang, &[&waiting]),
    };
    for note in rows.iter_mut().filter_map(|row| row.note.as_mut()) {
        *note = format!("{note} {sending}");
    }
    Picker::new("today", today.name.clone(), sending, rows)
}

/// The class's best ten, whose rounds cannot be watched.
pub fn best_ten(best: Vec<Best>, catalog: Catalog) -> ScoreScreen {
    let mut tables: Vec<ScoreTable> = Vec::new();
    for Best { game, mode, table: name, name: player, date, ticks, score, level } in best {
        let Some(mode) = catalog.mode(&game, &mode) else { continue };
        let outcome = Outcome { phase: Phase::Over, tick: ticks, score, level };
        let score = Score { outcome, player, date, replay: String::new() };
        match tables.last_mut() {
            Some(last) if last.mode.id() == mode.id() && last.name == name => {
                last.scores.push(score)
            }
            _ => tables.push(ScoreTable { mode, name, scores: vec![score] }),
        }
    }
    let first = catalog.modes().next().filter(|_| tables.is_empty()).map(|mode| (mode, None));
    ScoreScreen::new(tables, ScoreWish { best_of_each: false, first })
}

#[cfg(test)]
mod tests {
    use fangkuai_catalog::CATALOG;
    use fangkuai_class::Work;
    use fangkuai_class::protocol::Race;
    use fangkuai_kit::{Event, Frame, audit};

    use super::*;
    use crate::shell::{Overrides, Scene, Shell};

    #[test]
    fn every_row_of_a_pupils_screens_can_be_read_in_every_frame() {
        let practice = CATALOG.games.iter().filter(|game| game.report.is_some());
        let tasks = (0..).zip(practice.flat_map(|game| game.modes)).map(|(id, mode)| {
            let work = Work { game: mode.game.into(), mode: mode.name.into(), ..Work::default() };
            Task {
                id,
                title: "W".repeat(60),
                due: "2027-01-31".into(),
                work: Some(work),
                done: vec![],
            }
        });
        let race = Some(Race { game: String::new(), code: String::new() });
        let day = Today { name: "M".repeat(40), tasks: tasks.collect(), closed_for: 1, race };
        let status = Status { trouble: Some(Refusal::Away), is_closed: true, ..Status::default() };
        for (frame, lang) in
            Frame::ALL.into_iter().flat_map(|frame| [(frame, Lang::En), (frame, Lang::Zh)])
        {
            let settings = Settings::new(
                CATALOG,
                Overrides { frame, lang: Some(lang), ..Overrides::default() },
            );
            for page in
                [today(&day, status, &settings), card(Some("http://192.0.2.1:8426"), status, lang)]
            {
                let mut shell = Shell::new(Scene::page(page), settings.clone());
                for row in 0..day.tasks.len() + 4 {
                    let faults = audit::faults_in(|| shell.draw(&mut frame.canvas()));
                    assert_eq!(faults, [""; 0], "{frame:?} {lang:?} {row}");
                    shell.handle(Event::Down(Key::Down));
                }
            }
        }
    }
}
