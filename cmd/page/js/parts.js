// The parts that cmd/release has packed into the page, each as the text of an inert element.

/** @param {string} id */
export function part(id) {
  return document.getElementById(id)?.textContent ?? '';
}

/** Returns a part that is gzipped, in base 64. @param {string} id @param {string} type */
export function unpack(id, type) {
  const text = atob(part(id));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i); // Uint8Array.from is ten times as slow
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')), { headers: { 'Content-Type': type } });
}

/**
 * Returns the page as it was released, with a variant in it. It is not made from the document, which shows the
 * sender's games and may have been added to by the browser.
 * @param {string} name
 * @param {string} zip in base 64
 */
export async function copyWith(name, zip) {
  const shared = `${encodeURIComponent(name)} ${zip}`; // nothing in these can end an element
  return (await unpack('frame', 'text/html').text()).replace(/@@(\w+)@@/g, (_, id) => (id === 'shared' ? shared : part(id)));
}

/** Returns the variant that this copy of the page came with, if any. */
export function sharedVariant() {
  const [name, base64] = part('shared').split(' ');
  return base64 ? { name: decodeURIComponent(name), base64 } : null;
}
