//! The fields of a form or a query, and a form's file.

use anyhow::Result;
use axum::body::{Body, Bytes};
use fangkuai_kit::GivenFile;

const MOST_FIELDS: usize = 10_000;

#[derive(Default)]
pub struct Form {
    fields: Vec<(String, String)>,
    pub file: Option<GivenFile>,
}

impl Form {
    pub fn parse(text: &[u8]) -> Form {
        Form {
            fields: form_urlencoded::parse(text).into_owned().take(MOST_FIELDS).collect(),
            file: None,
        }
    }

    pub async fn read(content_type: &str, body: Bytes) -> Result<Form> {
        let Ok(boundary) = multer::parse_boundary(content_type) else {
            return Ok(Form::parse(&body));
        };
        let mut parts = multer::Multipart::new(Body::from(body).into_data_stream(), boundary);
        let mut form = Form::default();
        while form.fields.len() < MOST_FIELDS
            && let Some(part) = parts.next_field().await?
        {
            let name = part.name().unwrap_or_default().to_owned();
            match part.file_name().map(|name| format!("{name:.100}")) {
                // A browser sends this when no file was chosen.
                Some(file_name) if file_name.is_empty() => {}
                Some(file_name) => {
                    form.file = Some(GivenFile::new(file_name, part.bytes().await?.into()))
                }
                None => form.fields.push((name, part.text().await?)),
            }
        }
        Ok(form)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    /// It is empty if there is no such field.
    pub fn text(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn number<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).trim().parse().ok()
    }

    /// The file that was chosen or else, as a file of this name, what was pasted into `list`.
    pub fn file_or_pasted(&self, name: &str) -> Option<GivenFile> {
        let pasted = Some(self.text("list")).filter(|text| !text.trim().is_empty());
        self.file.clone().or(pasted.map(|text| GivenFile::new(name, text.into())))
    }
}
