import type { AddressInfo } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { createChatServer } from './http.js';
import type { MarketTruth } from './market-file.js';
import { openVendors } from './vendor.js';

const server = createChatServer(openVendors(workerData as MarketTruth));
server.listen(0, '127.0.0.1', () => parentPort?.postMessage((server.address() as AddressInfo).port));
