//! From a program's source to an executable, with the system's compiler.

mod cache;
mod compiler;
mod messages;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::dialect::{Dialect, Language};
use super::source::Program;
use crate::host::signal;
use cache::Library;
use compiler::Compiler;

/// Builds the program in `folder`, a temporary one.
///
/// WinBGIm's users compile even `.c` files as C++, and its header declares more than Borland's. So
/// a program that fails is tried as one of theirs. If that fails too, the first errors stand.
pub fn executable(program: &mut Program, folder: &Path) -> Result<PathBuf> {
    compile(program, folder).or_else(|first_errors| {
        while !signal::is_asked_to_stop() && program.take_as_newer() {
            if let Ok(executable) = compile(program, folder) {
                return Ok(executable);
            }
        }
        Err(first_errors)
    })
}

fn compile(program: &Program, folder: &Path) -> Result<PathBuf> {
    let units = program.write_copies(folder).context("cannot write to the temporary folder")?;
    let has_cpp = units.iter().any(|(_, language)| *language == Language::Cpp);
    let language = if has_cpp { Language::Cpp } else { Language::C };
    let compiler = Compiler::find(language)?;
    let library =
        Library::prepare(&compiler, has_cpp && program.dialect == Dialect::WinBgim, folder)?;
    let kind = library.compiler_kind()?;

    let command_for = |language| {
        let mut command = compiler.command();
        command.args(kind.compiling_flags(language, program.dialect));
        command.args(
            (language == Language::Cpp && program.predates_cpp17()).then_some("-std=gnu++14"),
        );
        command.args(program.uses_strings().then_some("-DFANGKUAI_STRINGS"));
        command
            .arg("-I")
            .arg(library.headers())
            .arg("-include")
            .arg(library.headers().join("fangkuai.h"));
        command
    };
    let run = |command: &mut Command| {
        let run =
            command.output().map_err(|error| compiler.broken(error.to_string().as_bytes()))?;
        if !run.status.success() {
            let errors = messages::explain(&String::from_utf8_lossy(&run.stderr), program);
            bail!("the program does not compile:\n{errors}");
        }
        Ok(())
    };

    // One run compiles and links. Only the C files of a C++ program need a run of their own.
    let mut last = command_for(language);
    let mut objects: Vec<_> = library.objects().collect();
    for (source, own_language) in units {
        if own_language == language {
            last.arg(source);
        } else {
            let object = source.with_extension("o");
            run(command_for(own_language).arg("-c").arg(source).arg("-o").arg(&object))?;
            objects.push(object);
        }
    }
    let executable = folder.join(format!("program{EXE_SUFFIX}"));
    run(last.arg("-xnone").args(objects).args(kind.linking_flags()).arg("-o").arg(&executable))?;
    Ok(executable)
}
