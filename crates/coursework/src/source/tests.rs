//! What the copy of a source looks like, and which dialect it is taken for.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn program(source: &[u8]) -> Result<Program> {
    let mut reader = Reader::default();
    reader.files.push(SourceFile::new(Path::new("no-such-folder/a.cpp"), source.into()));
    reader.follow_includes(&library::files())?;
    Program::new(reader.files, vec![(0, Language::Cpp)], library::files())
}

/// The copy, without its `#line`.
fn copy(source: &str) -> String {
    let copy = String::from_utf8(program(source.as_bytes()).unwrap().copies().remove(0)).unwrap();
    copy.split_once('\n').unwrap().1.trim_end().to_owned()
}

#[track_caller]
fn assert_body_becomes(body: &str, expected: &str) {
    assert_eq!(copy(&format!("f(){{{body}}}")), format!("f(){{{expected}}}"));
}

#[test]
fn a_for_variable_that_is_used_later_moves_out_of_its_loop() {
    assert_body_becomes("for(int i=0;;)a();i=1;", "int i; for( i=0;;)a();i=1;");
    assert_body_becomes("for(char *p=s,c;;){}*p=0;", "char *p; char c; for( p=s,c;;){}*p=0;");
    assert_body_becomes(
        "a();if(b)c();else for(int i=0;;);i++;",
        "a();int i; if(b)c();else for( i=0;;);i++;",
    );
    assert_body_becomes(
        "for(int i=0;;)for(int j=0;;);j++;",
        "int j; for(int i=0;;)for( j=0;;);j++;",
    );
    assert_body_becomes("for(int i=0;;);{int i;}i++;", "int i; for( i=0;;);{int i;}i++;");
}

#[test]
fn a_for_variable_that_todays_rules_serve_stays() {
    for body in [
        "for(int i=0;;)a(i);for(int i=0;;){a(i);}",
        "for(int i=0;;);int k,i=2;a(i);",
        "int k,i=5;for(int i=0;;);a(i);",
        "{for(int i=0;;);}a(i);",
        "for(int i=0;;);a.i=1;",
    ] {
        assert_body_becomes(body, body);
    }
}

#[test]
fn far_goes_from_types_and_stays_as_a_variable() {
    assert_body_becomes("char far *p;void interrupt (*q)();", "char  *p;void  (*q)();");
    assert_body_becomes("int far=1,near;a=far*2+(near*b);", "int far=1,near;a=far*2+(near*b);");
}

#[test]
fn comments_and_strings_are_not_renamed() {
    assert_body_becomes(
        "/*rand*/a(\"rand\\\"rand\");//rand\n",
        "/*rand*/a(\"rand\\\"rand\");//rand\n",
    );
}

#[test]
fn a_program_is_turbo_cs_unless_that_could_not_compile_it() {
    let dialect = |source: &str| program(source.as_bytes()).unwrap().dialect;
    for old in [
        "#include<CONIO.H>\nint main(){getch();}",
        "enum bool{false,true};bool a=true;",
        "int mousex(){}",
    ] {
        assert_eq!(dialect(old), Dialect::TurboC, "{old}");
    }
    for new in
        ["#include<iostream>\n", "int main(){initwindow(1,1);}", "int main(){getch();}", "bool a;"]
    {
        assert_eq!(dialect(new), Dialect::WinBgim, "{new}");
    }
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
        let program = program(source.as_bytes()).unwrap();
        prop_assert!(program.video_memory_uses().len() <= 1);
        prop_assert_eq!(lines(&program.copies()[0]), lines(source.as_bytes()) + 2);
    }
}
