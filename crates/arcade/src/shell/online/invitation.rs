//! A room's link, as text and as a QR code.

use fangkuai_bgi::Color;
use fangkuai_kit::{LINE, Pen, Rect, Screen, phrases};
use fangkuai_online::{Client, Link};
use qrcodegen::{QrCode, QrCodeEcc};

/// The light border around the code, in modules.
const BORDER: i32 = 3;

phrases! {
    width 288, size 1, lines 2 {
        ONLY_HERE = "The server is closed to other machines. Open it on its own page.", "服务器还没有向其他设备开放，请在它的管理页面上开放。";
    }
}

pub struct Invitation {
    pub link: String,
    /// Whether the link works on this machine alone.
    is_local: bool,
    code: Option<QrCode>,
}

impl Invitation {
    /// Whoever reaches the server on their own machine passes on the address that others can use.
    pub fn link_of(client: &Client) -> Link {
        let mut link = client.link().clone();
        let public = client.lobby().and_then(|lobby| Link::parse(lobby.address.as_ref()?).ok());
        if let Some(public) = public.filter(|_| is_local(&link)) {
            link.server = public.server;
        }
        link
    }

    pub fn new(link: &Link) -> Invitation {
        let text = link.to_string();
        let code = QrCode::encode_text(&text, QrCodeEcc::Low).ok();
        Invitation { link: text, is_local: is_local(link), code }
    }

    /// The QR code, as large as fits above the link.
    pub fn draw(&self, screen: &mut Screen, mut area: Rect) {
        if self.is_local {
            screen.paragraph(area.take_bottom(2 * LINE), Pen::WHITE.centred(), ONLY_HERE);
        }
        let lines = fangkuai_kit::wrap(&self.link, area.w, 1).len().min(3) as i32;
        screen.paragraph(area.take_bottom(lines * LINE), Pen::YELLOW.centred(), &self.link);
        let Some(code) = &self.code else { return };
        let modules = code.size() + 2 * BORDER;
        let size = (area.w.min(area.h) / modules).max(1);
        let square = area.centred(modules * size, modules * size);
        screen.fill(square, Color::White);
        for y in 0..code.size() {
            for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
                let (left, top) = (square.x + (x + BORDER) * size, square.y + (y + BORDER) * size);
                screen.fill(Rect::new(left, top, size, size), Color::Black);
            }
        }
    }
}

fn is_local(link: &Link) -> bool {
    ["//127.", "//localhost", "//[::1]"].iter().any(|start| link.server.contains(start))
}
