// A worker's side of engine.js. It runs cmd/page, and comes after Go's own wasm_exec.js.

/** How to cancel each call that is under way. @type {Map<number, () => void>} */
const cancels = new Map();

/** Those who wait for the storage, which answers in order. @type {((answer: Exchanged) => void)[]} */
const waiting = [];

/** @type {(name: string, request: string, hear: (text: string, last: boolean) => void) => () => void} */
let start;

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/** What Go calls. */
const lanista = {
  /** @param {string} jobs @param {typeof start} starter */
  ready(jobs, starter) {
    start = starter;
    tell({ jobs: jobs.split(' ') });
  },
  /** @param {number} seen @param {Write[]} writes @param {(answer: Exchanged) => void} hear */
  exchange(seen, writes, hear) {
    waiting.push(hear);
    tell({ seen, writes });
  },
};

/** @param {WebAssembly.Module} module */
async function run(module) {
  const go = new (Reflect.get(Object.assign(self, { lanista }), 'Go'))();
  try {
    await go.run(await WebAssembly.instantiate(module, go.importObject));
  } finally {
    tell({ stopped: true }); // as for want of memory
  }
}

/** @param {ToCall} call */
function begin({ id, name, request }) {
  cancels.set(id, start(name, request, (text, last) => {
    if (last) cancels.delete(id);
    tell({ id, text, last });
  }));
}

onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  if ('module' in data) run(data.module);
  else if ('news' in data) waiting.shift()?.(data);
  else if ('cancel' in data) cancels.get(data.cancel)?.();
  else begin(data);
};
