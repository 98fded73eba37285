/** Thousands in a row would hold back the calls that the first of them lead to, and all would then move in waves. */
const MOST_IN_A_GROUP = 100;

const chores: (() => void)[] = [];
const queue: (() => void)[] = [];
let isDue = false;

function release(): void {
  const going = chores.splice(0).concat(queue.splice(0, MOST_IN_A_GROUP));
  isDue = false;
  if (queue.length > 0) releaseSoon();
  for (const go of going) go();
}

function releaseSoon(): void {
  if (!isDue) setImmediate(release);
  isDue = true;
}

/** Calls `go` with all the others of this turn of the event loop, so that they can share one write to a socket. */
export function withThisTurn(go: () => void): void {
  chores.push(go);
  releaseSoon();
}

/** Calls `go` in a group, in this turn or a later one. A group passes through each step while that step's code is in the processor's cache. */
export function withAGroup(go: () => void): void {
  queue.push(go);
  releaseSoon();
}
