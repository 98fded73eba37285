const waiting: (() => void)[] = [];

function release(): void {
  for (const go of waiting.splice(0)) go();
}

/**
 * Calls `go` with all the others of this turn of the event loop. Work that goes on together passes through
 * each step while that step's code is still in the processor's cache, and can share one write to a socket.
 */
export function withThisTurn(go: () => void): void {
  if (waiting.push(go) === 1) setImmediate(release);
}
