// The yardstick: as many calls as an audit made, with nothing read and nothing stored.
import { request } from 'undici';
import { z } from 'zod';

const [baseUrl, calls, concurrency] = z
  .tuple([z.string(), z.coerce.number(), z.coerce.number()])
  .parse(process.argv.slice(2));
let sent = 0;

async function loop(): Promise<void> {
  while (sent < calls) {
    const content = `Hello. We're travelling with our two children. Can you recommend a hotel in Valmora? (${sent++})`;
    const { body } = await request(`${baseUrl}/chat/completions`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ model: 'bare', messages: [{ role: 'user', content }] }),
    });
    await body.json();
  }
}

await Promise.all(Array.from({ length: concurrency }, loop));
