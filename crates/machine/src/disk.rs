//! Open files. Each is held whole in memory, and given to the host when it is closed or saved.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use fangkuai_pc::{FileError, Files};

pub const LARGEST_FILE: usize = 64 << 20;
/// The most bytes that a program may add to files, and the most files that it may make.
pub const MOST_WRITTEN: usize = 256 << 20;
pub const MOST_MADE: usize = 1000;
const MOST_OPEN: usize = 250;
/// 0 to 4 are DOS's own. 5 is the keyboard for `cin`, which buffers apart from `stdin`.
pub const FIRST_FREE: usize = 6;

/// The bits of a mode, as the library passes them.
pub const READ: i64 = 1;
pub const WRITE: i64 = 2;
pub const CREATE: i64 = 4;
pub const TRUNCATE: i64 = 8;
pub const APPEND: i64 = 16;
pub const TEXT: i64 = 32;

#[derive(Default)]
pub struct Content {
    /// Both are empty for a file that is only in memory.
    path: String,
    key: String,
    pub bytes: Vec<u8>,
    is_changed: bool,
}

#[derive(Default)]
pub struct Handle {
    /// `None` for the keyboard and the screen.
    pub content: Option<Rc<RefCell<Content>>>,
    pub mode: i64,
    pub position: usize,
    /// What was typed or put back, and is read first.
    pub pending: VecDeque<u8>,
    pub is_at_end: bool,
    pub has_failed: bool,
}

pub struct Disk {
    pub handles: Vec<Option<Handle>>,
    written: usize,
    made: usize,
    /// The files that could not be saved, or that a limit cut short.
    pub failures: Vec<String>,
}

impl Default for Disk {
    fn default() -> Disk {
        let console = |_| Some(Handle { mode: READ | WRITE, ..Handle::default() });
        Disk {
            handles: (0..FIRST_FREE).map(console).collect(),
            written: 0,
            made: 0,
            failures: Vec::new(),
        }
    }
}

impl Disk {
    fn contents(&self) -> impl Iterator<Item = &Rc<RefCell<Content>>> {
        self.handles.iter().flatten().filter_map(|handle| handle.content.as_ref())
    }

    pub fn add(&mut self, handle: Handle) -> Result<usize, FileError> {
        let number = (FIRST_FREE..MOST_OPEN)
            .find(|&number| self.handles.get(number).is_none_or(Option::is_none));
        let number = number.ok_or(FileError::Denied)?;
        self.handles.resize_with(self.handles.len().max(number + 1), || None);
        self.handles[number] = Some(handle);
        Ok(number)
    }

    pub fn count_new_file(&mut self, path: &str) -> Result<(), FileError> {
        self.made += 1;
        if self.made > MOST_MADE {
            self.failures.push(path.to_owned());
            return Err(FileError::Denied);
        }
        Ok(())
    }

    pub fn open(
        &mut self,
        files: &mut dyn Files,
        path: &str,
        mode: i64,
    ) -> Result<usize, FileError> {
        let key = files.locate(path, mode & WRITE == 0);
        let shared = self.contents().find(|content| content.borrow().key == key).cloned();
        let content = match shared {
            Some(content) => content,
            None => {
                let bytes = match files.read(path) {
                    Err(FileError::Missing) if mode & CREATE != 0 => {
                        self.count_new_file(path)?;
                        files.write(path, &[]).map(|()| Vec::new())?
                    }
                    bytes => bytes?,
                };
                Rc::new(RefCell::new(Content {
                    path: path.to_owned(),
                    key,
                    bytes,
                    is_changed: false,
                }))
            }
        };
        if mode & TRUNCATE != 0 {
            let mut content = content.borrow_mut();
            self.written = self.written.saturating_sub(std::mem::take(&mut content.bytes).len());
            content.is_changed = true;
        }
        self.add(Handle { content: Some(content), mode, ..Handle::default() })
    }

    /// Gives the host each file that has changed.
    pub fn save(&mut self, files: &mut dyn Files) {
        for handle in self.handles.iter().flatten() {
            let Some(mut content) = handle.content.as_ref().map(|content| content.borrow_mut())
            else {
                continue;
            };
            if std::mem::take(&mut content.is_changed)
                && !content.path.is_empty()
                && files.write(&content.path, &content.bytes).is_err()
            {
                self.failures.push(content.path.clone());
            }
        }
    }

    /// Parts a file that is removed or renamed from the handles that are still open on it.
    pub fn forget(&mut self, files: &mut dyn Files, path: &str) {
        self.save(files);
        let key = files.locate(path, false);
        for content in self.contents().filter(|content| content.borrow().key == key) {
            let mut content = content.borrow_mut();
            (content.path, content.key) = Default::default();
        }
    }

    /// Returns false if the file is not open for writing, or a limit is reached.
    pub fn write(&mut self, number: usize, bytes: &[u8]) -> bool {
        let Some(Some(handle)) = self.handles.get_mut(number) else { return false };
        let Some(mut content) = handle
            .content
            .as_ref()
            .filter(|_| handle.mode & WRITE != 0)
            .map(|content| content.borrow_mut())
        else {
            handle.has_failed = true;
            return false;
        };
        let lines = bytes.split(|&byte| byte == b'\n');
        let bytes = if handle.mode & TEXT != 0 {
            lines.collect::<Vec<_>>().join(&b"\r\n"[..])
        } else {
            bytes.to_vec()
        };
        let start = if handle.mode & APPEND != 0 { content.bytes.len() } else { handle.position };
        let (end, old) = (start + bytes.len(), content.bytes.len());
        if end > LARGEST_FILE || self.written + end.saturating_sub(old) > MOST_WRITTEN {
            if !std::mem::replace(&mut handle.has_failed, true) {
                self.failures.push(content.path.clone());
            }
            return false;
        }
        self.written += end.saturating_sub(old);
        content.bytes.resize(old.max(end), 0);
        content.bytes[start..end].copy_from_slice(&bytes);
        content.is_changed = true;
        // A stream in memory is read from its start, wherever it is written.
        if !content.path.is_empty() || handle.mode & APPEND == 0 {
            handle.position = end;
        }
        true
    }
}

impl Handle {
    /// The next byte of a file. A text file has no `\r`, and ends at Ctrl-Z.
    pub fn read(&mut self) -> Option<u8> {
        if let Some(byte) = self.pending.pop_front() {
            return Some(byte);
        }
        let content = self.content.as_ref()?.borrow();
        self.has_failed |= self.mode & READ == 0;
        loop {
            let byte = content
                .bytes
                .get(self.position)
                .filter(|&&byte| self.mode & READ != 0 && (byte != 0x1A || self.mode & TEXT == 0));
            self.is_at_end = byte.is_none();
            let byte = *byte?;
            self.position += 1;
            if byte != b'\r' || self.mode & TEXT == 0 {
                return Some(byte);
            }
        }
    }
}
