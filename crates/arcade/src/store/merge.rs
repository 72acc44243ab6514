//! Adding all of one store's data to another's. The result does not depend on the order of merges,
//! and a merge that was cut short is completed by doing it again.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use fangkuai_kit::{Keeps, Mode};

use super::archive::{self, ARCHIVE_LIMIT};
use super::census::{self, Census};
use super::data::Data;
use super::layout::{self, PLAYERS, SETTINGS, SHELVES};
use super::rounds::{self, Kept, Summary, Version};
use super::{history, players, report, saves, settings};
use crate::player::{Player, PlayerId, is_unnamed};
use crate::round::Replay;
use crate::shell::Gain;

/// What bringing data in has done.
#[derive(Default)]
pub struct Imported {
    /// For every player in the data, in the order of their names.
    pub gains: Vec<Gain>,
    /// How many word lists, boards and records were added.
    pub files: usize,
    /// The settings files that were here already with other contents, and have stayed as they were.
    pub kept: Vec<String>,
}

#[derive(Default)]
struct Counts {
    rounds: usize,
    unfinished: usize,
}

/// `playing` is who was playing in `from`.
pub fn merge(into: &mut Data, from: &mut Data, playing: Option<PlayerId>) -> Result<Imported> {
    let theirs = report::settled_census(from);
    let visitors = players::list(from, None);
    let playing = playing.unwrap_or_else(|| players::starting(from, None).id);
    report::settled_census(into);
    into.write_unwritten();
    into.files.failure = None;
    let known: BTreeSet<PlayerId> = players::list(into, None).into_iter().map(|p| p.id).collect();
    merge_rosters(into, from, &visitors, &playing)?;

    let mut counts: BTreeMap<PlayerId, Counts> = BTreeMap::new();
    for mode in into.catalog.stored_modes() {
        merge_rounds(into, from, mode, &visitors, &mut counts);
    }
    let kept = add_missing_files(into, from, &visitors)?;
    let files = add_libraries(into, from)?;

    let ours = Census::take(into);
    for visitor in &visitors {
        let player = into.roster.resolve(&visitor.id);
        for mode in into.catalog.stored_modes() {
            drop_old_saves_that_went_on(into, &ours, &player, mode);
            if mode.keeps == Keeps::Progress {
                let history = history::rebuild(from, &theirs, &visitor.id, mode, &[], None).history;
                history::rebuild(into, &ours, &player, mode, &[], history.base);
            }
        }
    }
    history::refresh_stale(into, &ours);
    if let Some(error) = into.files.failure.take() {
        return Err(error.context("not all was brought in"));
    }

    let visitors: BTreeSet<PlayerId> =
        visitors.iter().map(|v| into.roster.resolve(&v.id)).collect();
    let known: BTreeSet<PlayerId> = known.iter().map(|id| into.roster.resolve(id)).collect();
    let mut gains = Vec::new();
    for player in into.roster.everyone().into_iter().filter(|p| visitors.contains(&p.id)) {
        let Counts { rounds, unfinished } = counts.remove(&player.id).unwrap_or_default();
        gains.push(Gain { is_new: !known.contains(&player.id), player, rounds, unfinished });
    }
    Ok(Imported { gains, files, kept })
}

/// Everyone whose rounds may change is marked as stale first, in case the merge is cut short.
fn merge_rosters(
    into: &mut Data,
    from: &Data,
    visitors: &[Player],
    playing: &PlayerId,
) -> Result<()> {
    let own = players::starting(into, None);
    let is_unused = players::list(into, None).is_empty();
    let mut theirs = from.roster.clone();
    let wanted: BTreeSet<&PlayerId> = visitors.iter().map(|visitor| &visitor.id).collect();
    theirs.players.retain(|id, _| wanted.contains(&from.roster.resolve(id)));
    let is_written = into.change_roster(|roster, now| {
        let before = roster.clone();
        roster.merge(&theirs);
        roster.join_namesakes(now);
        let has_moves = roster.moved != before.moved;
        for id in roster.players.clone().keys() {
            let was = before.resolve(id);
            if has_moves || theirs.players.contains_key(id) || was != roster.resolve(id) {
                roster.local.stale.extend([roster.resolve(&was), roster.resolve(id)]);
            }
        }
    });
    if !is_written {
        match into.files.failure.take() {
            Some(error) => return Err(error.context("nothing was brought in")),
            None => bail!("nothing was brought in, since the list of players cannot be read"),
        }
    }
    // Where nobody has played yet, the player goes on as whoever they were in the data.
    let playing = into.roster.player(playing).filter(|_| is_unused && is_unnamed(&own.name));
    if let Some(playing) = playing {
        into.change_roster(|roster, now| roster.join(&own.id, &playing.id, now));
        settings::change_computer(into, |computer| computer.player = Some(playing.id));
    }
    Ok(())
}

