//! Square waves, as from a PC speaker, in a few voices at once.

use crate::Sound;

/// The rate of the samples that [`Synth::fill`] writes.
pub const SAMPLES_PER_SECOND: u32 = 44_100;
/// A square wave is loud: at volume 100 it uses a quarter of the range.
const LOUDEST: u32 = 8_000;
/// How many sounds play at once. The page's `sound.js` has as many.
const VOICES: usize = 4;
const _: () = assert!(VOICES as u32 * LOUDEST <= i16::MAX as u32, "the mix would clip");

/// A pitch in hertz, or 0 for a rest, and a length in milliseconds.
type Note = (u32, u32);

/// A combo's tunes, each of which steps up the pentatonic scale of C. Those notes agree with the
/// tunes of a clear and a hit, which often sound with them.
const COMBOS: [[Note; 2]; 12] = {
    let scale = [392, 440, 523, 587, 659, 784, 880, 1047, 1175, 1319, 1568, 1760, 2093];
    let mut tunes = [[(0, 0); 2]; 12];
    let mut step = 0;
    while step < tunes.len() {
        tunes[step] = [(scale[step], 50), (scale[step + 1], 120)];
        step += 1;
    }
    tunes
};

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
        Sound::Combo(count) => &COMBOS[usize::from(count).clamp(1, COMBOS.len()) - 1],
        Sound::Star => &[(1319, 35), (1568, 35), (2093, 90)],
        Sound::Spin => &[(440, 18), (587, 18), (784, 18), (587, 18), (880, 18), (1175, 40)],
        Sound::Thud => &[(165, 20), (123, 25), (98, 35), (73, 60)],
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

/// A tune that is playing.
#[derive(Clone, Copy, Default, PartialEq)]
struct Voice {
    notes: &'static [Note],
    /// Samples played of the first note.
    played: u32,
}

impl Voice {
    fn samples_left(&self) -> u32 {
        self.notes.iter().map(samples_of).sum::<u32>() - self.played
    }

    fn is_free(&self) -> bool {
        self.notes.is_empty()
    }

    fn next_sign(&mut self) -> i16 {
        let Some((note, rest)) = self.notes.split_first() else { return 0 };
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
}

/// Turns sounds into samples.
#[derive(Default)]
pub struct Synth {
    /// From 0 to 100.
    pub volume: u32,
    voices: [Voice; VOICES],
    /// A steady pitch in hertz that sounds whenever a voice is free, or 0.
    pub tone: u32,
    /// How far the steady tone is through its wave, in parts of `SAMPLES_PER_SECOND`.
    phase: u32,
}

impl Synth {
    /// Plays a sound along with the others. If no voice is free, it takes over the one that ends
    /// first, unless that would outlast it, so a move never cuts a tune short.
    pub fn start(&mut self, sound: Sound) {
        let new = Voice { notes: tune(sound), played: 0 };
        // The same sound twice at once would only be twice as loud.
        if self.voices.contains(&new) {
            return;
        }
        if let Some(voice) = self.voices.iter_mut().min_by_key(|voice| voice.samples_left())
            && voice.samples_left() <= new.samples_left()
        {
            *voice = new;
        }
    }

    /// Whether there is nothing left to play.
    pub fn is_silent(&self) -> bool {
        self.voices.iter().all(Voice::is_free) && self.tone == 0
    }

    /// Writes the next samples, of one channel.
    pub fn fill(&mut self, samples: &mut [i16]) {
        // The ear hears loudness as roughly the root of the amplitude.
        let level = (LOUDEST * self.volume.min(100).pow(2) / 100_u32.pow(2)) as i16;
        samples.fill_with(|| self.next_sum() * level);
    }

    fn next_sum(&mut self) -> i16 {
        let has_room = self.voices.iter().any(Voice::is_free);
        let tone = if has_room { self.next_sign_of_tone() } else { 0 };
        tone + self.voices.iter_mut().map(Voice::next_sign).sum::<i16>()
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
    fn sounds_that_overlap_are_added_but_not_doubled() {
        let [clear, land] = [Sound::Clear, Sound::Land].map(|sound| second_of(&[sound], 100, 64));
        let sum: Vec<i16> = clear.iter().zip(&land).map(|(a, b)| a + b).collect();
        assert_eq!(second_of(&[Sound::Land, Sound::Clear, Sound::Land], 100, 64), sum);
    }

    const TUNES: [Sound; VOICES] = [Sound::Win, Sound::Record, Sound::LevelUp, Sound::GameOver];

    #[test]
    fn with_no_voice_free_a_move_does_not_cut_a_tune_short_but_a_tune_takes_over() {
        let crowd = [&[Sound::Land], &TUNES[..], &[Sound::Move]].concat();
        assert_eq!(second_of(&crowd, 100, 64), second_of(&TUNES, 100, 64));
    }

    #[test]
    fn the_loudest_mix_does_not_clip() {
        let mut synth = Synth { volume: 100, tone: 440, ..Synth::default() };
        TUNES.into_iter().for_each(|sound| synth.start(sound));
        let mut samples = vec![0; SAMPLES_PER_SECOND as usize];
        synth.fill(&mut samples);
        assert_eq!(samples.iter().map(|sample| sample.unsigned_abs()).max(), Some(32_000));
    }

    #[test]
    fn a_combo_rises_to_the_top_of_its_scale_and_stays_there() {
        let waves =
            |count| second_of(&[Sound::Combo(count)], 100, 64).chunk_by(|a, b| a == b).count();
        assert!((1..12).all(|count| waves(count) < waves(count + 1)));
        assert_eq!((waves(0), waves(u8::MAX)), (waves(1), waves(12)));
    }
}
