//! The page's storage, clock, seeds and worker, as the arcade knows them.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result};
use fangkuai_arcade::{Clock, Moment, Outbox, Storage, Store, StoreHosts, Worker};
use fangkuai_kit::{Question, check_size};
use serde_json::Value;

use super::catalog::CATALOG;
use super::messages::ToPage;
use super::wire::{ask, tell};

/// A script's store keeps nothing, as on the desktop.
pub fn store(keeps: bool) -> Result<Store> {
    let clock = PageClock { tab: new_seed()? as u32 };
    let hosts = StoreHosts {
        storage: if keeps { Some(Box::new(PageStorage)) } else { None },
        clock: Box::new(clock),
        outbox: Box::new(PageOutbox),
        recorder: None,
        outside: None,
    };
    Ok(Store::new(CATALOG, hosts))
}

pub fn now() -> Moment {
    let (milliseconds, offset_seconds): (i64, i32) = ask(&ToPage::Now);
    Moment { microseconds: milliseconds * 1000, offset_seconds }
}

pub fn new_seed() -> Result<u64> {
    let bytes = tell(&ToPage::Random, &[]).and_then(|bytes| bytes.try_into().ok());
    Ok(u64::from_le_bytes(bytes.context("the browser gives no random numbers")?))
}

/// The page holds on to what the browser will not store, and gives the warning, so no write fails.
struct PageStorage;

impl Storage for PageStorage {
    fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>> {
        let bytes = tell(&ToPage::Read { name }, &[]);
        check_size(name, bytes.as_ref().map_or(0, Vec::len) as u64, limit)?;
        Ok(bytes)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        tell(&ToPage::Write { name }, bytes);
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<()> {
        let done = tell(&ToPage::Rename { from, name: to }, &[]);
        done.map(drop).with_context(|| format!("cannot rename {from}"))
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        tell(&ToPage::Remove { name }, &[]);
        Ok(())
    }

    fn list(&self, folder: &str) -> Result<Vec<String>> {
        Ok(ask(&ToPage::List { folder }))
    }
}

/// Exports are downloads, and warnings go to the console.
struct PageOutbox;

impl Outbox for PageOutbox {
    fn export(&mut self, file_name: &str, bytes: &[u8]) -> Result<String> {
        tell(&ToPage::Download { name: file_name }, bytes);
        Ok(file_name.to_owned())
    }

    fn warn(&self, text: &str) {
        tell(&ToPage::Warn { text }, &[]);
    }
}

struct PageClock {
    /// Drawn at random, since tabs have no numbers.
    tab: u32,
}

impl Clock for PageClock {
    fn now(&self) -> Moment {
        now()
    }

    fn process(&self) -> u32 {
        self.tab
    }
}

/// Its clones share the answer that the page has brought back.
#[derive(Clone, Default)]
pub struct WebWorker(Rc<RefCell<Option<Value>>>);

impl WebWorker {
    pub fn deliver(&self, answer: Value) {
        self.0.replace(Some(answer));
    }
}

impl Worker for WebWorker {
    fn ask(&mut self, question: Question) {
        self.0.take();
        tell(&ToPage::Think, &serde_json::to_vec(&question).expect("a question is JSON"));
    }

    fn cancel(&mut self) {
        self.0.take();
        tell(&ToPage::StopThinking, &[]);
    }

    fn answer(&mut self, _wait: bool) -> Option<Value> {
        self.0.take()
    }
}

/// A script waits for its answers, and a page cannot wait for a worker, so it thinks for itself.
#[derive(Default)]
pub struct ScriptWorker(Option<Question>);

impl Worker for ScriptWorker {
    fn ask(&mut self, question: Question) {
        self.0 = Some(question);
    }

    fn cancel(&mut self) {
        self.0 = None;
    }

    fn answer(&mut self, wait: bool) -> Option<Value> {
        self.0.take_if(|_| wait).map(|question| CATALOG.answer(&question, &|| false))
    }
}
