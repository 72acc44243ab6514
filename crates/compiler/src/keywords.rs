//! Which words each language keeps for itself, and Turbo C's `asm` lines.

use crate::diagnostic::{Result, error};
use crate::token::{self, Class, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    pub is_cpp: bool,
    /// Whether today's keywords are known. To Turbo C, `bool` and `true` are plain names.
    pub is_modern: bool,
}

impl Language {
    pub const LIBRARY: Language = Language { is_cpp: true, is_modern: true };

    #[rustfmt::skip]
    fn has_keyword(self, word: &str) -> bool {
        match word {
            "auto" | "break" | "case" | "char" | "const" | "continue" | "default" | "do" | "double"
            | "else" | "enum" | "extern" | "float" | "for" | "goto" | "if" | "int" | "long"
            | "register" | "return" | "short" | "signed" | "sizeof" | "static" | "struct" | "switch"
            | "typedef" | "union" | "unsigned" | "void" | "volatile" | "while" | "_Bool" => true,
            "inline" => self.is_cpp || self.is_modern,
            "class" | "delete" | "friend" | "new" | "operator" | "private" | "protected" | "public"
            | "template" | "this" | "virtual" => self.is_cpp,
            "bool" | "true" | "false" | "nullptr" | "namespace" | "using" | "typename" | "explicit"
            | "mutable" | "constexpr" | "static_cast" | "const_cast" | "reinterpret_cast"
            | "dynamic_cast" | "try" | "throw" | "decltype" | "typeid" => self.is_cpp && self.is_modern,
            _ => false,
        }
    }

    /// Words that say how the 8086 or Windows reaches a thing, which is all one here.
    #[rustfmt::skip]
    fn ignores(self, word: &str) -> bool {
        match word {
            "far" | "near" | "huge" | "interrupt" | "cdecl" | "pascal" => !self.is_modern,
            "_far" | "_near" | "_huge" | "_interrupt" | "_cdecl" | "_Cdecl" | "_pascal" | "__cdecl"
            | "__far" | "__stdcall" | "_loadds" | "_saveregs" | "_fastcall" | "_seg" | "__inline"
            | "__restrict" | "__extension__" => true,
            "restrict" => self.is_modern && !self.is_cpp,
            "noexcept" => self.is_modern && self.is_cpp,
            _ => false,
        }
    }
}

/// Marks the keywords, drops the words that mean nothing here, and turns `asm` into C.
pub fn classify(tokens: Vec<Token>, language: Language) -> Result<Vec<Token>> {
    let mut output = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(mut token) = tokens.next() {
        if token.class != Class::Word {
            output.push(token);
        } else if matches!(&*token.text, "asm" | "_asm" | "__asm") {
            let is_block = tokens.next_if(|next| next.is("{")).is_some();
            let mut statements = String::new();
            while let Some(first) = tokens.next().filter(|first| !first.is("}")) {
                let mut line = vec![first];
                let goes_on = |next: &Token| {
                    !next.starts_line && !next.is(";") && !next.is("}") && !next.is("asm")
                };
                while let Some(next) = tokens.next_if(goes_on) {
                    line.push(next);
                }
                while tokens.next_if(|next| next.is(";")).is_some() {}
                statements += &assemble(&line)?;
                if !is_block {
                    break;
                }
            }
            let made = token::split(&format!("{{{statements}}}"), token.place.file);
            output.extend(made.into_iter().map(|made| Token { place: token.place, ..made }));
        } else if !language.ignores(&token.text) {
            let sign = match &*token.text {
                "and" => Some("&&"),
                "or" => Some("||"),
                "not" => Some("!"),
                "xor" => Some("^"),
                _ => None,
            };
            if let Some(sign) = sign.filter(|_| language.is_cpp && language.is_modern) {
                token = Token::new(Class::Sign, sign, token.place);
            } else if language.has_keyword(&token.text) {
                token.class = Class::Keyword;
            }
            output.push(token);
        }
    }
    Ok(output)
}

/// A register, a number or a variable, as C.
fn operand(tokens: &[Token]) -> Option<String> {
    const REGISTERS: &str = "AX BX CX DX SI DI BP ES DS AL AH BL BH CL CH DL DH";
    let token = match tokens {
        [token] => token,
        [open, token, close] if open.is("[") && close.is("]") && token.text.len() != 2 => token,
        _ => return None,
    };
    let capitals = token.text.to_ascii_uppercase();
    Some(match token.class {
        Class::Number if capitals.ends_with('H') => format!("0x{}", capitals.trim_end_matches('H')),
        Class::Word if REGISTERS.split(' ').any(|name| name == capitals) => format!("_{capitals}"),
        Class::Number | Class::Character | Class::Word => token.text.to_string(),
        _ => return None,
    })
}

/// One instruction as a statement of C, if it needs no flags and no addresses.
fn assemble(line: &[Token]) -> Result<String> {
    let operands = line[1..].split(|token| token.is(",")).filter(|tokens| !tokens.is_empty());
    let operands: Option<Vec<_>> = operands.map(operand).collect();
    let name = line[0].text.to_ascii_lowercase();
    let signs = [
        ("mov", ""),
        ("add", "+"),
        ("sub", "-"),
        ("and", "&"),
        ("or", "|"),
        ("xor", "^"),
        ("shl", "<<"),
        ("shr", ">>"),
    ];
    let sign = signs.iter().find(|(own, _)| *own == name);
    Ok(match (&*name, operands.as_deref(), sign) {
        ("sti", Some([]), _) => "enable();".into(),
        ("cli", Some([]), _) => "disable();".into(),
        ("nop" | "cld" | "pushf" | "popf" | "pusha" | "popa", Some([]), _) => String::new(),
        ("int", Some([number]), _) => format!("geninterrupt({number});"),
        ("inc", Some([a]), _) => format!("++{a};"),
        ("dec", Some([a]), _) => format!("--{a};"),
        ("push", Some([a]), _) => format!("__push({a});"),
        ("pop", Some([a]), _) => format!("{a} = __pop();"),
        ("in", Some([a, port]), _) => format!("{a} = inportb({port});"),
        ("out", Some([port, a]), _) if a == "_AX" => format!("outport({port}, _AX);"),
        ("out", Some([port, a]), _) => format!("outportb({port}, {a});"),
        (_, Some([a, b]), Some((_, sign))) => format!("{a} {sign}= {b};"),
        _ => {
            return error(
                line[0].place,
                text!(
                    "this inline assembly, `{name}`, cannot run here; only simple lines such as `mov`, `int` and `out` on registers and variables can",
                    "这条内联汇编 `{name}` 无法在这里运行；只支持对寄存器和变量使用 `mov`、`int`、`out` 等简单指令"
                ),
            );
        }
    })
}
