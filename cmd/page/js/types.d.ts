// What lanista.html keeps, and what it and its workers tell each other.

/** A file to keep. Its data is null if it is removed. A note of a download has the revision that it was of. */
type Write = { path: string; data: Uint8Array | null; of?: number };
type Stored = Write & { revision: number; time: number };
type Exchanged = { news: Stored[]; written: boolean };

type ToCall = { id: number; name: string; request: string };
type ToWorker = { module: WebAssembly.Module } | Exchanged | { cancel: number } | ToCall;
type FromWorker = { jobs: string[] } | { seen: number; writes: Write[] } | { stopped: true } | { id: number; text: string; last: boolean };
