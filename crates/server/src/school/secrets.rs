//! Random keys, cards' codes, and what is stored in the place of a key or a password.

use anyhow::{Result, anyhow};
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use blake2::{Blake2s256, Digest};
use fangkuai_class::CARD_LENGTH;
use fangkuai_online::CODE_LETTERS;
use rand::TryRng;

use super::fault::fault;

pub const SHORTEST_PASSWORD: usize = 8;

pub fn random_number() -> u64 {
    rand::rngs::SysRng.try_next_u64().expect("the system has random numbers")
}

/// 128 random bits.
pub fn new_key() -> String {
    format!("{:016x}{:016x}", random_number(), random_number())
}

pub fn new_card() -> String {
    new_code(CARD_LENGTH)
}

/// A card's or a room's code.
pub fn new_code(length: usize) -> String {
    let letter =
        |_| char::from(CODE_LETTERS[(random_number() % CODE_LETTERS.len() as u64) as usize]);
    (0..length).map(letter).collect()
}

/// A key is too long to be guessed, so a quick hash will do.
pub fn hash_key(key: &str) -> Vec<u8> {
    Blake2s256::digest(key).to_vec()
}

pub fn hash_password(password: &str) -> Result<String> {
    if password.chars().count() < SHORTEST_PASSWORD {
        let least = SHORTEST_PASSWORD;
        return Err(fault(
            "A password has at least {} characters.",
            "密码至少要有 {} 个字符。",
            &[&least],
        ));
    }
    let hash = Argon2::default().hash_password_with_salt(password.as_bytes(), new_key().as_bytes());
    Ok(hash.map_err(|error| anyhow!("cannot hash the password: {error}"))?.to_string())
}

/// It takes as long without a hash, so that the time does not tell which names are teachers'.
pub fn is_password(password: &str, hash: Option<&str>) -> bool {
    let Some(hash) = hash else {
        let _ = hash_password(&new_key());
        return false;
    };
    Argon2::default().verify_password(password.as_bytes(), hash).is_ok()
}