fn merge_rounds(
    into: &mut Data,
    from: &mut Data,
    mode: &Mode,
    visitors: &[Player],
    counts: &mut BTreeMap<PlayerId, Counts>,
) {
    let mut arriving: Vec<(String, Option<&PlayerId>)> = Vec::new();
    let mut ours = rounds::shelved_files(into, mode);
    arriving.extend(rounds::shelved_files(from, mode).into_iter().map(|file| (file, None)));
    for Player { id, .. } in visitors {
        arriving.extend(saves::files(from, id, mode).into_iter().map(|file| (file, Some(id))));
        ours.extend(saves::files(into, id, mode));
    }
    let mut versions: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for file in ours {
        versions.entry(layout::round_id(&file).to_owned()).or_default().push(file);
    }
    for (file, saved_by) in arriving {
        let Some(round) = rounds::summary(from, &file) else { continue };
        let Some(owner) = saved_by.cloned().or_else(|| census::owner(&from.roster, &round)) else {
            continue;
        };
        let others = versions.entry(round.id().to_owned()).or_default();
        others.retain(|other| into.files.exists(other));
        others.dedup();
        let is_the_same = |other: &String| {
            let other = rounds::summary(into, other).filter(|_| layout::is_shelved(other));
            other.is_some_and(|other| other.key() == round.key() && other.stamp() == round.stamp())
        };
        if saved_by.is_none() && others.iter().any(is_the_same) {
            continue;
        }
        let Some(mut replay) = rounds::load(from, mode, &file) else { continue };
        // An old round has only a name, which may be someone else's here.
        replay.end.player_id.get_or_insert_with(|| owner.clone());
        let target = match saved_by {
            Some(id) => {
                let folder = layout::saves(&into.roster.folder(id), mode);
                format!("{folder}/{}", layout::file_name(&file))
            }
            None => file,
        };
        if rounds::keep(into, &replay, replay.to_string(), &target, others) == Kept::Now {
            let stored = Summary::of(&replay, &target);
            let owner = census::owner(&into.roster, &stored).unwrap_or(owner);
            let counts = counts.entry(owner).or_default();
            if saved_by.is_some() {
                counts.unfinished += 1;
            } else {
                counts.rounds += 1;
            }
            if !others.contains(&target) {
                others.push(target);
            }
        }
    }
}

/// Before rounds kept their ids, a save took a new one whenever it was resumed. So an old backup
/// may hold a save whose round has gone on under another id.
fn drop_old_saves_that_went_on(data: &mut Data, census: &Census, player: &PlayerId, mode: &Mode) {
    let saves = saves::files(data, player, mode);
    let mut old: Vec<(String, Replay)> = Vec::new();
    for file in &saves {
        if rounds::summary(data, file).is_some_and(|save| save.is_old()) {
            old.extend(rounds::load(data, mode, file).map(|replay| (file.clone(), replay)));
        }
    }
    let shelved = census.in_mode(player, mode).iter().map(|round| &round.file);
    for file in shelved.chain(&saves) {
        let is_later = |save: &String| layout::file_stamp(file) > layout::file_stamp(save);
        if !old.iter().any(|(save, _)| is_later(save)) || !data.files.exists(file) {
            continue;
        }
        let Some(later) = rounds::load(data, mode, file) else { continue };
        for (save, replay) in old.iter().filter(|(save, _)| is_later(save)) {
            if Version::new(&later, file).replaces(Version::new(replay, save)) {
                rounds::remove(data, save);
            }
        }
    }
}

/// Settings and choices are added where there are none. Returns the settings files that differ.
fn add_missing_files(into: &mut Data, from: &Data, visitors: &[Player]) -> Result<Vec<String>> {
    let mut if_missing = vec![(SETTINGS.to_owned(), SETTINGS.to_owned())];
    for visitor in visitors {
        let ours = into.roster.folder(&visitor.id);
        for theirs in from.roster.folders(&visitor.id) {
            let folder = format!("{PLAYERS}/{theirs}");
            for name in archive::walk(&from.files, &folder)? {
                let within = &name[folder.len()..];
                let is_derived = within.starts_with("/progress/") || within.ends_with(".journal");
                if !is_derived && (!within.starts_with("/saves/") || is_unread(from, &name)) {
                    if_missing.push((name.clone(), format!("{PLAYERS}/{ours}{within}")));
                }
            }
        }
    }
    for shelf in SHELVES {
        for name in archive::walk(&from.files, shelf)? {
            if is_unread(from, &name) {
                if_missing.push((name.clone(), name));
            }
        }
    }
    let mut kept = Vec::new();
    for (name, target) in if_missing {
        let Some(bytes) = from.files.read(&name, ARCHIVE_LIMIT)? else { continue };
        match into.files.read(&target, ARCHIVE_LIMIT)? {
            None => _ = into.files.write_now(&target, &bytes),
            Some(there) if there != bytes && target.ends_with(SETTINGS) => kept.push(target),
            Some(_) => {}
        }
    }
    Ok(kept)
}

/// Returns how many of the chooser's files were added.
fn add_libraries(into: &mut Data, from: &mut Data) -> Result<usize> {
    let mut added = 0;
    for library in archive::libraries(into.catalog) {
        for name in archive::walk(&from.files, library)? {
            let bytes = from.files.read(&name, ARCHIVE_LIMIT)?.unwrap_or_default();
            // The source is a copy in memory, and a large file should not be held twice.
            from.files.remove(&name);
            if add_beside(into, &name, &bytes)? {
                added += 1;
            }
        }
    }
    Ok(added)
}

/// Whether a round's file is damaged, or of a mode that only a later version knows. It is carried
/// along as it is.
fn is_unread(from: &Data, name: &str) -> bool {
    let mode = name.rsplit('/').nth(1).unwrap_or_default();
    let is_known = from.catalog.stored_modes().any(|known| known.id() == mode);
    !is_known || from.files.is_unreadable(name) || rounds::summary(from, name).is_none()
}

/// Adds a file under its name or, if another has that, as `name (2)`. Returns whether it was new.
fn add_beside(into: &mut Data, name: &str, bytes: &[u8]) -> Result<bool> {
    let dot = name.rfind('.').filter(|&dot| !name[dot..].contains('/'));
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    let numbered = (2..).map(|number| format!("{stem} ({number}){extension}"));
    for target in [name.to_owned()].into_iter().chain(numbered) {
        match into.files.read(&target, ARCHIVE_LIMIT)? {
            Some(there) if there == bytes => break,
            Some(_) => {}
            None => return Ok(into.files.write_now(&target, bytes)),
        }
    }
    Ok(false)
}
