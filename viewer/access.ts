import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { basicAuth } from 'hono/basic-auth';
import { InputError } from '../audit/domain/errors.js';
import { sha256 } from '../audit/domain/hash.js';

export const TOKEN_VARIABLE = 'TOURMART_VIEWER_TOKEN';

const SHORTEST_TOKEN = 16;

function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/iu.test(host);
}

/** Without this, any web page could point a name of its own at 127.0.0.1 and read the transcripts. */
const loopbackNamesOnly: MiddlewareHandler = async (context, next) => {
  if (isLoopback(new URL(context.req.url).hostname)) return next();
  return context.text(`Open the viewer at 127.0.0.1 or localhost, or set ${TOKEN_VARIABLE}.`, 403);
};

/** Decides who may read. It refuses to serve beyond loopback without a token. */
export function accessControl(host: string, token: string | undefined): MiddlewareHandler {
  if (!token && isLoopback(host)) return loopbackNamesOnly;
  if (token === undefined || token.length < SHORTEST_TOKEN) {
    throw new InputError(
      `Transcripts are confidential, so listening on ${host} needs a token of at least ${SHORTEST_TOKEN} characters. ` +
        `Set one with: export ${TOKEN_VARIABLE}=$(openssl rand -hex 16)`,
    );
  }
  const digest = (text: string): Buffer => Buffer.from(sha256(text));
  return basicAuth({
    realm: 'TourMart',
    verifyUser: (_name, password) => timingSafeEqual(digest(password), digest(token)),
  });
}
