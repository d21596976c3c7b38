// Soft sounds, made in code. Loaded only for a player who has turned them on.

const audio = new AudioContext();

/** Makes a volume that swells and dies away.
 * @param {number} peak @param {number} at @param {number} seconds */
function makeEnvelope(peak, at, seconds) {
  const node = audio.createGain();
  node.gain.setValueAtTime(0, at).linearRampToValueAtTime(peak, at + 0.008);
  node.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  node.connect(audio.destination);
  return node;
}

/** Plays card on card, as a breath of filtered noise.
 * @param {number} frequency @param {number} at @param {number} seconds */
function playRustle(frequency, at, seconds) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.getChannelData(0).set(buffer.getChannelData(0).map(() => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  source.connect(filter).connect(makeEnvelope(0.3, at, seconds));
  source.start(at);
}

/** Plays notes one after another.
 * @param {number[]} semitones Above the C over middle C.
 * @param {number} start
 * @param {number} gap */
function playChime(semitones, start, gap) {
  for (const [order, semitone] of semitones.entries()) {
    const at = start + order * gap;
    const note = new OscillatorNode(audio, { frequency: 523.25 * 2 ** (semitone / 12) });
    note.connect(makeEnvelope(0.09, at, 0.9));
    note.start(at);
    note.stop(at + 0.9);
  }
}

/** @type {Record<Cue, (now: number) => void>} */
const SOUNDS = {
  move: (now) => playRustle(900, now, 0.12),
  turn: (now) => playRustle(2600, now + 0.1, 0.08),
  run: (now) => playChime([0, 4, 7], now + 0.1, 0.08),
  win: (now) => playChime([0, 4, 7, 12, 7, 12, 16], now + 0.5, 0.13),
};

// A browser lets sound start only from a press.
for (const type of ["pointerup", "keydown"]) addEventListener(type, () => audio.resume(), true);

/** @param {Iterable<Cue>} cues */
export function playCues(cues) {
  for (const cue of cues) SOUNDS[cue](audio.currentTime);
}
