//! Which words each language keeps for itself.

use crate::assembly;
use crate::token::{Class, Token};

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
pub fn classify(tokens: Vec<Token>, language: Language) -> Vec<Token> {
    let mut output = Vec::with_capacity(tokens.len());
    let mut tokens = tokens.into_iter().peekable();
    while let Some(mut token) = tokens.next() {
        if token.class != Class::Word {
            output.push(token);
        } else if matches!(&*token.text, "asm" | "_asm" | "__asm") {
            output.extend(assembly::as_c(token.place, &mut tokens));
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
    output
}
