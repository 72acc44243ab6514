//! The command line's jobs besides serving. All but `restore` work while the server runs.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::Encoding;
use fangkuai_arcade::shell::{PlayerReport, spreadsheet_csv};
use fangkuai_class::Card;
use fangkuai_kit::{Catalog, GivenFile};
use fangkuai_online::PORT;
use rusqlite::Connection;

use crate::app::{PUPILS_ADDRESS, TEACHERS_ADDRESS};
use crate::database;
use crate::school::classes::{self, Class, plain_name};
use crate::school::teachers::{self, Purpose};
use crate::school::{School, backup, progress, pupils, roster};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a class, list the classes, or report on one
    #[command(subcommand)]
    Class(ClassCommand),
    /// List the teachers, or make a link for one
    #[command(subcommand)]
    Teacher(TeacherCommand),
    /// Copy the database, even while the server runs
    Backup {
        /// A file or a folder [default: backups in the data folder]
        file: Option<PathBuf>,
    },
    /// Put a backup in the database's place, while the server is stopped
    Restore { file: PathBuf },
}

#[derive(clap::Subcommand)]
pub enum ClassCommand {
    /// Make a class or add to one, and print each pupil's name and link as CSV
    Add {
        #[command(flatten)]
        class: ClassName,
        /// The names: one a line, a CSV table or a spreadsheet. - is standard input
        #[arg(long, value_name = "FILE")]
        roster: PathBuf,
        /// The roster's encoding if it is not UTF-8, such as gbk or windows-1252
        #[arg(long, value_name = "NAME", value_parser = encoding)]
        encoding: Option<&'static Encoding>,
    },
    /// Print the fields of `fangkuai report` for each pupil
    Report {
        #[command(flatten)]
        class: ClassName,
        /// Print one JSON array
        #[arg(long)]
        json: bool,
        /// Print a table for a spreadsheet, which is the default
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// List the classes, each with its size and its teachers
    List,
}

#[derive(clap::Args)]
pub struct ClassName {
    /// The class's name
    name: String,
    /// Whose class it is [default for a new class: the first teacher]
    #[arg(long, value_name = "NAME")]
    teacher: Option<String>,
}

#[derive(clap::Subcommand)]
pub enum TeacherCommand {
    /// List the teachers
    List,
    /// Print a link that makes a new teacher, once
    Invite,
    /// Print a link by which a teacher sets a new password, once
    Reset { name: String },
    /// Print a link that signs one device in without a password, within five minutes
    Link { name: String },
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).context("expected an encoding such as gbk")
}

fn address(db: &Connection, setting: &str) -> Result<String> {
    Ok(database::setting(db, setting)?.unwrap_or(format!("http://127.0.0.1:{PORT}")))
}

fn teacher_named(db: &Connection, name: &str) -> Result<i64> {
    let found = teachers::named(db, name)?;
    Ok(found
        .with_context(|| format!("there is no teacher named {name:?}; see `teacher list`"))?
        .0
        .id)
}

impl ClassName {
    fn teacher(&self, db: &Connection) -> Result<Option<i64>> {
        self.teacher.as_ref().map(|name| teacher_named(db, name)).transpose()
    }

    fn find(&self, db: &Connection) -> Result<Option<Class>> {
        let mut found = classes::named(db, &plain_name(&self.name)?, self.teacher(db)?)?;
        ensure!(found.len() < 2, "several teachers have a class {:?}; use --teacher", self.name);
        Ok(found.pop())
    }
}

