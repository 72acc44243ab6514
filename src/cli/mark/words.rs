//! The page's words. A browser draws them, so they need no glyphs in our fonts.

use fangkuai_kit::Phrase;

pub const TAG: Phrase = Phrase { en: "en", zh: "zh" };
pub const TITLE: Phrase = Phrase { en: "Submissions: {}", zh: "作业：{}" };
pub const COUNT: Phrase = Phrase::same("{}: {}");
pub const ALL: Phrase = Phrase { en: "In all", zh: "总计" };
pub const SUBMISSION: Phrase = Phrase { en: "Submission", zh: "作业" };
pub const STATUS: Phrase = Phrase { en: "Status", zh: "状态" };
pub const TO_THE_LIST: Phrase = Phrase { en: "To the list", zh: "返回列表" };
pub const PICTURE: Phrase = Phrase { en: "The picture of {}", zh: "{} 的画面" };
pub const PRINTED: Phrase = Phrase { en: "Printed text", zh: "输出的文字" };
pub const MESSAGES: Phrase = Phrase { en: "Messages", zh: "提示信息" };
pub const SOURCE: Phrase = Phrase { en: "Source: {}", zh: "源代码：{}" };
pub const UNUSED: Phrase =
    Phrase { en: "Not used, and without a main: {}", zh: "没有用到，也没有 main：{}" };
pub const IS_CUT: Phrase =
    Phrase { en: "Only the first {} KiB are shown.", zh: "只显示前 {} KiB。" };
pub const STRAYS: Phrase =
    Phrase { en: "Files that belong to no program", zh: "不属于任何程序的文件" };
pub const MORE: Phrase = Phrase { en: "and {} more", zh: "还有 {} 个" };

pub const RAN: Phrase = Phrase { en: "Ran", zh: "已运行" };
pub const STOPPED: Phrase = Phrase { en: "Did not end", zh: "没有结束" };
pub const CRASHED: Phrase = Phrase { en: "Crashed", zh: "运行出错" };
pub const NOT_BUILT: Phrase = Phrase { en: "Does not compile", zh: "编译失败" };
pub const NEEDS_COMPILER: Phrase = Phrase { en: "Needs a compiler", zh: "需要编译器" };
pub const NO_PROGRAM: Phrase = Phrase { en: "No program", zh: "没有程序" };
pub const FAILED: Phrase = Phrase { en: "Could not be tried", zh: "无法尝试" };

pub const WHY_STOPPED: Phrase = Phrase {
    en: "It was stopped at a limit. A game or an animation may be meant to go on for ever.",
    zh: "程序到达限制后被停止。游戏或动画可能本来就不会结束。",
};
pub const WHY_COMPILER: Phrase = Phrase {
    en: "It was not run, since it would have all your rights. If you trust it, mark again with \
         --allow-compiler.",
    zh: "它会拥有你的全部权限，所以没有运行。如果信任它，请加上 --allow-compiler 再运行一次。",
};
pub const NO_MAIN: Phrase = Phrase {
    en: "This file has no main function, and no program uses it. The files of one program need a \
         folder of their own.",
    zh: "这个文件没有 main 函数，也没有程序用到它。同一个程序的多个文件需要放在单独的文件夹里。",
};
pub const NO_SOURCE: Phrase =
    Phrase { en: "There is no .c or .cpp file here.", zh: "这里没有 .c 或 .cpp 文件。" };
pub const IS_A_LINK: Phrase = Phrase {
    en: "This is a link, and links are not followed.",
    zh: "这是一个链接，不会被打开。",
};
pub const OTHER_ARCHIVE: Phrase = Phrase {
    en: "Only zip files are opened. Unpack this one, and mark again.",
    zh: "只能打开 zip 文件。请先解压这个文件，再运行一次。",
};
pub const UNREADABLE: Phrase = Phrase { en: "It cannot be read: {}", zh: "无法读取：{}" };
