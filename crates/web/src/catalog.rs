//! The games as this build of the module has them.

use fangkuai_kit::Catalog;

#[cfg(feature = "worker")]
pub const CATALOG: Catalog = fangkuai_catalog::CATALOG;

/// The page's module lists the games without their `answer`. Nothing then refers to the computer
/// players' searches, and the linker leaves them out.
#[cfg(not(feature = "worker"))]
pub static CATALOG: Catalog = {
    use fangkuai_kit::GameEntry;

    const WHOLE: Catalog = fangkuai_catalog::CATALOG;
    const COUNT: usize = WHOLE.games.len();

    static GAMES: [GameEntry; COUNT] = {
        let mut games = [GameEntry::EMPTY; COUNT];
        let mut index = 0;
        while index < COUNT {
            // SAFETY: an entry holds only shared references and functions, so a copy of it is valid.
            games[index] = unsafe { std::ptr::read(WHOLE.games[index]) };
            games[index].answer = None;
            index += 1;
        }
        games
    };
    static LISTED: [&GameEntry; COUNT] = {
        let mut listed = [&GAMES[0]; COUNT];
        let mut index = 0;
        while index < COUNT {
            listed[index] = &GAMES[index];
            index += 1;
        }
        listed
    };
    Catalog { games: &LISTED, ..WHOLE }
};
