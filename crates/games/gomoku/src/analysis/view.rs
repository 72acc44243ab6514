//! The analysis board's screen: the marks on the board, the panels, and what a click means.

use fangkuai_bgi::Color;
use fangkuai_gomoku_engine::Point;
use fangkuai_kit::{Action, Button, LINE, PADDING, Pen, Phrase, Rect, Screen, phrases, wrap};

use super::explorer::{Explorer, Objection};
use super::thinking::Thinking;
use super::{engine_panel, tips, tree_panel};
use crate::controls::{self, OPTIONS, label};
use crate::grid::{BOARD, Grid, Stones};
use crate::notation::Notation;
use crate::record::tree::{Note, Step};
use crate::widgets::{BLACK, GAP, PanelButton, SIDEBAR, WHITE, rule_name, standing, why_forbidden};

const HEADING: Rect = Rect { h: 54, ..SIDEBAR };
const NOTE: Rect = Rect { y: tree_panel::PANEL.bottom() + 4, h: 2 * LINE + 6, ..SIDEBAR };
const TOOLS: Rect =
    Rect { y: NOTE.bottom() + 4, h: SIDEBAR.bottom() - NOTE.bottom() - 4, ..SIDEBAR };
const MARGIN: i32 = 6;
const BUTTON_HEIGHT: i32 = 19;
/// The card on which a whole comment is read.
const PAGE: Rect = BOARD.inset(32);
const PAGE_LINES: usize = 18;
/// A frame lays out no more of a comment than this.
const LONGEST_COMMENT: usize = 20_000;

phrases! {
    width 164, size 1, lines 2 {
        HOW_TO_SET_UP = "Place stones, or pick them up again.", "点空处放子，点棋子取下。";
        DELETES_MORE = "Again, to delete all that follows too.", "再按一次，连后续着法一起删除。";
        TREE_IS_FULL = "The tree is full.", "变化树已满。";
        NOT_A_GAME = "No game leads here. Save it as .sgf.", "轮流落子到不了此局面，只能存 SGF。";
    }
    width 128, size 1, lines 1 {
        PASS_THE_TURN = "Other side moves", "换对方先走";
    }
    width 56, size 1, lines 1 {
        CLEAR = "Clear", "清空";
        FINISH = "Done", "完成";
    }
    width 64, size 1, lines 1 {
        MOVE_NUMBER = "Move {}", "第{}手";
    }
    width 360, size 2, lines 1 {
        COMMENT = "Comment {}/{}", "注释 {}/{}";
    }
}

/// Everything that the screen shows.
pub struct View<'a> {
    pub explorer: &'a Explorer,
    pub thinking: &'a Thinking,
    pub numbers: bool,
    pub comment_page: Option<usize>,
}

