//! An address as a QR code, for a page and for a terminal.

use maud::{Markup, html};
use qrcodegen::{QrCode, QrCodeEcc};

/// The light border that a scanner needs, in modules.
const BORDER: i32 = 4;

pub fn svg(text: &str) -> Markup {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Medium) else { return html! {} };
    let mut path = String::new();
    for y in 0..code.size() {
        for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
            path += &format!("M{},{}h1v1h-1z", x + BORDER, y + BORDER);
        }
    }
    let side = code.size() + 2 * BORDER;
    html! {
        svg role="img" aria-label=(text) viewBox={ "0 0 " (side) " " (side) } shape-rendering="crispEdges" {
            rect width=(side) height=(side) fill="#fff" {}
            path d=(path) {}
        }
    }
}

/// Two rows of modules to a line, in black on white whatever the terminal's own colours are.
pub fn for_terminal(text: &str) -> String {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Medium) else { return String::new() };
    let mut lines = String::new();
    for y in (-BORDER..code.size() + BORDER).step_by(2) {
        lines += "\x1b[30;107m";
        for x in -BORDER..code.size() + BORDER {
            lines.push(match (code.get_module(x, y), code.get_module(x, y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            });
        }
        lines += "\x1b[0m\n";
    }
    lines
}
