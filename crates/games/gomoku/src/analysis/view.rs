//! The analysis board's screen: the marks on the board, the panels, and what a click means.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::Point;
use fangkuai_kit::{
    Action, Button, Frame, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, wrap,
};

use super::explorer::{Explorer, Objection};
use super::layout::{Layout, MARGIN};
use super::thinking::Thinking;
use super::{engine_panel, tips, tree_panel};
use crate::controls::{self, OPTIONS, label};
use crate::grid::{Grid, Stones};
use crate::notation::Notation;
use crate::record::tree::{Note, Step};
use crate::widgets::{BLACK, GAP, PanelButton, WHITE, pointer, rule_name, standing, why_forbidden};

const BUTTON_HEIGHT: i32 = 19;
/// The card on which a whole comment is read. It fits a phone, so every frame has the same pages.
const PAGE_WIDTH: i32 = 308;
const PAGE_LINES: usize = 14;
/// A frame lays out no more of a comment than this.
const LONGEST_COMMENT: usize = 20_000;

phrases! {
    width 164, size 1, lines 2 {
        HOW_TO_SET_UP = "Place stones, or pick them up again.", "点空处放子，点棋子取下。";
        DELETES_MORE = "Again, to delete all that follows too.", "再按一次，连后续着法一起删除。";
        TREE_IS_FULL = "The tree is full.", "变化树已满。";
        NOT_A_GAME = "No game leads here. Save it as .sgf.", "轮流落子到不了此局面，只能存 SGF。";
    }
    width 96, size 1, lines 1 {
        pub PASS_THE_TURN = "Swap turn", "换对方先走";
    }
    width 56, size 1, lines 1 {
        pub CLEAR = "Clear", "清空";
        pub FINISH = "Done", "完成";
    }
    width 64, size 1, lines 1 {
        CURSOR = "Cursor", "光标";
        MOVE_NUMBER = "Move {}", "第{}手";
    }
    width 292, size 2, lines 1 {
        COMMENT = "Comment {}/{}", "注释 {}/{}";
    }
}

/// Everything that the screen shows.
pub struct View<'a> {
    pub explorer: &'a Explorer,
    pub thinking: &'a Thinking,
    pub numbers: bool,
    pub comment_page: Option<usize>,
    /// The ticks since the move on show was played.
    pub age: u32,
}

