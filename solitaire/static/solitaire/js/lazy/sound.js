// Soft sounds, made in code. Loaded only for a player who has turned them on.

/** @type {AudioContext | undefined} */
let audio;

/** A swell that dies away. @param {AudioContext} audio @param {number} peak @param {number} at @param {number} seconds */
function envelope(audio, peak, at, seconds) {
  const node = audio.createGain();
  node.gain.setValueAtTime(0, at);
  node.gain.linearRampToValueAtTime(peak, at + 0.008);
  node.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  node.connect(audio.destination);
  return node;
}

/** Card on card: a breath of filtered noise. @param {AudioContext} audio @param {number} hertz @param {number} delay @param {number} seconds */
function rustle(audio, hertz, delay, seconds) {
  const at = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source
    .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz }))
    .connect(envelope(audio, 0.3, at, seconds));
  source.start(at);
}

/** @param {AudioContext} audio @param {number[]} semitones Above the C over middle C. @param {number} delay @param {number} gap */
function chime(audio, semitones, delay, gap) {
  for (const [order, semitone] of semitones.entries()) {
    const at = audio.currentTime + delay + order * gap;
    const note = new OscillatorNode(audio, {
      type: "sine",
      frequency: 523.25 * 2 ** (semitone / 12),
    });
    note.connect(envelope(audio, 0.09, at, 0.9));
    note.start(at);
    note.stop(at + 0.9);
  }
}

/** @type {Record<Happening, (audio: AudioContext) => void>} */
const SOUNDS = {
  move: (audio) => rustle(audio, 900, 0, 0.12),
  turn: (audio) => rustle(audio, 2600, 0.1, 0.08),
  run: (audio) => chime(audio, [0, 4, 7], 0.1, 0.08),
  win: (audio) => chime(audio, [0, 4, 7, 12, 7, 12, 16], 0.5, 0.13),
};

// A browser lets sound start only from a press.
for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => (audio ??= new AudioContext()).resume(), true);
}

/** @param {Iterable<Happening>} happenings */
export function play(happenings) {
  if (audio) for (const happening of happenings) SOUNDS[happening](audio);
}
