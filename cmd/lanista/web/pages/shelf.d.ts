// The shelf's calls.

type Made = { id: string };
