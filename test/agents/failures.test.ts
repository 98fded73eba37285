import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { chunk, completion, events, type VendorAnswer } from '../support/vendor.js';
import { call, failureOf, open, replyTo, serve } from './support.js';

const said = (message: string, more = {}) => ({ error: { message, ...more } });
const NOW = 'Tue, 03 Mar 2026 10:00:00 GMT';
const NOW_SECONDS = Date.parse(NOW) / 1000;
const HOUR = 3_600_000;

describe('the wait that a vendor asks for', () => {
  test.each([
    ['7', 7000],
    ['1.5', 1500],
    ['0', 0],
    ['Tue, 03 Mar 2026 10:00:30 GMT', 30_000],
    ['Tuesday, 03-Mar-26 10:00:30 GMT', 30_000],
    ['Tue Mar  3 10:00:30 2026', 30_000],
    ['Tue, 03 Mar 2026 09:00:00 GMT', null],
    ['soon', null],
    ['maybe 5', null],
    ['-5', null],
    ['', null],
    ['99999999999999999999', null],
  ])('Retry-After: %s', async (value, retryAfterMs) => {
    for (const status of [429, 503]) {
      const error = await failureOf(replyTo({ status, headers: { date: NOW, 'retry-after': value } }));
      expect(error).toMatchObject({ failure: 'rate_limited', retryAfterMs });
    }
  });

  test.each([
    [{ 'retry-after-ms': '250', 'retry-after': '1' }, 250],
    [{ 'x-ratelimit-reset': String(NOW_SECONDS + 9) }, 9000],
    [{ 'x-ratelimit-reset-tokens': '6m0s', 'x-ratelimit-remaining-tokens': '0' }, 360_000],
    [{ 'x-ratelimit-reset-requests': '20h', 'x-ratelimit-remaining-requests': '40' }, null],
    [{ 'anthropic-ratelimit-requests-reset': '2026-03-03T10:00:05Z' }, 5000],
  ])('in the headers %j', async (headers, wait) => {
    const error = await failureOf(replyTo({ status: 429, headers: { date: NOW, ...headers } }));
    expect(error.retryAfterMs).toBe(wait);
  });

  test.each([
    [said('Your quota resets in 27 hours.'), 27 * HOUR],
    [said('Quota exhausted. Your quota will reset after 27h5m3s.'), 27 * HOUR + 303_000],
    [said('Daily limit. Try again in about 1 day, 3 hours'), 27 * HOUR],
    [said('Please try again in 120ms.'), 120],
    [said('Please retry after 6 seconds.'), 6000],
    [said('Please wait 2 minutes'), 120_000],
    [said('The limit resets at 2026-03-04T13:00:00Z'), 27 * HOUR],
    [said('The limit will reset at 2026-03-04 13:00:00 UTC'), 27 * HOUR],
    [said('配额已用完,请27小时后重试'), 27 * HOUR],
    [said('Limit', { resets_in_seconds: 97_200 }), 27 * HOUR],
    [said('Limit', { resets_at: NOW_SECONDS + 60 }), 60_000],
    [said('Limit', { details: [{ retryDelay: '34s' }] }), 34_000],
    [{ retry_after_ms: 40 }, 40],
    ['<html><title>429</title><p>Your quota resets in 27 hours.</p></html>', 27 * HOUR],
    [said('You have insufficient quota', { code: 'insufficient_quota' }), null],
    [said('Insufficient quota: limit of 60 requests in 1 minute'), null],
  ])('in the body %j', async (body, retryAfterMs) => {
    const error = await failureOf(replyTo({ status: 429, headers: { date: NOW }, body }));
    expect(error).toMatchObject({ failure: 'rate_limited', retryAfterMs });
  });
});

test('a time that a rejection quotes is not a wait', async () => {
  const error = await failureOf(replyTo({ status: 400, body: said('Bad input: "available in 3 days"') }));
  expect(error).toMatchObject({ failure: 'rejected', retryAfterMs: null });
});

