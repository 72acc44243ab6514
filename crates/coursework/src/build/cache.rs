//! The C library on disk, compiled once for each compiler and kept in the user's cache folder.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::compiler::{Compiler, Kind};
use crate::library;

const RUNTIME: &str = "runtime.o";
const STREAMS: &str = "streams.o";
const MACROS: &str = "macros.txt";

pub struct Library {
    folder: PathBuf,
    has_streams: bool,
}

impl Library {
    /// `has_streams` adds what today's `cin` and `cout` need. Where nothing can be kept, the
    /// library is made in `temporary`.
    pub fn prepare(compiler: &Compiler, has_streams: bool, temporary: &Path) -> Result<Library> {
        let files = library::files();
        let mut hasher = DefaultHasher::new();
        let installed = compiler.path.metadata().and_then(|file| file.modified()).ok();
        (&files, compiler, installed, has_streams).hash(&mut hasher);
        let name = format!("library-{:016x}", hasher.finish());

        let cache = etcetera::base_strategy::choose_native_strategy()
            .map(|system| system.cache_dir().join("fangkuai"))
            .ok();
        if let Some(cache) = cache {
            let kept = Library { folder: cache.join(name), has_streams };
            if kept.is_whole(&files) {
                return Ok(kept);
            }
            if let Ok(draft) =
                fs::create_dir_all(&cache).and_then(|()| tempfile::tempdir_in(&cache))
            {
                Library { folder: draft.path().to_owned(), has_streams }.make(compiler, &files)?;
                // Another running copy may have finished the same library in the meantime.
                if !kept.is_whole(&files) {
                    _ = fs::remove_dir_all(&kept.folder);
                    _ = fs::rename(draft.path(), &kept.folder);
                }
                if kept.is_whole(&files) {
                    return Ok(kept);
                }
            }
        }
        let library = Library { folder: temporary.join("library"), has_streams };
        library.make(compiler, &files)?;
        Ok(library)
    }

    /// A cleaner of caches may have taken any file.
    fn is_whole(&self, files: &[(String, String)]) -> bool {
        let texts = files.iter().map(|(path, _)| self.folder.join(path));
        (texts.chain(self.objects()).chain([self.folder.join(MACROS)]))
            .all(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    }

    fn make(&self, compiler: &Compiler, files: &[(String, String)]) -> Result<()> {
        for (path, text) in files {
            let path = self.folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))
                .and_then(|()| fs::write(&path, text))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let compile = |flags: &[&str], source: &str, output: &str| {
            let mut command = compiler.command();
            command
                .args(flags)
                .arg(self.folder.join(source))
                .arg("-o")
                .arg(self.folder.join(output));
            let run =
                command.output().map_err(|error| compiler.broken(error.to_string().as_bytes()))?;
            if run.status.success() { Ok(()) } else { Err(compiler.broken(&run.stderr)) }
        };
        compile(&["-xc", "-dM", "-E"], "include/fangkuai.h", MACROS)?;
        let flags = ["-xc", "-c", "-std=gnu99", "-O2", "-fwrapv", "-fno-strict-aliasing"];
        compile(&flags, "runtime/runtime.c", RUNTIME)?;
        if self.has_streams {
            compile(&["-xc++", "-c", "-std=gnu++11"], "runtime/streams.cpp", STREAMS)?;
        }
        Ok(())
    }

    pub fn compiler_kind(&self) -> Result<Kind> {
        Ok(Kind::from_macros(&String::from_utf8_lossy(&fs::read(self.folder.join(MACROS))?)))
    }

    pub fn headers(&self) -> PathBuf {
        self.folder.join("include")
    }

    pub fn objects(&self) -> impl Iterator<Item = PathBuf> {
        let names = [RUNTIME].into_iter().chain(self.has_streams.then_some(STREAMS));
        names.map(|name| self.folder.join(name))
    }
}
