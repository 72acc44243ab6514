//! The worlds that programs are written for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Borland's compiler and library, under DOS.
    TurboC,
    /// MinGW with the WinBGIm library, under Windows.
    WinBgim,
    /// A program with no sign of either: Borland's screen and library, with an `int` of 32 bits.
    Plain,
}

impl Dialect {
    /// Its name, with the size of its `int`, in English and in Chinese.
    pub fn description(self) -> [&'static str; 2] {
        match self {
            Dialect::TurboC => ["Turbo C, with a 16-bit int", "Turbo C，int 为 16 位"],
            Dialect::WinBgim => ["WinBGIm, with a 32-bit int", "WinBGIm，int 为 32 位"],
            Dialect::Plain => [
                "plain C or C++ (no sign of Turbo C or WinBGIm), with a 32-bit int",
                "普通 C 或 C++（看不出是 Turbo C 还是 WinBGIm），int 为 32 位",
            ],
        }
    }
}
