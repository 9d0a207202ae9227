// Playing samples. A browser allows it only once the page has been used.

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
  // An idle page should cost nothing.
  clearTimeout(rest);
  rest = setTimeout(() => audio.suspend(), 3000);
}
