// Plays the program's sounds with Web Audio. A browser allows that only after the player has used the page.

let audio;
let rest;

export function playSound(samples, rate) {
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
  audio.resume();
  // Suspend the audio context after a silence, so that an idle page uses no processor time.
  clearTimeout(rest);
  rest = setTimeout(() => audio.suspend(), 3000);
}
