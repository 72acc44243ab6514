//! The system's compiler: finding it, and the flags that make it behave like the old ones.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};

use crate::native::process::STACK_BYTES;
use crate::native::source::Language;

const HOW_TO_GET_ONE: &str = if cfg!(windows) {
    "Install MinGW-w64, such as with `winget install BrechtSanders.WinLibs.POSIX.UCRT`, and open a \
     new terminal"
} else if cfg!(target_os = "macos") {
    "Install one with `xcode-select --install`"
} else {
    "Install gcc and g++: `sudo apt install g++` on Debian and Ubuntu, `sudo dnf install gcc-c++` \
     on Fedora"
};

#[derive(Hash)]
pub struct Compiler {
    pub path: PathBuf,
    arguments: Vec<String>,
}

/// The file that a command's name means.
fn locate(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let is_bare = Path::new(name).components().count() == 1;
    let paths: Vec<_> = if is_bare {
        env::split_paths(&folders).map(|folder| folder.join(name)).collect()
    } else {
        vec![name.into()]
    };
    let with_suffix =
        |path: PathBuf| [format!("{}{}", path.display(), env::consts::EXE_SUFFIX).into(), path];
    paths
        .into_iter()
        .flat_map(with_suffix)
        .find(|path: &PathBuf| path.is_file())
        .and_then(|path| std::path::absolute(path).ok())
}

impl Compiler {
    /// The compiler that `CC` or `CXX` names, or else one on the path. gcc is preferred, since it
    /// accepts the most old code.
    pub fn find(language: Language) -> Result<Compiler> {
        let (title, variable, names) = match language {
            Language::C => ("C", "CC", ["gcc", "cc", "clang"]),
            Language::Cpp => ("C++", "CXX", ["g++", "c++", "clang++"]),
        };
        let Some(chosen) = env::var(variable).ok().filter(|chosen| !chosen.trim().is_empty())
        else {
            let Some(path) = names.into_iter().find_map(locate) else {
                bail!("no {title} compiler was found. {HOW_TO_GET_ONE}");
            };
            return Ok(Compiler { path, arguments: Vec::new() });
        };
        if let Some(path) = locate(&chosen) {
            return Ok(Compiler { path, arguments: Vec::new() });
        }
        // The variable may hold arguments too, as in `ccache gcc`.
        let mut words = chosen.split_whitespace();
        let Some(path) = words.next().and_then(locate) else {
            bail!("{variable} names the compiler `{chosen}`, which is not there. {HOW_TO_GET_ONE}");
        };
        Ok(Compiler { path, arguments: words.map(str::to_owned).collect() })
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        // Its messages are read, so they must be in English.
        command.args(&self.arguments).env("LC_ALL", "C").stdin(Stdio::null()).args(["-w", "-pipe"]);
        command
    }

    /// The error for a compiler that cannot compile anything, with the start of its messages.
    pub fn broken(&self, messages: &[u8]) -> anyhow::Error {
        let messages = String::from_utf8_lossy(messages);
        let start: Vec<_> = messages.lines().take(10).collect();
        anyhow::anyhow!(
            "the compiler {} does not work. {HOW_TO_GET_ONE}. It said:\n{}",
            self.path.display(),
            start.join("\n")
        )
    }
}

/// What a compiler is and compiles for, from the macros that it defines.
pub struct Kind {
    is_clang: bool,
    gcc_version: u32,
    clang_version: u32,
    is_windows: bool,
    is_apple: bool,
}

impl Kind {
    pub fn from_macros(macros: &str) -> Kind {
        let value = |name: &str| {
            macros.lines().find_map(|line| {
                line.strip_prefix("#define ")?.strip_prefix(name)?.strip_prefix(' ')
            })
        };
        Kind {
            is_clang: value("__clang__").is_some(),
            gcc_version: value("__GNUC__")
                .and_then(|version| version.trim().parse().ok())
                .unwrap_or(0),
            clang_version: value("__clang_major__")
                .and_then(|version| version.trim().parse().ok())
                .unwrap_or(0),
            is_windows: value("_WIN32").is_some(),
            is_apple: value("__APPLE__").is_some(),
        }
    }

    /// Nothing is optimised or guarded: old programs lean on what the standards leave undefined.
    pub fn compiling_flags(&self, language: Language) -> Vec<&'static str> {
        let is_cpp = language == Language::Cpp;
        let is_gcc = |from: u32| !self.is_clang && self.gcc_version >= from;
        let flags = [
            (
                true,
                "-O0 -fwrapv -fsigned-char -fno-stack-protector -U_FORTIFY_SOURCE -Ulinux -Uunix",
            ),
            (!is_cpp, "-xc -std=gnu99 -fcommon"),
            (is_cpp && (self.is_clang || is_gcc(7)), "-xc++ -std=gnu++17"),
            (is_cpp && !self.is_clang && !is_gcc(7), "-xc++ -std=gnu++11"),
            (is_gcc(if is_cpp { 0 } else { 14 }), "-fpermissive"),
            (is_gcc(0), "-ftrack-macro-expansion=0"),
            (is_gcc(12) || self.clang_version >= 16, "-ftrivial-auto-var-init=zero"),
            (is_gcc(13), "-fno-unreachable-traps"),
            // MinGW's users write to string literals, which only clang can be told to allow.
            (self.is_clang, "-fwritable-strings"),
            (self.is_clang, "-Wno-everything -fno-strict-return"),
        ];
        let mut chosen = Vec::new();
        for (applies, words) in flags {
            if applies {
                chosen.extend(words.split(' '));
            }
        }
        chosen
    }

    pub fn linking_flags(&self) -> Vec<String> {
        if self.is_windows {
            vec!["-static".into(), format!("-Wl,--stack,{STACK_BYTES}")]
        } else if self.is_apple {
            vec![format!("-Wl,-stack_size,{STACK_BYTES:#x}")]
        } else {
            vec!["-lm".into()]
        }
    }
}
