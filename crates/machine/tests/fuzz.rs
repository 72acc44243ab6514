//! Whatever text it is given, the compiler answers, and what it compiles runs without a panic.
//!
//! `PROPTEST_CASES=100000 cargo test -p fangkuai-machine --test fuzz` is the long run.

use std::sync::LazyLock;

use fangkuai_compiler::token;
use fangkuai_kit::Lang;
use fangkuai_machine::{Dialect, Machine, Options, Setup, SourceFile, compile};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// The tokens of each sample program, with its line ends among them.
static SAMPLES: LazyLock<Vec<(String, Vec<String>)>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/turboc/language");
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension != "out"));
    paths.sort();
    let piece = |token: &token::Token| {
        format!(
            "{}{}",
            if token.starts_line {
                "\n"
            } else if token.follows_space {
                " "
            } else {
                ""
            },
            token.text
        )
    };
    let pieces = |path: &std::path::Path| {
        token::split(&std::fs::read_to_string(path).unwrap(), 0).iter().map(piece).collect()
    };
    paths.iter().map(|path| (path.display().to_string(), pieces(path))).collect()
});

const WORDS: &str = "( ) [ ] { } ; , . -> :: * & = < > >> ? : ... ~ ! - ++ # ## \" ' /* \\ 0 -1 1.5 \
    2147483647 9223372036854775807 \"s\" 'c' é int char void long float unsigned const static extern \
    typedef struct union enum class virtual public friend template operator new delete this sizeof \
    return goto case switch for if else auto using namespace std string vector<int> asm main cout \
    \n#define \n#if \n#endif \n#include";

fn survives(name: &str, source: &str, dialect: Dialect) {
    let build =
        compile(&[SourceFile::new(name, source.as_bytes())], &Options { dialect: Some(dialect) });
    assert!(build.program.is_some() || !build.messages.is_empty());
    assert!(build.messages.iter().all(|message| !message.render(Lang::Zh).is_empty()));
    if let Some(program) = build.program {
        let mut machine = Machine::new(program, Setup::default());
        machine.run(20_000);
        machine.variables();
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1991),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_program_gets_an_answer(
        sample: Index,
        dialect in select(vec![Dialect::TurboC, Dialect::WinBgim]),
        edits in proptest::collection::vec((0..5, any::<Index>(), any::<Index>()), 1..4),
    ) {
        let (name, mut pieces) = sample.get(&SAMPLES).clone();
        let words: Vec<_> = WORDS.split(' ').collect();
        for (kind, at, other) in edits {
            let at = at.index(pieces.len());
            match kind {
                0 => pieces[at].clear(),
                1 => pieces[at] = other.get(&pieces).clone(),
                2 => pieces[at] = format!(" {} ", other.get(&words)),
                3 => pieces[at] += &format!(" {} ", other.get(&words)),
                _ => {
                    let other = other.index(pieces.len());
                    pieces.swap(at, other);
                }
            }
        }
        survives(&name, &pieces.concat(), dialect);
    }

    #[test]
    fn any_words_get_an_answer(
        words in proptest::collection::vec(select(WORDS.split(' ').chain(["a", "b", "a", "b"]).collect::<Vec<_>>()), 0..16),
        start in select(vec!["", "struct a {", "template <class a> ", "struct a { int b; }; int main() { a b;"]),
    ) {
        survives("a.cpp", &format!("{start} {}", words.join(" ")), Dialect::WinBgim);
    }
}

#[test]
fn endless_and_deep_programs_end_in_an_error() {
    let deep = |start: &str, open: &str, middle: &str, close: &str| {
        format!("{start}{}{middle}{};", open.repeat(5000), close.repeat(5000))
    };
    let doubling: String = (0..40).map(|n| format!("#define m{} m{n} m{n}\n", n + 1)).collect();
    let heirs: String = (0..40).map(|n| format!("struct a{0} : a{n} {{}}; struct b{0} : a{n} {{}}; struct c{0} : a{0}, b{0}, c{n} {{}};", n + 1)).collect();
    for source in [
        deep("int n = ", "(", "1", ")"),
        deep("int n = ", "-", "n", ""),
        deep("int n = ", "n + ", "n", ""),
        deep("int n = ", "n ? n : ", "n", ""),
        deep("int n[] = ", "{", "1", "}"),
        deep("int ", "*", "n", ""),
        deep("int ", "(", "n", ")"),
        deep("int main() ", "{", "", "}"),
        deep("int main() {", "if (1) ", "", ""),
        deep("", "struct a {", "", "};"),
        deep("#define f(x) x\n", "f(", "", ")"),
        deep("#if ", "(", "1", ")"),
        doubling + "m40",
        format!("struct a0 {{}}; struct c0 {{}}; {heirs}"),
        "#include \"a.cpp\"\n#include \"a.cpp\"".into(),
        "template <class T> struct a { a<a<T> > b; }; a<int> c;".into(),
        "template <class T> void f(T a) { f(&a); } int main() { f(1); }".into(),
        "int main() { int a, b, c; struct s { int f() { return c; } } d; d.f(); }".into(),
        "int f(int a = f()); int main() { f(); }".into(),
        "struct a { a(const a b, int c = 0); a(a &b, a c = b); }; int main() { a *b; a c(*b); }"
            .into(),
        "char a[1000000000][1000000000]; int main() {}".into(),
    ] {
        let build = compile(
            &[SourceFile::new("a.cpp", source.as_bytes())],
            &Options { dialect: Some(Dialect::Plain) },
        );
        assert!(build.program.is_none() && !build.messages.is_empty(), "{:.60}", source);
    }
}
