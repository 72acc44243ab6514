//! What the copy of a source looks like.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn copy(name: &str, source: &str) -> String {
    let mut project = Project::default();
    project.files.push(fangkuai_machine::SourceFile::new(name, source.as_bytes()));
    project.paths.push(name.into());
    String::from_utf8_lossy(&Program::new(&project).copies()[0]).into_owned()
}

#[test]
fn comments_and_strings_are_not_renamed() {
    let source = "f(){/*rand*/a(\"rand\\\"rand\");//rand\n}";
    assert_eq!(copy("a.cpp", source), format!("#line 1 \"a.cpp\"\n{source}\n"));
}

#[test]
fn a_files_name_has_no_escapes_by_number() {
    assert_eq!(copy("作业\\\"a\".cpp", ""), "#line 1 \"作业\\\\\\\"a\\\".cpp\"\n\n");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1990),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_source_keeps_its_number_of_lines(
        pieces in proptest::collection::vec(proptest::sample::select(vec![
            "for(int i=0;", "i", ";", "(", ")", "{", "}", "[", "\"", "'", "\\", "\n", "\r\n", "/*", "*/",
            "//", "#include", "#define ", "<a", "void main", "return", "far ", "std::rand", "é", "do ",
            "if", "else ", "int ", "enum ", "0xB800", ",", "*", "=", "R\"(",
        ]), 0..60),
    ) {
        let source = pieces.concat();
        let lines = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count();
        prop_assert_eq!(lines(copy("no-such-folder/a.cpp", &source).as_bytes()), lines(source.as_bytes()) + 2);
    }
}

#[test]
fn a_void_function_that_c_calls_early_is_declared_first() {
    let source =
        "void c(); main() { a(); b(1); c(); } void a() {} static void b(float x) {} void c() {}";
    assert!(copy("a.c", source).starts_with("void a(); static void b(float x); \n#line 1"));
}
