//! Word books in XML: the names of the elements that hold text are the columns.

use anyhow::{Context, Result, ensure};
use fangkuai_kit::has_extension;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::entry::without_markup;
use super::grid::{Grid, Records};

pub fn is_xml(name: &str, text: &str) -> bool {
    has_extension(name, &["xml", "html", "htm"])
        || text.trim_start().starts_with('<') && text.trim_end().ends_with('>')
}

/// A record ends where one of its names comes again.
pub fn grid(text: &str) -> Result<Grid> {
    let mut reader = Reader::from_str(text);
    let mut records = Records::default();
    let mut fields: Vec<(String, String)> = Vec::new();
    let mut opened_at = None;
    loop {
        let before = reader.buffer_position() as usize;
        let line = || format!("line {}: the XML is damaged", text[..before].lines().count());
        match reader.read_event().with_context(line)? {
            Event::Start(tag) => {
                ensure!(tag.name().0 != b"html", "a web page cannot be read. Copy its words");
                opened_at = Some(reader.buffer_position() as usize);
            }
            Event::End(tag) => {
                let Some(start) = opened_at.take() else { continue };
                let name = String::from_utf8_lossy(tag.name().0).into_owned();
                if fields.iter().any(|(known, _)| *known == name) {
                    records.add(fields.drain(..));
                }
                let content = text[start..before].replace("<![CDATA[", "").replace("]]>", "");
                fields.push((name, without_markup(&content)));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    records.add(fields);
    Ok(records.into_grid())
}
