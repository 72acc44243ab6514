//! From a program's source to an executable, with the system's compiler.

mod cache;
mod compiler;
mod messages;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use cache::Library;
use compiler::Compiler;
use fangkuai_system::signal;

use crate::native::source::Language;
use crate::native::source::Program;

/// Builds the program in `folder`, a temporary one.
///
/// WinBGIm's users compile even `.c` files as C++, so a C program that fails is tried as that. If
/// that fails too, the first errors stand.
pub fn executable(program: &mut Program, folder: &Path) -> Result<PathBuf> {
    compile(program, folder).or_else(|first_errors| {
        if signal::is_asked_to_stop() || !program.switch_to_cpp() {
            return Err(first_errors);
        }
        compile(program, folder).map_err(|_| first_errors)
    })
}

fn compile(program: &mut Program, folder: &Path) -> Result<PathBuf> {
    let executable = PathBuf::from(format!("program{EXE_SUFFIX}"));
    while let Some(messages) = run_compiler(program, folder, &executable)? {
        if !program.forget_skipped_definitions(&messages) {
            bail!("the program does not compile:\n{}", messages::explain(&messages, program));
        }
    }
    Ok(folder.join(executable))
}

/// Returns the compiler's messages if it refuses the program.
fn run_compiler(program: &Program, folder: &Path, executable: &Path) -> Result<Option<String>> {
    let units = program.write_copies(folder).context("cannot write to the temporary folder")?;
    let has_cpp = units.iter().any(|(_, language)| *language == Language::Cpp);
    let language = if has_cpp { Language::Cpp } else { Language::C };
    let compiler = Compiler::find(language)?;
    let library = Library::prepare(&compiler, has_cpp, folder)?;
    let kind = library.compiler_kind()?;

    let command_for = |language| {
        let mut command = compiler.command();
        // MinGW's linker fails on a path that its code page lacks, so it gets only plain names.
        command.current_dir(folder).args(kind.compiling_flags(language));
        if language == Language::Cpp && program.predates_cpp17() {
            command.arg("-std=gnu++14");
        }
        if program.uses_strings() {
            command.arg("-DFANGKUAI_STRINGS");
        }
        command
            .arg("-I")
            .arg(library.headers())
            .arg("-include")
            .arg(library.headers().join("fangkuai.h"));
        command
    };
    let refusal = |command: &mut Command| -> Result<_> {
        let run =
            command.output().map_err(|error| compiler.broken(error.to_string().as_bytes()))?;
        if run.status.success() {
            return Ok(None);
        }
        Ok(Some(String::from_utf8_lossy(&run.stderr).into_owned()))
    };

    // One run compiles and links. Only the C files of a C++ program need a run of their own.
    let mut last = command_for(language);
    // On macOS, constructors run in the order of the files, so the runtime's must come first.
    for object in library.objects() {
        let name = object.file_name().unwrap_or_default();
        std::fs::copy(&object, folder.join(name))
            .context("cannot write to the temporary folder")?;
        last.arg("-xnone").arg(name);
    }
    last.arg(if has_cpp { "-xc++" } else { "-xc" });
    let mut objects = Vec::new();
    for (source, own_language) in units {
        if own_language == language {
            last.arg(source);
        } else {
            let object = source.with_extension("o");
            let mut command = command_for(own_language);
            if let Some(messages) = refusal(command.arg("-c").arg(source).arg("-o").arg(&object))? {
                return Ok(Some(messages));
            }
            objects.push(object);
        }
    }
    refusal(last.arg("-xnone").args(objects).args(kind.linking_flags()).arg("-o").arg(executable))
}
