//! Practice: any board and any pieces, with undo, a hint and no ranking.

mod board_file;
mod edit;
pub(super) mod history;
pub(super) mod round;
pub(super) mod tools;
mod view;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use edit::{Edit, read_queue};
use fangkuai_kit::{
    AcceptedFiles, Action, AfterEnd, ArcadeGame, Asker, Button, Choice, Countdown, Editor, Flag,
    Flags, Frame, Game, Keeps, Lang, Mode, Mouse, Pausing, Phrase, Prefs, Ranking, Rect, Request,
    Screen, Seat, Setup, Sound, Status, Study, StudyCounts, Takes, load_setup, phrases, words,
};
use history::{OpenBook, Origin};
use round::Practice;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::controls::{EMPTY_BOARD, EXPORT, GRAVITY_LABEL, PAD, TYPE_QUEUE, UNDO, WITH_TOOLS};
use super::fumen::{Book, Page};
use super::rules::dealer::{Dealer, LONGEST_QUEUE, letters, parse_queue};
use super::rules::position::Position;
use super::rules::stack::Stack;
use super::settings::{ARR, ChosenHandling, DAS, DAS_CUT, LevelOne, SOFT_DROP};
use super::{demo, fumen, state};
use crate::piece::Kind;

/// How many bags of a replay's own pieces come along into practice.
const BAGS_TAKEN_ALONG: usize = 30;

phrases! {
    width 360, size 1, lines 3 {
        BLURB = "No hurry and no ranking. Paint the board by hand, type the pieces, take them back, or ask for a hint.",
            "不限时，不排名。可以自己画盘面、输入方块序列、撤销，也可以看提示。";
    }
    width 96, size 1, lines 1 {
        PASTE = "Paste fumen", "粘贴 fumen";
    }
    width 360, size 1, lines 1 {
        QUEUE_PROMPT = "Pieces (I J L O S T Z), or a fumen", "方块序列（I J L O S T Z），或 fumen";
    }
}

/// The limit is generous: a board of 20 rows has 220 bytes.
const PICTURE: AcceptedFiles = AcceptedFiles {
    limit: 64 << 10,
    extensions: &["fumen", "txt"],
    folder: "exports",
    recognises: board_file::recognises,
    review: None,
};

static BOARD: Flag = starting_flag(
    "board",
    "FILE",
    Takes::File(PICTURE),
    "Practise on this text picture: 10 wide, . or a space for empty, anything else filled. Or on a file with a fumen",
);
static FUMEN: Flag = starting_flag(
    "fumen",
    "TEXT",
    Takes::Text,
    "Practise on the pages of this fumen, or of its URL",
);
static QUEUE: Flag = starting_flag(
    "queue",
    "LETTERS",
    Takes::Text,
    "Practise with these pieces first, such as TIOLJSZ",
);
static NO_GRAVITY: Flag = Flag::new(
    "no-gravity",
    "",
    Takes::Nothing,
    "Practise with pieces that fall and lock only by your keys",
)
.picking_its_mode();

/// A flag that says what practice starts from.
const fn starting_flag(
    name: &'static str,
    value: &'static str,
    takes: Takes,
    help: &'static str,
) -> Flag {
    Flag::new(name, value, takes, help).picking_its_mode().naming_the_round()
}