impl View<'_> {
    pub fn draw(&self, screen: &mut Screen) {
        let notation = controls::notation(screen.prefs, Notation::Letters);
        let grid = self.grid();
        let name = |point| notation.name(point, self.explorer.tree.size);
        let hovered = screen.pointer.and_then(|pixel| grid.point_at(pixel));
        grid.draw(screen, &self.stones(self.numbers));
        grid.draw_coordinates(screen, notation, hovered.or(Some(self.explorer.cursor)));
        self.draw_marks(screen, &grid, hovered);

        self.draw_heading(screen);
        screen.panel(engine_panel::PANEL);
        if self.explorer.brush.is_none() {
            engine_panel::draw(screen, self.thinking, &name);
        }
        tree_panel::draw(screen, self.explorer, &name);
        self.draw_note(screen, &name);
        screen.panel(TOOLS);
        for button in self.buttons() {
            button.draw(screen);
            if self.explorer.brush.is_some_and(|brush| OPTIONS[brush as usize] == button.button) {
                for margin in -1..1 {
                    screen.outline(button.area.inset(margin), Color::Yellow);
                }
            }
        }
        self.draw_comment_page(screen);
    }

    pub fn draw_preview(&self, screen: &mut Screen, area: Rect) {
        Grid::preview(area, self.explorer.tree.size).draw(screen, &self.stones(false));
    }

    pub fn click(&self, pixel: (i32, i32)) -> Option<Action> {
        if NOTE.contains(pixel) || (self.comment_page.is_some() && BOARD.contains(pixel)) {
            return Some(Action::Press(controls::READ));
        }
        if let Some((x, y)) = self.grid().point_at(pixel) {
            return Some(Action::Point(x, y));
        }
        if self.explorer.brush.is_none()
            && let Some(line) = engine_panel::line_at(self.thinking, pixel)
        {
            let (x, y) = line.moves[0];
            return Some(Action::Point(x, y));
        }
        if let Some(button) = PanelButton::at(&self.buttons(), pixel) {
            return Some(Action::Press(button));
        }
        tree_panel::click(self.explorer, pixel)
    }

    /// The lines of the position's comment, page by page.
    pub fn comment_pages(&self) -> Vec<Vec<String>> {
        let text = self.comment(LONGEST_COMMENT);
        let lines = text.lines().flat_map(|line| wrap(line, PAGE.w - 2 * PADDING, 1));
        let lines: Vec<String> = lines.map(str::to_owned).collect();
        lines.chunks(PAGE_LINES).map(|page| page.to_vec()).collect()
    }

    /// The first `characters` of the position's comment. A game's last position, if it has no
    /// comment, shows the one at the game's start, which names the players and the result.
    fn comment(&self, characters: usize) -> String {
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

    fn grid(&self) -> Grid {
        Grid::main(self.explorer.tree.size)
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
        }
    }

    /// The tree's next moves, the file's labels and the engine's moves; or the whole line of play
    /// that the mouse is on.
    fn draw_marks(&self, screen: &mut Screen, grid: &Grid, hovered: Option<Point>) {
        let Explorer { tree, shown, brush, cursor, .. } = self.explorer;
        let node = self.explorer.node();
        let turn = shown.diagram.turn;
        let pointed = screen.pointer.and_then(|pixel| engine_panel::line_at(self.thinking, pixel));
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

    fn draw_heading(&self, screen: &mut Screen) {
        let shown = &self.explorer.shown;
        screen.panel(HEADING);
        let mut room = HEADING.inset(MARGIN);
        let headline = standing(shown.outcome, shown.diagram.turn);
        screen.text(room.take_top(22), Pen::YELLOW.size(2).centred(), headline);
        let number = shown.diagram.stones.len() - shown.set_up;
        screen.text(room, Pen::WHITE.right(), MOVE_NUMBER.fill(screen.lang, &[&number]));
    }

    fn draw_note(&self, screen: &mut Screen, name: &dyn Fn(Point) -> String) {
        screen.panel(NOTE);
        let mut room = NOTE.centred(NOTE.w - 2 * MARGIN, 2 * LINE);
        let lang = screen.lang;
        let hovered = screen.pointer.and_then(|pixel| PanelButton::at(&self.buttons(), pixel));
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

    fn draw_comment_page(&self, screen: &mut Screen) {
        let Some(page) = self.comment_page else { return };
        let pages = self.comment_pages();
        let Some(lines) = pages.get(page) else { return };
        let area = PAGE.centred(PAGE.w, 48 + lines.len() as i32 * LINE);
        let mut room = screen.card(area, COMMENT.fill(screen.lang, &[&(page + 1), &pages.len()]));
        for line in lines {
            screen.text(room.take_top(LINE), Pen::WHITE, line);
        }
    }

    fn buttons(&self) -> Vec<PanelButton> {
        let is_setting_up = self.explorer.brush.is_some();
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
        let heading = HEADING.inset(MARGIN);
        let area = Rect { y: heading.bottom() - 20, w: 96, h: 20, ..heading };
        let mut buttons = rows(TOOLS.inset(MARGIN), &tools);
        buttons.push(PanelButton {
            area,
            button: controls::RULE,
            label: rule_name(self.explorer.rule()),
        });
        if is_setting_up {
            let brushes: [&[_]; 3] =
                [&[(OPTIONS[0], BLACK)], &[(OPTIONS[1], WHITE)], &[(OPTIONS[2], PASS_THE_TURN)]];
            buttons.extend(rows(engine_panel::ROOM.centred(engine_panel::ROOM.w, 63), &brushes));
        } else {
            buttons.push(engine_panel::SWITCH);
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
