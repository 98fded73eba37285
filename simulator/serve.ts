import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { z } from 'zod';
import { packagePath } from '../audit/domain/package.js';
import { readMarketFile } from './market-file.js';

export interface ServedMarket {
  /** OpenAI-compatible; `model` is a vendor's id in the market file. */
  baseUrl: string;
  vendors: string[];
  close(): Promise<void>;
}

/** Serves a market's vendors on a free loopback port, from a thread of their own. */
export async function serveMarket(marketFile: string): Promise<ServedMarket> {
  const workerData = await readMarketFile(marketFile);
  // A thread cannot load TypeScript, so it runs the built file even when this one runs from source.
  const thread = new Worker(packagePath('dist', 'bin', 'simulator.js'), { workerData, execArgv: [] });
  const [port] = z.tuple([z.number()]).parse(await once(thread, 'message'));
  return {
    baseUrl: `http://127.0.0.1:${port}/v1`,
    vendors: [...workerData.vendors.keys()],
    async close() {
      await thread.terminate();
    },
  };
}