fn read_roster(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<String>> {
    let read = || -> std::io::Result<Vec<u8>> {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(std::io::stdin())
        } else {
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(roster::LARGEST_FILE + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {}", path.display()))?;
    roster::names(&GivenFile { name: path.display().to_string(), bytes, encoding })
}

/// The pupils come in the roster's order, and any others of the class after them.
fn add_class(db: &Connection, class: &ClassName, names: &[String]) -> Result<Vec<u8>> {
    let id = match class.find(db)? {
        Some(class) => class.id,
        None => {
            let first = teachers::all(db)?.first().map(|teacher| teacher.id);
            classes::add(db, &plain_name(&class.name)?, class.teacher(db)?.or(first))?
        }
    };
    pupils::add(db, id, names)?;
    let mut pupils = pupils::of(db, id)?;
    pupils.sort_by_cached_key(|pupil| {
        names.iter().position(|name| *name == pupil.name).unwrap_or(usize::MAX)
    });
    let server = address(db, PUPILS_ADDRESS)?;
    let rows = pupils
        .iter()
        .map(|pupil| vec![pupil.name.clone().into(), Card::link(&server, &pupil.card).into()]);
    // This is read by programs, which would take a byte-order mark for part of the first name.
    Ok(spreadsheet_csv(&["name", "link"], rows)?.split_off("\u{feff}".len()))
}

fn run_class(command: ClassCommand, open: impl Fn(bool) -> Result<School>) -> Result<Vec<u8>> {
    match command {
        ClassCommand::Add { class, roster, encoding } => {
            let names = read_roster(&roster, encoding)?;
            open(true)?.write(|db| add_class(db, &class, &names))
        }
        ClassCommand::Report { class, json, .. } => {
            let school = open(false)?;
            let Some(found) = school.read(|db| class.find(db))? else {
                bail!("there is no class named {:?}; see `class list`", class.name)
            };
            let report = progress::report(&school, found.id)?;
            if json {
                return Ok(PlayerReport::to_json(&report, school.catalog).into());
            }
            PlayerReport::to_csv(&report, school.catalog)
        }
        ClassCommand::List => open(false)?.read(|db| {
            let mut text = String::new();
            for Class { id, name, .. } in classes::of(db, None)? {
                let teachers =
                    Vec::from_iter(teachers::of_class(db, id)?.into_iter().map(|t| t.name));
                text +=
                    &format!("{name}\t{}\t{}\n", pupils::of(db, id)?.len(), teachers.join(", "));
            }
            Ok(text.into())
        }),
    }
}

fn run_teacher(command: TeacherCommand, db: &Connection) -> Result<String> {
    let (purpose, setting) = match command {
        TeacherCommand::List => {
            return Ok(teachers::all(db)?.into_iter().map(|teacher| teacher.name + "\n").collect());
        }
        TeacherCommand::Invite => (Purpose::Invite { class: None }, TEACHERS_ADDRESS),
        TeacherCommand::Reset { name } => {
            (Purpose::Reset { teacher: teacher_named(db, &name)? }, TEACHERS_ADDRESS)
        }
        TeacherCommand::Link { name } => {
            (Purpose::Device { teacher: teacher_named(db, &name)? }, PUPILS_ADDRESS)
        }
    };
    Ok(format!("{}{}\n", address(db, setting)?, teachers::make_link(db, purpose)?))
}

/// Returns what is to be printed.
pub fn run(command: Command, catalog: Catalog, data: &Path) -> Result<Vec<u8>> {
    let open = |may_be_new: bool| {
        let is_there = may_be_new || data.join(database::FILE).exists();
        ensure!(
            is_there,
            "{} has no database; name the server's folder with --data",
            data.display()
        );
        School::open(catalog, data)
    };
    let text = match command {
        Command::Class(command) => return run_class(command, open),
        Command::Teacher(command) => open(false)?.write(|db| run_teacher(command, db))?,
        Command::Backup { file } => {
            format!("{}\n", backup::make(&open(false)?, file.as_deref())?.display())
        }
        Command::Restore { file } => match backup::restore(data, &file)? {
            Some(aside) => {
                format!("Restored. The database that was there is in {}\n", aside.display())
            }
            None => "Restored.\n".to_owned(),
        },
    };
    Ok(text.into())
}
