//! What pupils who have signed out had not yet sent. No screen shows it. It goes to the server
//! that was last signed in to, since a server's address may change.

use anyhow::Result;
use fangkuai_class::parts::LONGEST_MESSAGE;
use fangkuai_class::protocol::Parcel;
use serde::{Deserialize, Serialize};

use super::card;
use crate::store::data::Data;
use crate::store::versioned;

const FOLDER: &str = "class/unsent";
const FIELD: &str = "unsent";

#[derive(Serialize, Deserialize)]
pub struct Unsent {
    /// If her card has been replaced, the parcel goes when she signs in here with the new one.
    pub player: String,
    pub parcel: Parcel,
}

pub fn add(data: &mut Data, unsent: &Unsent) -> Result<()> {
    let name = format!("{FOLDER}/{}.json", data.ids.next());
    card::write_or_fail(data, &name, &versioned::write(FIELD, unsent))
}

/// Each with its file's name, the oldest first.
pub fn all(data: &mut Data) -> Vec<(String, Unsent)> {
    let mut all = Vec::new();
    for name in data.files.list(FOLDER).into_iter().filter(|name| name.ends_with(".json")) {
        let name = format!("{FOLDER}/{name}");
        let read = |text: &str| versioned::read::<Option<Unsent>>(text, FIELD);
        if let Some(Some(unsent)) = data.files.parse(&name, 2 * LONGEST_MESSAGE as u64, read) {
            all.push((name, unsent));
        }
    }
    all
}
