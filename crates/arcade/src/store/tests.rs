//! Three stores play, change their players and exchange files, with kills and full disks between.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, ensure};
use fangkuai_catalog::CATALOG;
use fangkuai_kit::{Mode, Prefs, Random};
use serde_json::Value;

use super::*;
use crate::hosts::{Clock, Moment, Outbox, Storage};
use crate::player::{Player, PlayerChange};
use crate::round::{Phase, Plan, Round};
use crate::shell::Overrides;

/// Files that outlast a store. After so many more changes, every further one fails.
#[derive(Clone, Default)]
struct Disk(Arc<Mutex<(MemoryStorage, Option<usize>)>>);

impl Disk {
    fn fail_after(&self, changes: Option<usize>) {
        self.0.lock().unwrap().1 = changes;
    }

    fn change(&self, change: impl FnOnce(&mut MemoryStorage) -> Result<()>) -> Result<()> {
        let (files, left) = &mut *self.0.lock().unwrap();
        ensure!(*left != Some(0), "the disk is full");
        *left = left.map(|left| left - 1);
        change(files)
    }
}

impl Storage for Disk {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        self.0.lock().unwrap().0.read(name, limit)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        self.change(|files| files.write(name, bytes))
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        self.change(|files| files.rename(from, to))
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        self.change(|files| files.remove(name))
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        self.0.lock().unwrap().0.list(folder)
    }
}

/// Each reading is a millisecond later, on a clock that may be behind the others.
struct Ticking {
    behind: i64,
}

impl Clock for Ticking {
    fn now(&self) -> Moment {
        static NOW: AtomicI64 = AtomicI64::new(1_800_000_000_000_000);
        Moment {
            microseconds: NOW.fetch_add(1000, Ordering::Relaxed) - self.behind,
            offset_seconds: 0,
        }
    }

    fn process(&self) -> u32 {
        (self.behind / 1_000_000_000) as u32
    }
}

struct OnlyFullDisks;

impl Outbox for OnlyFullDisks {
    fn export(&mut self, file_name: &str, _: &[u8]) -> Result<String> {
        Ok(file_name.to_owned())
    }

    fn warn(&self, warning: &str) {
        assert!(warning.starts_with("the disk is full"), "{warning}");
    }
}

fn open(disk: &Disk, behind: i64) -> Store {
    let hosts = StoreHosts {
        storage: Some(Box::new(disk.clone())),
        clock: Box::new(Ticking { behind }),
        outbox: Box::new(OnlyFullDisks),
        recorder: None,
        outside: None,
    };
    Store::new(CATALOG, hosts)
}

fn lessons() -> &'static Mode {
    CATALOG.mode("typing", "trainer").unwrap()
}

fn sit_down(store: &mut Store, name: Option<&str>) -> Player {
    let overrides = Overrides { player: name.map(str::to_owned), ..Overrides::default() };
    let Ok(Reply::Settings { settings, .. }) =
        Request::LoadSettings(overrides).perform(store).reply
    else {
        panic!("there are always settings");
    };
    settings.player
}

/// Plays a new lesson or an unfinished one, to its end or a little. Returns its seed if it ended.
fn play(store: &mut Store, player: &Player, seed: u64, to_the_end: bool) -> Option<u64> {
    let mode = lessons();
    let (mut round, resumed): (Round, _) = match store.open(mode, &player.id, true).save {
        Some(Save { file, round, .. }) => {
            let resumed = (file, round.ticks());
            (round, Some(resumed))
        }
        None => {
            let mut plan = Plan::new(CATALOG, mode, None).unwrap();
            plan.prepare(&Prefs::default(), &Default::default(), 0).unwrap();
            (plan.open(seed).unwrap(), None)
        }
    };
    let until = if to_the_end { u32::MAX } else { round.ticks() + 20 };
    while !round.is_over() && round.ticks() < until {
        round.demonstrate();
    }
    let mut end = round.end(Phase::Playing, &player.name);
    end.player_id = Some(player.id.clone());
    let (start, actions) = (Some(round.start().clone()), round.actions().to_vec());
    let update = RoundUpdate { start, resumed, actions, end };
    if round.is_over() {
        Request::Finish { update, mode, number: 0 }.perform(store);
        Some(round.start().seed)
    } else {
        Request::Leave(Some(update)).perform(store);
        None
    }
}

/// By each player's id: their name, whether they are removed, their rounds' seeds, their unfinished
/// rounds' ids and their progress.
type Contents = BTreeMap<String, (String, bool, Vec<u64>, BTreeSet<String>, Value)>;

fn contents(store: &mut Store) -> Contents {
    let mut contents = Contents::new();
    for player in store.players() {
        let mut seeds = Vec::new();
        for round in store.rounds_of(&player.id) {
            seeds.push(rounds::load(&mut store.data, round.mode, &round.file).unwrap().start.seed);
        }
        seeds.sort_unstable();
        let mut unfinished = BTreeSet::new();
        for file in saves::files(&mut store.data, &player.id, lessons()) {
            if saves::load(&mut store.data, lessons(), &file).is_some() {
                unfinished.insert(layout::round_id(&file).to_owned());
            }
        }
        let opened = store.open(lessons(), &player.id, false);
        let progress = opened.progress.into_iter().find(|(id, _)| *id == lessons().id()).unwrap().1;
        let name = store.data.roster.players[&player.id].name.value.clone();
        contents.insert(player.id.0, (name, player.is_removed, seeds, unfinished, progress));
    }
    contents
}

