//! The two worlds that programs are written for, and their two languages.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Borland's compiler and library, under DOS.
    TurboC,
    /// MinGW with the WinBGIm library, under Windows.
    WinBgim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
}
