import type { Logger } from '../infra/logger.js';
import type { Monitor } from '../infra/monitor.js';

/** What a long-lived process is given to work with. */
export interface Duty {
  log: Logger;
  monitor: Monitor;
  /** Aborts when the process is to drain. */
  signal: AbortSignal;
}