const NAMES: [&str; 5] = ["Ann", "ann", "Ben", "小明", "Dee"];

/// One step of one store. Returns the seed of a round that it has ended.
fn step(random: &mut Random, store: &mut Store, files: &mut Vec<Vec<u8>>) -> Option<u64> {
    let name = *random.pick(&NAMES).unwrap();
    let players = store.players();
    let mut anyone = || random.pick(&players).map(|player| player.id.clone());
    let (one, other) = (anyone(), anyone());
    let change = match random.below(12) {
        0..=4 => {
            let player = sit_down(store, Some(name).filter(|_| random.below(4) > 0));
            return play(store, &player, random.next_u64(), random.below(3) > 0);
        }
        5 => {
            files.push(store.archive().unwrap());
            return None;
        }
        6 | 7 => {
            // It fails if the disk is full.
            let _ = store.import(random.pick(files)?.clone());
            return None;
        }
        8 => PlayerChange::Rename(one?, name.to_owned()),
        9 => PlayerChange::Merge { from: one?, into: other? },
        10 => PlayerChange::SetRemoved(one?, random.below(2) == 0),
        _ => {
            let round = store.rounds_of(one.as_ref()?).pop()?.id;
            PlayerChange::MoveRound { round, from: one?, to: other? }
        }
    };
    // It is refused if the name is taken.
    let _ = store.change_players(change);
    None
}

#[test]
fn three_stores_agree_after_an_exchange_and_no_finished_round_is_lost_or_doubled() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let disks = [Disk::default(), Disk::default(), Disk::default()];
        let start = |index: usize| open(&disks[index], index as i64 * 3_600_000_000);
        let mut stores = [start(0), start(1), start(2)];
        let mut files = Vec::new();
        let mut finished = BTreeSet::new();
        for _ in 0..40 {
            let index = random.below(3);
            let is_disturbed = random.below(3) == 0;
            if is_disturbed {
                disks[index].fail_after(Some(random.below(8)));
            }
            let ended = step(&mut random, &mut stores[index], &mut files);
            disks[index].fail_after(None);
            if is_disturbed && random.below(2) == 0 {
                // A kill. A round that was just ending may be lost, but not half kept.
                stores[index] = start(index);
            } else {
                Request::Close.perform(&mut stores[index]);
                finished.extend(ended);
            }
        }
        for _ in 0..3 {
            for from in 0..3 {
                let file = stores[from].archive().unwrap();
                for into in (0..3).filter(|&into| into != from) {
                    stores[into].import(file.clone()).unwrap();
                }
            }
        }
        let [first, second, third] = [0, 1, 2].map(|index| contents(&mut start(index)));
        assert_eq!(first, second, "seed {seed}");
        assert_eq!(first, third, "seed {seed}");

        let kept: Vec<u64> = first.values().flat_map(|player| player.2.clone()).collect();
        let once: BTreeSet<u64> = kept.iter().copied().collect();
        assert_eq!(kept.len(), once.len(), "seed {seed}");
        assert!(once.is_superset(&finished), "seed {seed}");
        let mut store = start(0);
        for row in store.report(None) {
            let id = store.data.roster.named(&row.name).unwrap().id;
            assert_eq!(row.cells[0], first[&id.0].2.len(), "seed {seed}: lessons of {}", row.name);
        }
    }
}

#[test]
fn a_late_write_after_a_full_disk_takes_nothing_from_another_copy() {
    let disk = Disk::default();
    let (mut first, mut second) = (open(&disk, 0), open(&disk, 1_000_000_000));
    let ann = sit_down(&mut first, Some("Ann"));
    disk.fail_after(Some(0));
    play(&mut first, &ann, 1, true);
    disk.fail_after(None);
    sit_down(&mut second, Some("Ann"));
    for seed in 2..5 {
        play(&mut second, &ann, seed, true);
    }
    Request::Close.perform(&mut first);
    assert_eq!(open(&disk, 0).report(None)[0].cells[0], 4);
}

fn old_folder() -> Disk {
    let mut files = MemoryStorage::default();
    let round = include_str!("../../../../tests/data/compat/replay-2/typing-trainer-rules2.replay");
    let progress = include_str!("../../../../tests/data/compat/progress-2/typing-trainer.json");
    files
        .write("replays/typing-trainer/20260101T000000000000Z-1.replay", round.as_bytes())
        .unwrap();
    files.write("players/@player/progress/typing-trainer.json", progress.as_bytes()).unwrap();
    files.write("players/@zoë/progress/typing-trainer.json", progress.as_bytes()).unwrap();
    Disk(Arc::new(Mutex::new((files, None))))
}

#[test]
fn an_old_folder_opens_whole_after_a_kill_at_any_point_of_its_migration() {
    let whole = contents(&mut open(&old_folder(), 0));
    assert!(whole.len() >= 2 && whole.values().filter(|player| !player.4.is_null()).count() >= 2);
    for changes in 0..12 {
        let disk = old_folder();
        disk.fail_after(Some(changes));
        assert_eq!(contents(&mut open(&disk, 0)), whole, "on a full disk, after {changes}");
        disk.fail_after(None);
        assert_eq!(contents(&mut open(&disk, 0)), whole, "after {changes}");
    }
}
