//! Long messages in short parts. The server can then take little from a stranger, and a whole
//! round from a pupil, on the same kind of socket.

/// In bytes, with the mark.
pub const LONGEST_PART: usize = 64 << 10;
/// In bytes. The longest holds a round with the most actions and the largest word list.
pub const LONGEST_MESSAGE: usize = 32 << 20;
/// Every part but the last begins with this, and the last with a space unless it is the only one.
const MORE: char = '+';

pub fn split(mut message: &str) -> Vec<String> {
    let mut parts = Vec::new();
    while message.len() >= LONGEST_PART {
        let end = (0..LONGEST_PART).rfind(|&at| message.is_char_boundary(at)).unwrap_or(0);
        parts.push(format!("{MORE}{}", &message[..end]));
        message = &message[end..];
    }
    parts.push(if parts.is_empty() { message.to_owned() } else { format!(" {message}") });
    parts
}

#[derive(Default)]
pub struct Joiner(String);

impl Joiner {
    /// Returns the message, if this is its last part.
    pub fn add(&mut self, part: &str) -> Option<String> {
        if let Some(text) = part.strip_prefix(MORE) {
            self.0.push_str(text);
            return None;
        }
        Some(std::mem::take(&mut self.0) + part.strip_prefix(' ').unwrap_or(part))
    }

    /// How many bytes wait for their last part.
    pub fn waiting(&self) -> usize {
        self.0.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 32, ..Default::default() })]

        #[test]
        fn any_message_comes_through_whole(piece in "[+ a方]{1,5}", times in 0..70_000_usize) {
            let message = format!("{{{}", piece.repeat(times));
            let (parts, mut joiner) = (split(&message), Joiner::default());
            prop_assert!(parts.iter().all(|part| part.len() <= LONGEST_PART));
            let joined = Vec::from_iter(parts.iter().filter_map(|part| joiner.add(part)));
            prop_assert!(joined == [message]);
        }
    }
}
