import { randomInt } from 'node:crypto';
import { connect, createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/**
 * A free loopback port, `preferred` if it can be had. It lies below the range that the kernel hands
 * to outgoing connections, so none of those can take it while its server restarts.
 */
export async function freePort(preferred?: number): Promise<number> {
  let port = preferred ?? randomInt(12_000, 32_000);
  while (!(await canListen(port))) port = randomInt(12_000, 32_000);
  return port;
}

function canListen(port: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const server = createServer();
    server.once('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(false) : reject(error),
    );
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, LOOPBACK);
    socket.once('error', () => resolve(false));
    socket.once('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}
