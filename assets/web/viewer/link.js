// Reads and writes links to a pattern, in the format and within the limits of docs/platforms.md. The full
// program's side is `src/app/screens/life/files/link.rs`.

const LINK_PREFIX = "#life/1/";
const MAX_LINK_LENGTH = 60_000;
const MAX_LINK_BYTES = 1_000_000;

async function piped(bytes, stream) {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

// Returns the `settings` and the pattern `file` of a link, which may be a whole address.
async function readLink(link) {
  try {
    const data = link.split(LINK_PREFIX)[1].slice(0, MAX_LINK_LENGTH).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    const bytes = await piped(packed, new DecompressionStream("gzip"));
    if (bytes.length > MAX_LINK_BYTES) throw new RangeError();
    const end = bytes.indexOf("\n".charCodeAt(0));
    return { settings: JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), file: bytes.subarray(end + 1) };
  } catch {
    throw "This link is damaged, or does not lead to a pattern.";
  }
}

// Returns the fragment of a link, with its `#`.
async function writeLink(settings, text) {
  const bytes = new TextEncoder().encode(`${JSON.stringify(settings)}\n${text}`);
  const packed = await piped(bytes, new CompressionStream("gzip"));
  if (bytes.length > MAX_LINK_BYTES || LINK_PREFIX.length + (packed.length * 4) / 3 > MAX_LINK_LENGTH) {
    throw "This pattern is too large for a link. Copy it, and paste it in Ninefold.";
  }
  const data = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return LINK_PREFIX + data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
