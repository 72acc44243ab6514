//! The modules of one crate, and which of them import which.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::names::Names;
use crate::support::{files_in, root};

/// What each module names, by the module's path, such as `crate::shell::menu`.
pub struct Modules(BTreeMap<String, Names>);

impl Modules {
    /// Reads every module below a folder, except those called `tests` and the programs in `bin`.
    pub fn read(folder: &str) -> Modules {
        let folder = root(folder);
        let has_library = folder.join("lib.rs").exists();
        let mut modules = BTreeMap::new();
        for file in files_in(&folder) {
            let relative = file.strip_prefix(&folder).unwrap().to_str().unwrap();
            let Some(stem) = relative.strip_suffix(".rs") else { continue };
            let mut parts: Vec<&str> = stem.split(['/', '\\']).collect();
            let is_other_program = parts[0] == "bin" || (stem == "main" && has_library);
            if is_other_program || parts.contains(&"tests") {
                continue;
            }
            if matches!(parts[..], ["lib"] | ["main"] | [.., "mod"]) {
                parts.pop();
            }
            parts.insert(0, "crate");
            modules.insert(parts.join("::"), Names::of(&fs::read_to_string(&file).unwrap()));
        }
        assert!(modules.contains_key("crate"), "{} has no root module", folder.display());
        Modules(modules)
    }

    /// Takes each module's path and source.
    pub fn parse(sources: &[(&str, &str)]) -> Modules {
        Modules(
            sources.iter().map(|(path, source)| (path.to_string(), Names::of(source))).collect(),
        )
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Names)> {
        self.0.iter()
    }

    /// For each module, the other modules whose items it names.
    pub fn imports(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut imports = BTreeMap::new();
        for (module, names) in self.iter() {
            let targets = names.paths.iter().filter_map(|path| self.definer(module, path));
            imports.insert(module.clone(), targets.collect());
        }
        imports
    }

    /// The module that defines the item which `from` calls `path`, following any `pub use`.
    /// There is none if the item belongs to `from` itself or to another crate.
    fn definer(&self, from: &str, path: &[String]) -> Option<String> {
        let mut module = from.to_owned();
        for segment in path {
            let child = format!("{module}::{segment}");
            match segment.as_str() {
                "crate" => module = "crate".to_owned(),
                "self" => {}
                "super" => module.truncate(module.rfind("::")?),
                _ if self.0.contains_key(&child) => module = child,
                _ => {
                    let reexports = &self.0.get(&module)?.reexports;
                    let origin = reexports.iter().find(|origin| origin.last() == Some(segment));
                    // `pub use name::name` would otherwise be followed for ever.
                    if let Some(origin) = origin
                        && origin[0] != *segment
                    {
                        module = self.definer(&module, origin)?;
                    }
                    break;
                }
            }
        }
        if module == from { None } else { Some(module) }
    }
}
