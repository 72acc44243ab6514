//! What `run` says of a program. The terminal draws these, so they need no glyphs in our fonts.

use fangkuai_kit::{Lang, Phrase};
use fangkuai_system::terminal::{printable, say};

const WARNING: Phrase = Phrase { en: "warning: {}", zh: "警告：{}" };

pub const NOT_BUILT: Phrase =
    Phrase { en: "the program does not compile", zh: "程序没有通过编译" };
pub const CRASHED: Phrase = Phrase { en: "the program crashed", zh: "程序崩溃了" };
pub const CRASHED_WITH_PICTURE: Phrase = Phrase {
    en: "the program crashed. Its last picture is written",
    zh: "程序崩溃了，最后的画面已经保存",
};
pub const OWN_RIGHTS: Phrase = Phrase {
    en: "{}: this needs more of today's C++{}, so the system's compiler built it, and it runs with \
         your own rights",
    zh: "{}：它用到了更多的现代 C++{}，所以由系统的编译器编译，并以你本人的权限运行",
};
pub const COMPILER_FORBIDDEN: Phrase = Phrase {
    en: "the program needs the system's compiler, and --no-compiler forbids that: {}",
    zh: "程序需要系统的编译器，但 --no-compiler 禁止使用它：{}",
};

pub const CUT: Phrase = Phrase {
    en: "the picture is cut where the program's delays pass {} seconds; --seconds N moves the cut",
    zh: "程序的延时累计超过了 {} 秒，画面在这里截取；可以用 --seconds N 改变这个时间",
};
pub const STOPPED: Phrase = Phrase {
    en: "stopped the program at the limit of {}; the picture is written",
    zh: "程序到达限制（{}），已被停止；画面已经保存",
};
pub const MEBIBYTES_OF_TEXT: Phrase = Phrase { en: "{} MiB of text", zh: "输出 {} MiB 文字" };
pub const LOOKS: Phrase = Phrase {
    en: "{} looks at the keyboard, mouse or clock",
    zh: "查询键盘、鼠标或时钟 {} 次",
};
pub const SECONDS: Phrase = Phrase { en: "{} seconds", zh: "{} 秒" };

pub const LONG_DELAY: Phrase = Phrase {
    en: "the program's delay has {} s to go; Alt+Up makes it faster",
    zh: "程序的延时还有 {} 秒；按 Alt+↑ 可以加快",
};
pub const SPEED_FLAG: Phrase =
    Phrase { en: "{}, and so does --speed N", zh: "{}，也可以用 --speed N" };
pub const SPEED: Phrase = Phrase {
    en: "speed {}; Alt+Up and Alt+Down change it",
    zh: "速度 {}；按 Alt+↑ 和 Alt+↓ 调整",
};
pub const SAVE_KEY: Phrase = Phrase { en: "F12 saves the picture", zh: "按 F12 保存画面" };
pub const ENDED: Phrase = Phrase { en: "the program has ended", zh: "程序已经结束" };
pub const STAYS: Phrase = Phrase {
    en: "{}. F12 saves the picture, Esc closes",
    zh: "{}。按 F12 保存画面，按 Esc 关闭",
};
pub const SAVED: Phrase = Phrase { en: "saved {}", zh: "已保存 {}" };

/// Writes a warning on one line.
pub fn warn(lang: Lang, warning: &str) {
    say(&WARNING.fill(lang, &[&printable(warning)]));
}

/// Whether the messages of a run say that its picture was taken at a limit. The exit code is 0 then,
/// so nothing else tells.
pub fn tell_of_a_limit(messages: &str, lang: Lang) -> bool {
    [CUT, STOPPED].iter().any(|phrase| {
        let opening = phrase.get(lang).split("{}").next().unwrap_or_default();
        let opening = WARNING.fill(lang, &[&opening]);
        messages.lines().any(|line| line.starts_with(&opening))
    })
}
