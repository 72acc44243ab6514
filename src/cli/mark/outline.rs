//! What a source file defines, uses and includes, as far as that shows without compiling it.
//!
//! It only has to tell which files make up a program, and must do so for files with errors too.

use std::collections::BTreeSet;

#[derive(Default)]
pub struct Outline {
    /// The names of the included files, in lower case and without their folders.
    pub includes: Vec<String>,
    /// Functions that other files can call. A member function is listed as `Class::name`.
    pub functions: BTreeSet<String>,
    /// The global variables that it defines, and those that it declares `extern`.
    pub variables: BTreeSet<String>,
    pub externs: BTreeSet<String>,
    /// Every name in it.
    pub names: BTreeSet<String>,
    /// Whether `main` is followed by a bracket anywhere, so that a lost brace does not hide it.
    pub has_main: bool,
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        let mut outline = Outline::default();
        let mut code = Vec::new();
        for line in without_comments(text).lines() {
            let tokens = tokens(line);
            outline.names.extend(tokens.iter().filter(|t| is_name(t)).map(|&t| t.to_owned()));
            if tokens.starts_with(&["#", "include"]) {
                let included = line.split(['"', '<', '>']).nth(1).unwrap_or_default();
                let name = included.rsplit(['/', '\\']).next().unwrap_or_default();
                outline.includes.push(name.trim().to_lowercase());
            } else if tokens.first() != Some(&"#") {
                code.extend(tokens.into_iter().map(str::to_owned));
            }
        }
        outline.add_definitions(&code);
        // A helper may call `main` to start again, but no call stands after a type or before `{`.
        outline.has_main = outline.functions.contains("main")
            || code.windows(3).enumerate().any(|(at, three)| {
                let after = code[at..].iter().take(32).skip_while(|&token| token != ")").nth(1);
                three[1] == "main" && three[2] == "(" && after.is_some_and(|next| next != ";")
            })
            || outline.functions.contains("WinMain");
        outline
    }

    /// Goes through the statements that stand outside all braces.
    fn add_definitions(&mut self, code: &[String]) {
        let (mut depth, mut statement) = (0_usize, Vec::new());
        for token in code.iter().map(String::as_str) {
            match token {
                "{" | ";" if depth == 0 => {
                    self.add_statement(&statement, token == "{");
                    statement.clear();
                    depth += usize::from(token == "{");
                }
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ if depth == 0 => statement.push(token),
                _ => {}
            }
        }
    }

    fn add_statement(&mut self, tokens: &[&str], has_body: bool) {
        if tokens.contains(&"static") || tokens.contains(&"typedef") {
            return;
        }
        let head = tokens.split(|&token| token == "=").next().unwrap_or_default();
        let bracket = tokens.iter().position(|&token| token == "(");
        match bracket {
            Some(at) if at > 0 && (at < head.len() || head.contains(&"operator")) => {
                // An old-style definition declares its parameters after the brackets.
                let is_old_style = tokens.last().is_some_and(|last| is_name(last));
                if has_body || is_old_style {
                    let class = tokens[..at].windows(3).find(|three| three[1..] == [":", ":"]);
                    let class = class.map(|three| format!("{}::", three[0])).unwrap_or_default();
                    self.functions.insert(class + tokens[at - 1]);
                }
            }
            _ => {
                let ends_a_name = |at: usize| {
                    tokens.get(at + 1).map_or(!has_body, |next| ["=", ",", "["].contains(next))
                };
                let names = (0..tokens.len()).filter(|&at| is_name(tokens[at]) && ends_a_name(at));
                let is_extern = tokens.contains(&"extern");
                let set = if is_extern { &mut self.externs } else { &mut self.variables };
                set.extend(names.map(|at| tokens[at].to_owned()));
            }
        }
    }
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
}

/// Words, and single marks.
fn tokens(line: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let (token, after) = rest.split_at(word.unwrap_or(rest.len()).max(first.len_utf8()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

/// The text without comments, and without strings and characters but for those of `#` lines.
fn without_comments(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\\\n", "");
    let mut code = String::new();
    let mut chars = text.chars().peekable();
    let mut is_directive = false;
    while let Some(c) = chars.next() {
        match (c, chars.peek()) {
            ('/', Some('/')) => while chars.next_if(|&next| next != '\n').is_some() {},
            ('/', Some('*')) => {
                chars.next();
                while chars.next().is_some_and(|c| c != '*' || chars.next_if_eq(&'/').is_none()) {}
                code.push(' ');
            }
            ('"' | '\'', _) if !is_directive => {
                while let Some(inner) = chars.next_if(|&next| next != '\n') {
                    if inner == c {
                        break;
                    } else if inner == '\\' {
                        chars.next();
                    }
                }
            }
            _ => {
                is_directive = c == '#' || is_directive && c != '\n';
                code.push(c);
            }
        }
    }
    code
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn main_is_found_only_where_it_is_defined() {
        for (text, has_main) in [
            ("main(){}", true),
            ("#include <a.h>\rvoid\rmain /* start */ (void)\r{}", true),
            ("main(n, v) int n; char **v; {}", true),
            ("void f() { if (1) { }\nvoid main() {}", true),
            ("void main()\nint x; }", true),
            ("// int main() {}\n/* main() {} */ char *s = \"\\\" main() {\";", false),
            ("int main(void); void again() { main(); } void main_menu() {}", false),
        ] {
            assert_eq!(Outline::of(text).has_main, has_main, "{text}");
        }
    }

    #[test]
    fn definitions_are_told_from_declarations() {
        let outline = Outline::of(
            "#include \"..\\Inc\\Board.H\"\nextern int far_off;\nint score = f(1), cells[2] = {1};\n\
             void declared(int);\nstatic void own() {}\nvoid Board::draw() { int local; }\n\
             old(a) int a; {}",
        );
        assert_eq!(outline.includes, ["board.h"]);
        assert_eq!(Vec::from_iter(outline.functions), ["Board::draw", "old"]);
        assert_eq!(Vec::from_iter(outline.variables), ["cells", "score"]);
        assert_eq!(Vec::from_iter(outline.externs), ["far_off"]);
    }

    proptest! {
        #[test]
        fn a_comment_changes_nothing(text in r#"(main|include|[(){};:=#"'\\ \na中]){0,30}"#) {
            let (plain, after) = (Outline::of(&text), Outline::of(&format!("/* main(){{ */{text}")));
            prop_assert_eq!((plain.has_main, plain.functions), (after.has_main, after.functions));
        }
    }
}
