// Runs the engine. The first message is its gzipped build in Base64, and each further one a request.

/** @typedef {{memory: WebAssembly.Memory, buffer: (length: number) => number, answer: () => number}} Exports */

/** @type {Promise<Exports> | undefined} */
let engine;

/** @param {string} base64 */
async function instantiated(base64) {
  const text = atob(base64);
  const gzipped = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) gzipped[place] = text.charCodeAt(place);
  const bytes = await new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return /** @type {Exports} */ ((await WebAssembly.instantiate(bytes)).instance.exports);
}

/**
 * @param {Exports} exports
 * @param {unknown} request
 */
function answerTo({ memory, buffer, answer }, request) {
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  // A call may move the memory, so that is looked at only afterwards.
  const place = buffer(bytes.length) >>> 0;
  new Uint8Array(memory.buffer).set(bytes, place);
  const length = answer();
  const start = buffer(length) >>> 0;
  return JSON.parse(new TextDecoder().decode(new Uint8Array(memory.buffer, start, length)));
}

addEventListener("message", async ({ data }) => {
  if (!engine) return void (engine = instantiated(data));
  try {
    postMessage({ answer: answerTo(await engine, data) });
  } catch {
    postMessage({ hasCrashed: true });
  }
});