impl View<'_> {
    pub fn draw(&self, screen: &mut Screen) {
        let notation = controls::notation(screen.prefs, Notation::Letters);
        let layout = Layout::of(screen.frame);
        let grid = self.grid(screen.frame);
        let name = |point| notation.name(point, self.explorer.tree.size);
        let hovered = pointer(screen).and_then(|pixel| grid.point_at(pixel));
        grid.draw(screen, &self.stones(self.numbers));
        grid.draw_coordinates(screen, notation, hovered.or(Some(self.explorer.cursor)));
        self.draw_marks(screen, &grid, hovered);

        self.draw_heading(screen, &layout);
        screen.panel(layout.engine);
        if self.explorer.brush.is_none() {
            engine_panel::draw(screen, self.thinking, &name);
        }
        tree_panel::draw(screen, self.explorer, &name);
        self.draw_note(screen, layout.note, &name);
        if let Some(tools) = layout.tools {
            screen.panel(tools);
        }
        for button in self.buttons(screen.frame) {
            button.draw(screen);
            if self.explorer.brush.is_some_and(|brush| OPTIONS[brush as usize] == button.button) {
                for margin in -1..1 {
                    screen.outline(button.area.inset(margin), Color::Yellow);
                }
            }
        }
        self.draw_comment_page(screen, layout.board);
    }

    pub fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        Grid::preview(area, self.explorer.tree.size).draw(screen, &self.stones(false));
    }

    pub fn click(&self, pixel: (i32, i32), frame: Frame) -> Option<Action> {
        let Layout { note, board, .. } = Layout::of(frame);
        if note.contains(pixel) || (self.comment_page.is_some() && board.contains(pixel)) {
            return Some(Action::Press(controls::READ));
        }
        if let Some((x, y)) = self.grid(frame).point_at(pixel) {
            return Some(Action::Point(x, y));
        }
        if self.explorer.brush.is_none()
            && let Some(line) = engine_panel::line_at(self.thinking, pixel, frame)
        {
            let (x, y) = line.moves[0];
            return Some(Action::Point(x, y));
        }
        if let Some(button) = PanelButton::at(&self.buttons(frame), pixel) {
            return Some(Action::Press(button));
        }
        tree_panel::click(self.explorer, pixel, frame)
    }

    /// The lines of the position's comment, page by page.
    pub fn comment_pages(&self) -> Vec<Vec<String>> {
        let text = self.comment(LONGEST_COMMENT);
        let lines = text.lines().flat_map(|line| wrap(line, PAGE_WIDTH - 2 * PADDING, 1));
        let lines: Vec<String> = lines.map(str::to_owned).collect();
        lines.chunks(PAGE_LINES).map(|page| page.to_vec()).collect()
    }

    /// The first `characters` of the position's comment. A game's last position, if it has no
    /// comment, shows the one at the game's start, which names the players and the result.
    pub fn comment(&self, characters: usize) -> String {
        let Explorer { tree, line, depth, .. } = self.explorer;
        let text_of = |id| tree.note(id).map(Note::text).unwrap_or_default();
        let mut text = text_of(line[*depth]);
        if text.is_empty()
            && depth + 1 == line.len()
            && let Some(&start) = line.iter().rfind(|&&id| matches!(tree.step(id), Step::SetUp(_)))
        {
            text = text_of(start);
        }
        text.chars()
            .take(characters)
            .map(|c| if c.is_control() && c != '\n' { ' ' } else { c })
            .collect()
    }

    pub fn grid(&self, frame: Frame) -> Grid {
        Grid::main(Layout::of(frame).board, frame, self.explorer.tree.size)
    }

    fn stones(&self, numbers: bool) -> Stones<'_> {
        let shown = &self.explorer.shown;
        let winning_lines = &shown.winning_lines;
        let forbidden = &shown.forbidden;
        Stones {
            all: &shown.diagram.stones,
            set_up: shown.set_up,
            winning_lines,
            forbidden,
            numbers,
            age: self.age,
        }
    }

    /// The tree's next moves, the file's labels and the engine's moves; or the whole line of play
    /// that the mouse is on.
    fn draw_marks(&self, screen: &mut Screen, grid: &Grid, hovered: Option<Point>) {
        let Explorer { tree, shown, brush, cursor, .. } = self.explorer;
        let node = self.explorer.node();
        let turn = shown.diagram.turn;
        let pointed = pointer(screen)
            .and_then(|pixel| engine_panel::line_at(self.thinking, pixel, screen.frame));
        if brush.is_none()
            && let Some(line) = pointed
        {
            for (index, &point) in line.moves.iter().enumerate() {
                let stone = if index % 2 == 0 { turn } else { turn.other() };
                grid.draw_expected(screen, point, stone, index + 1);
            }
            return;
        }
        let labels = tree.note(node).map_or(&[][..], |note| &note.labels);
        for (point, text) in labels.iter().filter(|(point, _)| shown.stone(*point).is_none()) {
            grid.draw_label(screen, *point, text);
        }
        let lines = if brush.is_none() { engine_panel::lines(self.thinking) } else { &[] };
        for (line, color) in lines.iter().zip(engine_panel::COLORS) {
            let label = labels.iter().find(|(point, _)| *point == line.moves[0]);
            let text = match label {
                Some((_, text)) => text.chars().take(3).collect(),
                None => line.chance.to_string(),
            };
            grid.draw_candidate(screen, line.moves[0], color, &text);
        }
        for child in tree.children(node) {
            if let Step::Place(stone, point) = *tree.step(child) {
                grid.draw_branch(screen, point, stone);
            }
        }
        grid.draw_cursor(screen, *cursor);
        if let Some(point) =
            hovered.filter(|&point| shown.stone(point).is_none() && shown.foul(point).is_none())
        {
            grid.draw_ghost(screen, point, brush.unwrap_or(turn));
        }
    }

    fn draw_heading(&self, screen: &mut Screen, layout: &Layout) {
        let shown = &self.explorer.shown;
        screen.panel(layout.heading);
        let headline = standing(shown.outcome, shown.diagram.turn);
        screen.text(layout.headline, Pen::YELLOW.size(2).centred(), headline);
        let number = shown.diagram.stones.len() - shown.set_up;
        let number = MOVE_NUMBER.fill(screen.lang, &[&number]);
        screen.text(layout.move_number, Pen::WHITE.right(), number);
        // A computer shows the rule as a button.
        if layout.tools.is_none() {
            screen.text(layout.rule, Pen::WHITE.right(), rule_name(self.explorer.rule()));
        }
    }

    fn draw_note(&self, screen: &mut Screen, area: Rect, name: &dyn Fn(Point) -> String) {
        screen.panel(area);
        screen.target(area);
        let mut room = area.centred(area.w - 2 * MARGIN, (area.h - 4) / LINE * LINE);
        let lang = screen.lang;
        let hovered =
            pointer(screen).and_then(|pixel| PanelButton::at(&self.buttons(screen.frame), pixel));
        let tip = hovered.and_then(tips::about);
        let comment = self.comment(100).replace('\n', " ");
        let (pen, phrase) = match (self.explorer.objection, tip) {
            (Some(Objection::Forbidden(point, foul)), _) => {
                return screen.paragraph(
                    room,
                    Pen::YELLOW,
                    why_forbidden(lang, &name(point), foul),
                );
            }
            (Some(Objection::DeletesMore), _) => (Pen::YELLOW, DELETES_MORE),
            (Some(Objection::TreeIsFull), _) => (Pen::YELLOW, TREE_IS_FULL),
            (Some(Objection::NotAGame), _) => (Pen::YELLOW, NOT_A_GAME),
            _ if self.explorer.brush.is_some() => (Pen::WHITE, HOW_TO_SET_UP),
            (_, Some(tip)) => (Pen::new(Color::LightCyan), tip),
            _ if screen.frame.is_phone() && comment.is_empty() => {
                screen.entry(&mut room, CURSOR, name(self.explorer.cursor));
                let progress = engine_panel::progress(self.thinking, lang);
                return screen.entry(&mut room, label::ENGINE, progress);
            }
            _ if screen.frame.is_phone() => return screen.paragraph(room, Pen::WHITE, comment),
            _ if comment.is_empty() => return draw_stepping_keys(screen, room),
            _ => {
                let first = wrap(&comment, room.w, 1)[0];
                screen.text(room.take_top(LINE), Pen::WHITE, first);
                screen.text(room, Pen::YELLOW.right(), screen.keys.label(controls::READ));
                let rest = comment[first.len()..].trim_start();
                return screen.text(Rect { w: room.w - 16, ..room }, Pen::WHITE, rest);
            }
        };
        screen.paragraph(room, pen, phrase);
    }

    fn draw_comment_page(&self, screen: &mut Screen, board: Rect) {
        let Some(page) = self.comment_page else { return };
        let pages = self.comment_pages();
        let Some(lines) = pages.get(page) else { return };
        let area = board.centred(PAGE_WIDTH, 48 + lines.len() as i32 * LINE);
        let mut room = screen.card(area, COMMENT.fill(screen.lang, &[&(page + 1), &pages.len()]));
        for line in lines {
            screen.text(room.take_top(LINE), Pen::WHITE, line);
        }
    }

    fn buttons(&self, frame: Frame) -> Vec<PanelButton> {
        let layout = Layout::of(frame);
        let is_setting_up = self.explorer.brush.is_some();
        let mut buttons = Vec::new();
        if is_setting_up {
            for (index, label) in [BLACK, WHITE, PASS_THE_TURN].into_iter().enumerate() {
                let mut area = layout.moves[index];
                if !frame.is_phone() {
                    // The rows of the engine's moves lie too close together for buttons.
                    area = Rect { y: area.y - 4 + 4 * index as i32, h: BUTTON_HEIGHT, ..area };
                }
                buttons.push(PanelButton { area, button: OPTIONS[index], label });
            }
        }
        let Some(panel) = layout.tools else { return buttons };
        let [set_up, delete] =
            if is_setting_up { [FINISH, CLEAR] } else { [label::SET_UP, label::DELETE] };
        let tools: [&[(Button, Phrase)]; 5] = [
            &[(controls::SET_UP, set_up), (controls::DELETE, delete)],
            &[(controls::MAIN_LINE, label::MAIN_LINE), (controls::NUMBERS, label::NUMBERS)],
            &[(controls::COMMENT, label::COMMENT), (controls::TYPE_MOVES, label::TYPE_MOVES)],
            &[(controls::PLAY_ON, label::PLAY_ON), (controls::OPEN, label::OPEN)],
            &[
                (controls::SAVE, Phrase::same(".sgf")),
                (controls::SAVE_PSQ, Phrase::same(".psq")),
                (controls::SAVE_POSITION, Phrase::same(".txt")),
            ],
        ];
        buttons.extend(rows(panel.inset(MARGIN), &tools));
        let label = rule_name(self.explorer.rule());
        buttons.push(PanelButton { area: layout.rule, button: controls::RULE, label });
        if !is_setting_up {
            buttons.push(engine_panel::switch(&layout));
        }
        buttons
    }
}

fn draw_stepping_keys(screen: &mut Screen, mut room: Rect) {
    for (label, buttons) in [
        (label::STEP, [controls::BACK, controls::FORWARD]),
        (label::BRANCH, [controls::BRANCH_UP, controls::BRANCH_DOWN]),
    ] {
        let keys = buttons.map(|button| screen.keys.label(button)).join(" ");
        screen.entry(&mut room, label, keys);
    }
}

/// Rows of buttons from the top of an area.
fn rows(mut room: Rect, rows: &[&[(Button, Phrase)]]) -> Vec<PanelButton> {
    let mut buttons = Vec::new();
    for row in rows {
        let area = Rect { h: BUTTON_HEIGHT, ..room.take_top(BUTTON_HEIGHT + GAP) };
        buttons.extend(PanelButton::row(area, row));
    }
    buttons
}