pub static MODE: Mode = Mode {
    game: "tetris",
    name: "practice",
    rules: 1,
    earlier: &[],
    title: view::TITLE,
    blurb: BLURB,
    help: "Modern rules, with undo, hints, and your own board and queue",
    controls: &WITH_TOOLS,
    flags: &[&BOARD, &FUMEN, &QUEUE, &NO_GRAVITY, &DAS, &ARR, &DAS_CUT, &SOFT_DROP],
    remembered: &["no_gravity"],
    ranking: Ranking::Unranked,
    countdown: Countdown::Charging,
    pausing: Pausing::Over,
    keeps: Keeps::Documents,
    original_screen: false,
    setup: load_setup::<PracticeSetup>,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PracticeSetup {
    handling: ChosenHandling,
    level: LevelOne,
    /// Rows from the top.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    queue: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hold: Option<Kind>,
    /// The difficult clears and the clearing pieces in a row that led to the board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    runs: Option<[u16; 2]>,
    #[serde(default)]
    no_gravity: bool,
    /// The fumen whose pages can be turned, and the index of the one that is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fumen: Option<(String, usize)>,
}

/// The mode and the setup in which to go on from a position, unless its round is over.
pub(super) fn going_on_from(position: &Position) -> Option<(&'static Mode, Value)> {
    let queue =
        [position.piece()?.kind].into_iter().chain(position.dealer.upcoming(BAGS_TAKEN_ALONG));
    Some((&MODE, json!(PracticeSetup::at(position, queue))))
}

impl PracticeSetup {
    /// Starts from a position, with these pieces.
    fn at(position: &Position, queue: impl Iterator<Item = Kind>) -> PracticeSetup {
        let runs = [position.tally.chain, position.tally.streak];
        PracticeSetup {
            board: position.stack.picture(position.stack.height()),
            queue: letters(queue.take(LONGEST_QUEUE)),
            hold: position.held,
            runs: Some(runs.map(|run| run.try_into().unwrap_or(u16::MAX))),
            ..PracticeSetup::default()
        }
    }

    pub fn start(&self, seed: u64) -> Result<Practice> {
        let stack = Stack::from_picture(&self.board).context("the board")?;
        let queue = parse_queue(&self.queue).context("the queue")?;
        let mut position = Position::new(stack, Dealer::new(&queue, seed));
        position.held = self.hold;
        if let Some([chain, streak]) = self.runs {
            position.tally.chain = chain.into();
            position.tally.streak = streak.into();
        }
        let mut origin = Origin::default();
        if let Some((text, index)) = &self.fumen {
            let book = Book::read(text).context("the fumen")?;
            ensure!(*index < book.pages, "the fumen has only {} pages", book.pages);
            origin.book = Some(OpenBook::new(Arc::new(book), *index));
        }
        Ok(Practice::new(self.handling.checked()?, position, origin, !self.no_gravity))
    }

    fn start_from(&mut self, page: Page) {
        self.board = page.board;
        self.queue = letters(page.queue);
        self.hold = page.hold;
        self.runs = None;
        self.fumen = None;
    }

    fn take_fumen(&mut self, text: &str) -> Result<()> {
        let book = Book::read(text)?;
        self.start_from(book.page(0));
        self.fumen = Some((book.text(), 0));
        Ok(())
    }

    /// Takes a file that holds a picture or, like an export, a fumen.
    fn take_board(&mut self, text: &str) -> Result<()> {
        if fumen::is_meant(text) {
            return self.take_fumen(text);
        }
        self.start_from(Page { board: board_file::read_picture(text)?, ..Page::default() });
        Ok(())
    }
}

impl Setup for PracticeSetup {
    fn open(&self, seed: u64) -> Result<Box<dyn ArcadeGame>> {
        Ok(Box::new(self.start(seed)?))
    }

    fn take_flags(&mut self, flags: &Flags) -> Result<Vec<String>> {
        self.handling.take_flags(flags)?;
        self.no_gravity |= flags.has(&NO_GRAVITY);
        if let Some(file) = flags.file(&BOARD) {
            ensure!(!flags.has(&FUMEN), "--board and --fumen both give a board: use one");
            file.parse(|text| self.take_board(text))?;
        }
        if let Some(text) = flags.text(&FUMEN) {
            self.take_fumen(text).context("--fumen")?;
        }
        if let Some(text) = flags.text(&QUEUE) {
            self.queue = letters(read_queue(text).context("--queue")?);
        }
        Ok(Vec::new())
    }

    fn prepare(&mut self, prefs: &Prefs, _: &Value) -> Result<()> {
        self.handling.prepare(prefs);
        Ok(())
    }

    fn choices(&self, lang: Lang) -> Vec<Choice<Self>> {
        let value = if self.no_gravity { words::OFF } else { words::ON };
        vec![Choice::new(GRAVITY_LABEL, value.get(lang), |setup: &mut Self, _| {
            setup.no_gravity = !setup.no_gravity;
        })]
    }
}

impl Game for Practice {
    fn tick(&mut self, actions: &[Action], sounds: &mut Vec<Sound>) {
        self.play(actions, sounds);
    }

    fn status(&self) -> Status {
        let score = self.field.position.tally.points;
        Status { score, level: self.field.level(), over: self.field.is_over(), ranked: false }
    }

    fn state(&self) -> Value {
        let mut state = state::of(&self.field.position);
        state["hint"] = json!(self.hint().map(state::cells));
        state["gravity"] = json!(self.field.rules.gravity);
        state
    }

    fn draw(&self, screen: &mut Screen) {
        view::draw(self, screen);
    }
}

impl ArcadeGame for Practice {
    fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        super::view::draw_preview(&self.field, screen, area);
    }

    fn demonstrate(&mut self) -> Vec<Action> {
        demo::keys(&self.field, Seat::FIRST)
    }

    /// The other tools are buttons on the screen.
    fn pad(&self) -> Option<Vec<(Button, Phrase)>> {
        let mut pad = if self.field.is_over() { vec![(UNDO, words::UNDO)] } else { PAD.to_vec() };
        pad.push((TYPE_QUEUE, PASTE));
        Some(pad)
    }

    fn asker(&mut self) -> Option<&mut dyn Asker> {
        Some(self)
    }

    fn editor(&mut self) -> Option<&mut dyn Editor> {
        Some(self)
    }

    fn after_end(&mut self) -> Option<&mut dyn AfterEnd> {
        Some(self)
    }

    fn study(&self) -> Option<&dyn Study> {
        Some(self)
    }
}

