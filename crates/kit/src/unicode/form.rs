//! Unicode's normal forms.

#[derive(Clone, Copy)]
pub enum Form {
    /// NFC: letters are joined with their accents.
    Composed,
    /// NFD: accents follow their letters.
    Decomposed,
    /// NFKC: composed, and with plain letters for wide ones, ligatures and the like.
    Compatible,
}