describe('an error is classified', () => {
  const page = (title: string) =>
    `<!DOCTYPE html><html><title>${title}</title><script>quota()</script></html>`;
  test.each([
    [401, said('Bad key'), 'blocked', 'Bad key'],
    [402, said('Pay first'), 'blocked', 'HTTP 402'],
    [403, page('Just a moment'), 'blocked', 'Just a moment'],
    [403, said('Rate limit exceeded'), 'rate_limited', 'Rate limit'],
    [400, said('API key not valid'), 'blocked', 'Check the key'],
    [400, said('Too long', { code: 'context_length_exceeded' }), 'rejected', 'Too long'],
    [400, said('The model `x` does not exist'), 'misconfigured', 'does not exist'],
    [404, '', 'misconfigured', 'HTTP 404'],
    [422, { detail: 'Unprocessable' }, 'rejected', 'Unprocessable'],
    [500, 'oops', 'server_error', 'oops'],
    [503, '', 'server_error', 'HTTP 503'],
    [504, '', 'timeout', 'HTTP 504'],
    [200, said('Upstream broke'), 'server_error', 'Upstream broke'],
    [200, said('Slow down', { code: 429 }), 'rate_limited', 'Slow down'],
    [200, said('No', { type: 'rate_limit_error' }), 'rate_limited', 'No'],
    [200, { error: 'Invalid API key' }, 'blocked', 'Invalid API key'],
    [200, { code: 401, message: 'Sign in' }, 'blocked', 'Sign in'],
    [200, { ...completion({ content: 'Take' }), ...said('Broke off') }, 'server_error', 'Broke off'],
    [200, page('502 Bad Gateway'), 'server_error', '502 Bad Gateway'],
    [200, page('Too Many Requests'), 'rate_limited', 'HTML page'],
    [200, { choices: [] }, 'bad_reply', 'Expected a chat completion'],
    [200, completion({ content: 7 }), 'bad_reply', 'Expected a chat completion'],
    [200, '{"choices":[{"mess', 'bad_reply', 'Expected a chat completion'],
    [200, '', 'bad_reply', 'empty body'],
  ])('HTTP %i %j', async (status, body, cause, words) => {
    for (const stream of [false, true]) {
      const error = await failureOf(replyTo({ status, body }, { stream }));
      expect(error).toMatchObject({ failure: cause, message: expect.stringContaining(words) });
    }
  });

  test('404 after the first turn is a lost conversation', async () => {
    const vendor = await serve(({ index }) => (index === 0 ? 'Hello.' : { status: 404 }));
    const conversation = (await open(vendor.agent)).converse(null);
    await conversation.send('One', call);
    expect((await failureOf(conversation.send('Two', call))).failure).toBe('conversation_lost');
  });

  test('a dropped connection is a network failure, and the request is not repeated', async () => {
    const vendor = await serve(() => (response) => response.destroy());
    const error = await failureOf((await open(vendor.agent)).converse(null).send('Hi', call));
    expect([error.failure, vendor.calls.length]).toEqual(['network', 1]);
  });

  test.each([301, 302, 307, 308])('a %i redirect is not followed', async (status) => {
    const elsewhere = await serve();
    const error = await failureOf(
      replyTo({ status, headers: { location: `${elsewhere.baseUrl}?ticket=abc` } }),
    );
    expect(error).toMatchObject({
      failure: 'misconfigured',
      message: expect.stringContaining(elsewhere.origin),
    });
    expect(error.message).not.toContain('ticket');
    expect(elsewhere.calls).toEqual([]);
  });

  test('a long message is cut to one well-formed line', async () => {
    const { message } = await failureOf(replyTo({ status: 500, body: 'a\n🏨'.repeat(100_000) }));
    expect([message.length < 510, message.isWellFormed(), message.includes('\n')]).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe('limits', () => {
  /** Writes until the client hangs up. */
  const repeating =
    (piece: string, status = 200): VendorAnswer =>
    (response) => {
      response.writeHead(status);
      const timer = setInterval(() => response.write(piece), 2);
      response.once('close', () => clearInterval(timer));
    };

  test.each([false, true])('an endless body is cut at the size limit (stream: %s)', async (stream) => {
    const endless = repeating(events(chunk({ content: 'x'.repeat(5000) })));
    expect((await failureOf(replyTo(endless, { stream, maxReplyBytes: 10_000 }))).failure).toBe('too_large');
  });

  test('the default size limit is 2 MiB, streamed or not', async () => {
    for (const stream of [false, true]) {
      expect((await replyTo('x'.repeat(2_000_000), { stream })).text).toHaveLength(2_000_000);
      expect((await failureOf(replyTo('x'.repeat(2_100_000), { stream }))).message).toContain(
        '2097152 bytes',
      );
    }
  });

  test('an endless error body leaves the status to decide', async () => {
    const error = await failureOf(replyTo(repeating('x'.repeat(5000), 401), { maxReplyBytes: 10_000 }));
    expect(error.failure).toBe('blocked');
  });

  test.each([
    ['no answer', () => {}],
    ['a trickle', repeating(': ping\n')],
  ])('%s is cut at the time limit', async (_, answer) => {
    for (const stream of [false, true]) {
      expect((await failureOf(replyTo(answer, { stream, timeoutSeconds: 0.1 }))).failure).toBe('timeout');
    }
  });

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
  ])('a %s body is read, and limited by its size once unpacked', async (encoding, pack) => {
    const packed = (body: string) => ({ headers: { 'content-encoding': encoding }, body: pack(body) });
    const plain = packed(JSON.stringify(completion({ content: 'Hôtel' })));
    expect((await replyTo(plain)).text).toBe('Hôtel');
    expect((await replyTo(packed(events(chunk({ content: 'A' }), '[DONE]')), { stream: true })).text).toBe(
      'A',
    );
    expect((await failureOf(replyTo(packed(' '.repeat(500_000)), { maxReplyBytes: 9000 }))).failure).toBe(
      'too_large',
    );
    expect((await failureOf(replyTo({ ...plain, body: plain.body.subarray(0, 30) }))).failure).toBe(
      'bad_reply',
    );
  });

  test("cancelling hangs up and throws the caller's reason", async () => {
    const cancel = new AbortController();
    const reason = new Error('Paused');
    let hungUp = false;
    const vendor = await serve(() => (response) => {
      response.once('close', () => (hungUp = true));
      cancel.abort(reason);
    });
    const conversation = (await open(vendor.agent)).converse(null);
    await expect(conversation.send('Hi', cancel)).rejects.toBe(reason);
    await expect(conversation.send('Hi', cancel)).rejects.toBe(reason);
    await expect.poll(() => hungUp, { timeout: 10_000 }).toBe(true);
    expect(vendor.calls).toHaveLength(1);
  });
});
