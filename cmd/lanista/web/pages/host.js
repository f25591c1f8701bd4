// How calls travel to the server. lanista.html has cmd/page/js/host.js in place of this module.

/** @typedef {(news: any, last?: boolean) => void} Hear gets a call's news, and then its reply */

/**
 * Carries a call. It fails if the host does not answer, or the signal cancels it.
 * @param {string} name
 * @param {object} request
 * @param {Hear} hear
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export async function send(name, request, hear, signal) {
  const response = await fetch(`api/${name}`, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(request), signal });
  if (!response.body || response.headers.get('Content-Type') !== 'text/event-stream') return void hear(await response.json(), true);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = '', read = await reader.read(); !read.done; read = await reader.read()) {
    const events = (rest + read.value).split('\n\n');
    rest = events.pop() ?? '';
    for (const event of events) hear(JSON.parse(event.slice('data: '.length)));
  }
}

/**
 * Hears the version of the files now, and after each save. It returns the way to stop.
 * @param {(version: number | null) => void} hear gets null if the host may have been started again, with other files
 */
export function watch(hear) {
  const saves = new EventSource('api/saves');
  let dropped = false;
  saves.onerror = () => (dropped = true);
  saves.onmessage = (event) => hear(dropped ? null : Number(event.data));
  return () => saves.close();
}
