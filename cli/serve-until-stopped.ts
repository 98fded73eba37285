import { createLogger, type Logger } from '../infra/logger.js';
import { ExitStatus } from './exit-status.js';

/** Inside the 30 seconds that Kubernetes and systemd allow by default. */
const DRAIN_MS = 20_000;

/** Runs a long-lived process. SIGINT or SIGTERM asks it to drain; a second one, or a drain that hangs, ends it. */
export async function serveUntilStopped(
  name: string,
  serve: (log: Logger, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const log = createLogger(name);
  const stop = new AbortController();
  const giveUp = (): never => {
    log.warn('stopped without draining; others will take over the work');
    process.exit(ExitStatus.unfinished);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      if (stop.signal.aborted) giveUp();
      log.info({ signal }, 'draining');
      setTimeout(giveUp, DRAIN_MS).unref();
      stop.abort();
    });
  }
  await serve(log, stop.signal);
  log.info('stopped');
}
