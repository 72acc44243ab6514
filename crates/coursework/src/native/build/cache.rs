//! The C library on disk, compiled once for each compiler and kept in the user's cache folder.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::compiler::{Compiler, Kind};
use crate::native::library;

const RUNTIME: &str = "runtime.o";
const STREAMS: &str = "streams.o";
const MACROS: &str = "macros.txt";

pub struct Library {
    folder: PathBuf,
    has_streams: bool,
}

impl Library {
    /// `has_streams` adds what today's `cin` and `cout` need. If the cache is unusable, the
    /// library is made in `temporary`.
    pub fn prepare(compiler: &Compiler, has_streams: bool, temporary: &Path) -> Result<Library> {
        let files = library::files();
        let mut hasher = DefaultHasher::new();
        let installed = compiler.path.metadata().and_then(|file| file.modified()).ok();
        (&files, compiler, installed, has_streams).hash(&mut hasher);
        let name = format!("library-{:016x}", hasher.finish());

        if let Ok(system) = etcetera::base_strategy::choose_native_strategy() {
            let cache = system.cache_dir().join("fangkuai");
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

    /// Whether every file of the library is there. A program that cleans caches may remove any.
    fn is_whole(&self, files: &[(String, String)]) -> bool {
        let mut paths = self.objects();
        paths.push(self.folder.join(MACROS));
        paths.extend(files.iter().map(|(path, _)| self.folder.join(path)));
        paths.iter().all(|path| path.metadata().is_ok_and(|file| file.len() > 0))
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

    pub fn objects(&self) -> Vec<PathBuf> {
        let mut objects = vec![self.folder.join(RUNTIME)];
        if self.has_streams {
            objects.push(self.folder.join(STREAMS));
        }
        objects
    }
}
