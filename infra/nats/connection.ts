import { jetstream, type JetStreamClient, type JetStreamManager, jetstreamManager } from '@nats-io/jetstream';
import { connect, credsAuthenticator, type NatsConnection } from '@nats-io/transport-node';
import { InputError, messageOf, ServiceError } from '../../audit/domain/errors.js';
import type { NatsSettings } from '../farm-settings.js';

const TIMEOUT_MS = 5000;

export interface Nats {
  /** Without credentials. */
  address: string;
  version: string;
  core: NatsConnection;
  client: JetStreamClient;
  manager: JetStreamManager;
  replicas: number;
  /** Turns whatever `work` throws into a `ServiceError` that names the server. */
  call<T>(work: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Fails within seconds if the server is down now; later it reconnects for as long as it takes. */
export async function connectNats(settings: NatsSettings): Promise<Nats> {
  const { urls, username, password, token, credentials, tls, replicas } = settings;
  const address = urls.map(({ protocol, host }) => `${protocol}//${host}`).join(',');
  const call = async <T>(work: () => Promise<T>): Promise<T> => {
    try {
      return await work();
    } catch (error) {
      if (error instanceof ServiceError || error instanceof InputError) throw error;
      throw new ServiceError(
        `NATS at ${address} cannot be used (${messageOf(error) || 'no connection'}). Check NATS_URL, its credentials and that JetStream is on (after a full disk it needs a restart), or start it with \`tourmart farm up\`.`,
        { cause: error },
      );
    }
  };
  const core = await call(() =>
    connect({
      servers: urls.map(({ host }) => host),
      user: username,
      pass: password,
      token,
      ...(credentials && { authenticator: credsAuthenticator(credentials) }),
      ...(tls && { tls: { ca: tls.ca?.toString(), cert: tls.cert?.toString(), key: tls.key?.toString() } }),
      timeout: TIMEOUT_MS,
      pingInterval: 10_000,
      maxReconnectAttempts: -1,
      reconnectTimeWait: 250,
      ignoreAuthErrorAbort: true,
      noAsyncTraces: true,
    }),
  );
  try {
    const manager = await call(() => jetstreamManager(core, { timeout: TIMEOUT_MS }));
    return {
      address,
      version: core.info?.version ?? 'unknown',
      core,
      client: jetstream(core, { timeout: TIMEOUT_MS }),
      manager,
      replicas,
      call,
      close: () => core.close(),
    };
  } catch (error) {
    await core.close();
    throw error;
  }
}
