//! Who is signed in to this data folder.

use anyhow::{Context, Result};
use fangkuai_class::protocol::Membership;
use serde::{Deserialize, Serialize};

use crate::hosts::Storage;
use crate::player::{Player, PlayerId};
use crate::store::data::Data;
use crate::store::layout::{self, MIB};
use crate::store::roster::Roster;
use crate::store::versioned;

const FILE: &str = "class/card.json";
const FIELD: &str = "card";
/// Her folder within `players`. It is not named for her, since a rename would leave that.
pub const OWN_FOLDER: &str = "@pupil";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SignIn {
    /// It stays after she has signed out, so that the next child need only type a code. It is
    /// empty if nobody has ever signed in.
    pub server: String,
    pub member: Option<Membership>,
}

pub fn folder_of(member: &Membership) -> String {
    format!("class/@{}", layout::escape(&member.player))
}

pub fn read(data: &mut Data) -> SignIn {
    data.files.parse(FILE, MIB, |text| versioned::read(text, FIELD)).unwrap_or_default()
}

pub fn write(data: &mut Data, sign_in: &SignIn) -> Result<()> {
    write_or_fail(data, FILE, &versioned::write(FIELD, sign_in))
}

/// For a file without which the next step would lose something.
pub fn write_or_fail(data: &mut Data, name: &str, text: &str) -> Result<()> {
    data.files.storage.write(name, text.as_bytes()).context("nothing was changed")
}

/// Goes over to the files of whoever is signed in, or to the computer's own.
pub fn enter(data: &mut Data) -> SignIn {
    let sign_in = read(data);
    let folder = sign_in.member.as_ref().map(folder_of);
    if folder != data.files.storage.folder {
        data.files.write_unwritten();
        data.files.enter(folder);
        (data.roster, data.is_roster_unsaved) = (Roster::default(), false);
    }
    data.pupil = None;
    if let Some(member) = &sign_in.member {
        // A script without a data folder keeps her rounds in memory, until they are sent.
        data.keeps_rounds = true;
        name(data, member);
    }
    sign_in
}

/// Enters her in her folder's roster, under the name that the server has for her.
pub fn name(data: &mut Data, member: &Membership) {
    let id = PlayerId(member.player.clone());
    let pupil = Player { id: id.clone(), name: member.name.clone(), is_removed: false };
    data.read_roster();
    if data.roster.players.get(&id).is_none_or(|person| person.name.value != pupil.name) {
        data.change_roster(|roster, now| {
            roster.local.folders.insert(id.clone(), OWN_FOLDER.to_owned());
            roster.players.entry(id).or_default().name.set(pupil.name.clone(), now);
        });
    }
    data.pupil = Some(pupil);
}
