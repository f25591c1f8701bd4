// A worker that runs the engine, as the page sees it.

import { unpack } from './parts.js';
import { exchange } from './storage.js';

/** @typedef {import('../../lanista/web/pages/host.js').Hear} Hear */

/** All workers share the code, which is compiled once. */
const code = (async () => {
  const [module, script] = await Promise.all([WebAssembly.compileStreaming(unpack('engine', 'application/wasm')), unpack('worker', 'text/javascript').blob()]);
  const address = URL.createObjectURL(script);
  const policy = Reflect.get(window, 'trustedTypes')?.createPolicy('worker', { createScriptURL: () => address });
  return { module, address: policy?.createScriptURL('') ?? address };
})();

export const STOPPED = { problems: [{ word: 'page_stopped', text: 'Lanista has stopped, for want of memory or in a browser that is too old for it.' }] };

export class Engine {
  ended = false;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, Hear>} */
  #calls = new Map();
  #count = 0;
  /** @type {(jobs: string[]) => void} */
  #ready = () => {};
  /** The names of the calls that work for long, once it is ready. @type {Promise<string[]>} */
  jobs = new Promise((resolve) => (this.#ready = resolve));

  constructor() {
    code.then(({ module, address }) => {
      this.#worker = new Worker(address);
      this.#worker.onerror = this.#worker.onmessageerror = () => this.end();
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#tell({ module });
    }).catch(() => this.end());
  }

  /** @param {ToWorker} message */
  #tell(message) {
    this.#worker?.postMessage(message);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if ('jobs' in message) this.#ready(message.jobs);
    else if ('seen' in message) exchange(message.seen, message.writes).then((answer) => this.#tell(answer));
    else if ('stopped' in message) this.end();
    else this.#calls.get(message.id)?.(JSON.parse(message.text), message.last);
  }

  /**
   * Resolves once the engine has replied, which it does to a cancelled call too.
   * @param {string} name
   * @param {object} request
   * @param {Hear} hear
   * @param {AbortSignal} [signal]
   * @returns {Promise<void>}
   */
  async call(name, request, hear, signal) {
    await this.jobs;
    if (this.ended) return void hear(STOPPED, true);
    if (signal?.aborted) return;
    const id = ++this.#count;
    const cancel = () => this.#tell({ cancel: id });
    signal?.addEventListener('abort', cancel);
    await new Promise((resolve) => {
      this.#calls.set(id, (news, last) => {
        if (last) resolve(this.#calls.delete(id));
        hear(news, last);
      });
      this.#tell({ id, name, request: JSON.stringify(request) });
    });
    signal?.removeEventListener('abort', cancel);
  }

  /** Stops it at once, whatever it is doing. */
  end() {
    this.ended = true;
    this.#worker?.terminate();
    this.#ready([]);
    for (const hear of this.#calls.values()) hear(STOPPED, true);
  }
}
