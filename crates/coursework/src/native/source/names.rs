//! Renaming: calls that must reach our library, and a program's own names that today's C library,
//! today's C++ or our headers have taken.

use std::collections::{HashMap, HashSet};

use super::declarations::{Definition, is_declared_at};
use super::tokens::{self, Code, Edits, Token};

const LIBRARY_PREFIX: &str = "fangkuai_";
const OWN_PREFIX: &str = "fangkuai_own_";

/// What our headers declare with the prefix.
const REPLACED: &str = "printf vprintf fprintf vfprintf puts fputs putchar fputchar putc fputc \
    fwrite perror scanf fscanf gets fgets getchar fgetchar getc fgetc ungetc fread fflush flushall \
    fopen freopen fclose fcloseall feof fseek ftell rewind remove rename rand srand random \
    randomize clock sleep usleep system itoa ltoa ultoa strupr strlwr strrev strset strnset \
    stricmp strcmpi strnicmp strncmpi _strdate _strtime getdate getpass gettext RAND_MAX \
    CLK_TCK CLOCKS_PER_SEC";

/// Names in today's C library that MinGW's lacks, or has in a header that need not be included.
const TAKEN_BY_C: &str = "y0 y1 yn j0 j1 jn gamma round trunc rint nearbyint lround remainder drem \
    finite nan log2 exp2 exp10 cbrt fmax fmin fma fdim erf hypot isnan isinf signbit copysign \
    signgam significand index rindex ffs bcopy bzero basename getdelim getw putw link unlink pause \
    select dup dup2 pipe nice alarm access swab daylight timezone times signal kill wait mmap \
    fcntl uint ulong ushort key_t id_t mode_t time_t div time abs labs free exit exp log pow \
    strlen strcpy strcat strcmp strdup toupper tolower isdigit isalpha isblank getenv";
/// The same, and members of the streams and containers of C++ too.
const TAKEN_AND_MEMBERS: [&str; 8] =
    ["read", "write", "open", "close", "sync", "getline", "remove", "rename"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
}

/// A compiler's messages, with the names as the program has them.
pub fn original_names(messages: &str) -> String {
    messages.replace(OWN_PREFIX, "").replace(LIBRARY_PREFIX, "")
}

/// The program's own names that a compiler or linker says it has not found.
pub fn missed_own_names(messages: &str) -> impl Iterator<Item = &str> {
    let signs = ["undefined reference", "referenced from", "undeclared", "not declared"];
    let lines = messages.lines().filter(move |line| signs.iter().any(|sign| line.contains(sign)));
    lines.filter_map(|line| {
        let (_, rest) = line.split_once(OWN_PREFIX)?;
        rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()
    })
}

/// Whether a call is the `remove` of `<algorithm>`, which has three arguments.
fn is_algorithm(code: &Code, at: usize) -> bool {
    let places = std::iter::successors(Some(at + 2), |&i| Some(code.skip(i)));
    places.take_while(|&i| i < code.skip(at + 1)).filter(|&i| code.text(i) == ",").count() == 2
}

pub struct Renamer<'a> {
    definitions: &'a HashMap<String, Definition>,
    replaced: HashSet<&'static str>,
    /// The functions that the program declares anywhere.
    functions: HashSet<&'a str>,
    taken_by_c: HashSet<&'static str>,
    /// The functions and structures of our C headers, and whether `graphics.h` has them.
    taken_by_us: HashMap<String, bool>,
}

impl<'a> Renamer<'a> {
    /// `library` has the path and text of each of the library's files.
    pub fn new(
        definitions: &'a HashMap<String, Definition>,
        files: impl Iterator<Item = &'a [Token]>,
        library: &[(String, String)],
    ) -> Renamer<'a> {
        let replaced: HashSet<_> = REPLACED.split(' ').collect();
        let mut functions = HashSet::new();
        for code in files.map(Code::new) {
            let is_function = |&at: &usize| is_declared_at(&code, at) && code.text(at + 1) == "(";
            functions.extend((0..code.len()).filter(is_function).map(|at| code.text(at)));
        }
        let mut taken_by_us = HashMap::new();
        for (path, text) in library.iter().filter(|(path, _)| path.starts_with("include/")) {
            for pair in tokens::split(text.as_bytes()).windows(2) {
                if definitions.contains_key(&pair[0].text) && ["(", "{"].contains(&&*pair[1].text) {
                    *taken_by_us.entry(pair[0].text.clone()).or_default() |=
                        path.ends_with("graphics.h");
                }
            }
        }
        let taken_by_c = TAKEN_BY_C.split(' ').collect();
        Renamer { definitions, replaced, functions, taken_by_c, taken_by_us }
    }

    /// Whether a name of the program's own must get out of the way.
    fn clashes(&self, name: &str, definition: Definition, language: Language) -> bool {
        // A C++ function may be meant as one more of its name.
        let may_overload = definition == Definition::Function && language == Language::Cpp;
        if TAKEN_AND_MEMBERS.contains(&name) || self.taken_by_c.contains(name) {
            !may_overload
        } else if let Some(&is_in_graphics) = self.taken_by_us.get(name) {
            !(may_overload && is_in_graphics)
        } else {
            self.replaced.contains(name) && !may_overload
        }
    }

    fn prefix(&self, code: &Code, at: usize, language: Language) -> Option<&'static str> {
        let (name, before) = (code.text(at), code.before(at));
        let definition = self.definitions.get(name).copied();
        let is_member_name = TAKEN_AND_MEMBERS.contains(&name);
        if is_member_name && language == Language::Cpp && [".", "->", "::"].contains(&before) {
            return None;
        }
        match definition {
            // `struct time` is still that of dos.h when the program has a variable `time`.
            Some(Definition::Function | Definition::Other)
                if before == "struct" && name == "time" =>
            {
                None
            }
            Some(definition) if self.clashes(name, definition, language) => Some(OWN_PREFIX),
            Some(_) => None,
            None if is_member_name && (self.functions.contains(name) || is_algorithm(code, at)) => {
                None
            }
            None => self.replaced.contains(name).then_some(LIBRARY_PREFIX),
        }
    }

    pub fn rename(&self, tokens: &[Token], language: Language, edits: &mut Edits) {
        let code = Code::new(tokens);
        for at in (0..code.len()).filter(|&at| code.is_word(at)) {
            if let Some(prefix) = self.prefix(&code, at, language) {
                edits.replace(code.tokens[at], format!("{prefix}{}", code.text(at)));
                if code.before(at) == "::" && code.text(at.wrapping_sub(2)) == "std" {
                    edits.replace(code.tokens[at - 2], " ");
                    if code.text(at.wrapping_sub(3)) != "using" {
                        edits.replace(code.tokens[at - 1], "");
                    }
                }
            }
        }
    }
}
