//! The wrapper of the store's small JSON files: `{"version": N, FIELD: …}`.

use anyhow::{Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// A file's fields. It is an error if its version is later than `latest`.
pub fn fields(text: &str, kind: &str, latest: u64) -> Result<Map<String, Value>> {
    let fields: Map<String, Value> = serde_json::from_str(text)?;
    let version = fields.get("version").and_then(Value::as_u64).unwrap_or(0);
    ensure!(version <= latest, "{kind} format {version} is from a later version");
    Ok(fields)
}

/// What a file of version 1 holds in this field, or the default if the text is empty.
pub fn read<T: Default + DeserializeOwned>(text: &str, field: &str) -> Result<T> {
    if text.is_empty() {
        return Ok(T::default());
    }
    let contents = fields(text, field, 1)?.remove(field).unwrap_or_default();
    ensure!(!contents.is_null(), "it has no `{field}`");
    Ok(serde_json::from_value(contents)?)
}

pub fn write(field: &str, contents: &impl Serialize) -> String {
    format!("{{\"version\":1,{}:{}}}\n", json!(field), json!(contents))
}
