//! A PC speaker: one square wave at a time.

use crate::Sound;

/// The rate of the samples that [`Synth::fill`] writes.
pub const SAMPLES_PER_SECOND: u32 = 44_100;
/// A square wave is loud: at volume 100 it uses a quarter of the range.
const LOUDEST: u32 = 8_000;

/// A pitch in hertz, or 0 for a rest, and a length in milliseconds.
type Note = (u32, u32);

fn tune(sound: Sound) -> &'static [Note] {
    match sound {
        Sound::Move => &[(330, 15)],
        Sound::Turn => &[(494, 20)],
        Sound::Land => &[(147, 40)],
        Sound::Hit => &[(880, 20), (1319, 25)],
        Sound::Miss => &[(110, 45)],
        Sound::Countdown => &[(660, 70)],
        Sound::Clear => &[(523, 40), (659, 40), (784, 60)],
        Sound::BigClear => &[(523, 45), (659, 45), (784, 45), (1047, 45), (1319, 90)],
        Sound::LevelUp => &[(392, 70), (523, 70), (659, 70), (0, 20), (784, 140)],
        Sound::GameOver => &[(392, 160), (330, 160), (262, 160), (196, 360)],
        Sound::Win => &[(523, 110), (659, 110), (784, 110), (1047, 220), (784, 110), (1047, 300)],
        Sound::Combo(_) | Sound::Star => &[(784, 40), (1047, 60)],
        Sound::Spin => &[(440, 25), (880, 25), (660, 40)],
        Sound::Thud => &[(98, 50), (73, 70)],
        Sound::Danger => &[(233, 90), (0, 60), (233, 90)],
        Sound::Select => &[(587, 15)],
        Sound::Confirm => &[(587, 30), (880, 45)],
        Sound::Back => &[(587, 30), (392, 45)],
        Sound::Record => {
            &[(784, 90), (0, 30), (784, 90), (0, 30), (1047, 180), (1319, 180), (1568, 400)]
        }
    }
}

fn samples_of(note: &Note) -> u32 {
    note.1 * SAMPLES_PER_SECOND / 1000
}

/// Turns sounds into samples.
#[derive(Default)]
pub struct Synth {
    /// From 0 to 100.
    pub volume: u32,
    notes: &'static [Note],
    /// Samples played of the first note.
    played: u32,
    /// A steady pitch in hertz that sounds whenever no tune does, or 0.
    pub tone: u32,
    /// How far the steady tone is through its wave, in parts of `SAMPLES_PER_SECOND`.
    phase: u32,
}

impl Synth {
    /// A sound takes over from one that would end before it, so a move never cuts a tune short.
    pub fn start(&mut self, sound: Sound) {
        let length = |notes: &[Note]| notes.iter().map(samples_of).sum::<u32>();
        if length(tune(sound)) >= length(self.notes) - self.played {
            (self.notes, self.played) = (tune(sound), 0);
        }
    }

    /// Whether there is nothing left to play.
    pub fn is_silent(&self) -> bool {
        self.notes.is_empty() && self.tone == 0
    }

    /// Writes the next samples, of one channel.
    pub fn fill(&mut self, samples: &mut [i16]) {
        // The ear hears loudness as roughly the root of the amplitude.
        let level = (LOUDEST * self.volume.pow(2) / 100_u32.pow(2)) as i16;
        samples.fill_with(|| self.next_sign() * level);
    }

    fn next_sign(&mut self) -> i16 {
        let Some((note, rest)) = self.notes.split_first() else { return self.next_sign_of_tone() };
        let half_waves = 2 * note.0 * self.played / SAMPLES_PER_SECOND;
        self.played += 1;
        if self.played == samples_of(note) {
            (self.notes, self.played) = (rest, 0);
        }
        match note.0 {
            0 => 0,
            _ if half_waves.is_multiple_of(2) => 1,
            _ => -1,
        }
    }

    fn next_sign_of_tone(&mut self) -> i16 {
        if !(1..SAMPLES_PER_SECOND / 2).contains(&self.tone) {
            return 0;
        }
        self.phase = (self.phase + self.tone) % SAMPLES_PER_SECOND;
        if self.phase < SAMPLES_PER_SECOND / 2 { 1 } else { -1 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn second_of(sounds: &[Sound], volume: u32, block: usize) -> Vec<i16> {
        let mut synth = Synth { volume, ..Synth::default() };
        sounds.iter().for_each(|&sound| synth.start(sound));
        let mut samples = vec![1; SAMPLES_PER_SECOND as usize];
        samples.chunks_mut(block).for_each(|block| synth.fill(block));
        samples
    }

    #[test]
    fn a_note_is_a_square_wave_of_its_pitch_and_length_and_then_silence() {
        let samples = second_of(&[Sound::Countdown], 100, 512);
        let (note, after) = samples.split_at(3087);
        assert!(note.iter().all(|sample| sample.abs() == 8_000));
        assert!(after.iter().all(|&sample| sample == 0));
        // 660 Hz for 70 ms is 92.4 half waves.
        assert_eq!(note.chunk_by(|a, b| a == b).count(), 93);
    }

    #[test]
    fn the_samples_do_not_depend_on_the_devices_block_size() {
        assert_eq!(second_of(&[Sound::Record], 50, 1), second_of(&[Sound::Record], 50, 4410));
    }

    #[test]
    fn a_steady_tone_lasts_until_it_is_ended() {
        let mut synth = Synth { volume: 100, tone: 440, ..Synth::default() };
        let mut samples = vec![0; SAMPLES_PER_SECOND as usize - 1];
        synth.fill(&mut samples);
        assert_eq!(samples.chunk_by(|a, b| a == b).count(), 880);
        assert!(!synth.is_silent());
        synth.tone = 0;
        synth.fill(&mut samples);
        assert!(synth.is_silent() && samples.iter().all(|&sample| sample == 0));
    }

    #[test]
    fn the_volume_scales_the_wave_down_to_silence() {
        assert_eq!(second_of(&[Sound::Hit], 50, 64).iter().max(), Some(&2_000));
        assert_eq!(second_of(&[Sound::Hit], 0, 64), second_of(&[], 100, 64));
    }

    #[test]
    fn a_move_does_not_cut_a_tune_short_but_a_tune_takes_over() {
        let clear = second_of(&[Sound::Clear], 100, 64);
        assert_eq!(second_of(&[Sound::Land, Sound::Clear, Sound::Move], 100, 64), clear);
    }
}