impl Editor for Practice {
    fn mouse(&mut self, mouse: Mouse, x: i32, y: i32, frame: Frame) -> Vec<Action> {
        view::mouse(self, mouse, (x, y), frame)
    }

    fn requests(&mut self, button: Button) -> Vec<Request> {
        match button {
            TYPE_QUEUE => vec![Request::TypeLine { label: QUEUE_PROMPT, text: String::new() }],
            EXPORT => {
                let fumen = fumen::write(&self.field.position);
                let bytes = format!("{fumen}\n").into_bytes();
                vec![Request::Copy(fumen), Request::Export { extension: "fumen", bytes }]
            }
            _ => Vec::new(),
        }
    }

    /// The position after the last edit. Pieces that came from bags are left to new bags.
    fn edited_setup(&self) -> Option<Value> {
        let history = &self.field.rules;
        let position = history.origin.edited.as_ref()?;
        let mut queue = Vec::new();
        if let Some(given) = position.dealer.rest_of_given() {
            queue.extend(position.piece().map(|piece| piece.kind));
            queue.extend(given);
        }
        let mut setup = json!(PracticeSetup {
            no_gravity: !history.gravity,
            fumen: self.book().map(|open| (open.book.text(), open.index)),
            ..PracticeSetup::at(position, queue.into_iter())
        });
        setup["handling"] = json!(self.field.handling);
        Some(setup)
    }

    fn take_line(&mut self, _: Button, line: &str) -> Result<Vec<Action>> {
        Ok(Edit::of_line(line)?.iter().flat_map(Edit::actions).collect())
    }
}

impl AfterEnd for Practice {
    fn reopened_by(&self, action: Action) -> bool {
        match action {
            Action::Press(UNDO) => self.field.rules.can_undo(),
            Action::Press(EMPTY_BOARD) => true,
            Action::Press(button) => self.page_after(button).is_some(),
            _ => Edit::brings_a_piece(action),
        }
    }
}

impl Study for Practice {
    fn counts(&self) -> StudyCounts {
        self.field.rules.study
    }

    fn practice(&self) -> Option<(&'static Mode, Value)> {
        going_on_from(&self.field.position)
    }
}
